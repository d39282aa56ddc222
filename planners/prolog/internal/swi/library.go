package swi

import (
	"embed"
	"io"
	"io/fs"
	"sync"
)

//go:embed library/*.pl
var librarySource embed.FS

// library returns the predicates that are written in Prolog, which are compiled when a program first needs one.
// Their calls are bound to one another here, so a program's own append/3 changes nothing for them.
var library func() map[indicator]*predicate

func init() { library = sync.OnceValue(compileLibrary) } // here, because compiling refers to the library

func compileLibrary() map[indicator]*predicate {
	all := map[indicator]*predicate{}
	find := func(key indicator) *predicate {
		if builtins[key] != nil {
			return builtins[key]
		}
		if all[key] == nil {
			all[key] = &predicate{indicator: key, defined: true, library: true}
		}
		return all[key]
	}
	m := New(io.Discard, nil, nil)
	addClause := func(t Term, _ *reader) {
		rule := m.rule(t)
		key, _ := m.callable(rule.args[0])
		c := compiler{m: m, find: find}
		find(key).clauses.add(c.clause(rule), false)
	}
	names, _ := fs.Glob(librarySource, "library/*.pl") // a valid pattern
	for _, name := range names {
		text, _ := librarySource.ReadFile(name) // it is embedded
		if err := m.eachTerm(string(text), addClause); err != nil {
			panic(name + ": " + err.Error())
		}
	}
	return all
}
