package swi

import (
	"embed"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/ichiban/prolog/engine"
)

// directive is a goal that runs while the program loads.
type directive struct {
	goal Term
	line int
}

// Load reads a program, and runs its directives. Call it once.
func (m *Machine) Load(text string) error {
	if err := m.eachTerm(text, m.loadTerm); err != nil {
		return err
	}
	for i := 0; i < len(m.atLoad); i++ { // one may add another
		if err := m.runDirective(m.atLoad[i]); err != nil {
			return err
		}
	}
	m.commit()
	m.loaded = m.clone()
	return nil
}

// eachTerm reads one term at a time, since a directive may change how the next is read.
func (m *Machine) eachTerm(text string, do func(t Term, lines map[*Term]int)) error {
	tokens := newLexer(text)
	for {
		r := newReader(m, tokens)
		t, err := r.clause()
		if err != nil || t == atom("end_of_file") {
			return err
		}
		m.line = r.firstLine
		m.culprit = nil
		if err := m.attempt(func() { do(t, r.lines) }); err != nil {
			return err
		}
	}
}

func (m *Machine) loadTerm(t Term, lines map[*Term]int) {
	key, args := m.callable(t)
	switch key {
	case indicator{name: atomNeck, arity: 1}, indicator{name: atom("?-"), arity: 1}:
		if err := m.runDirective(directive{goal: args[0], line: m.line}); err != nil {
			m.Stop(err)
		}
		return
	case indicator{name: atom("=>"), arity: 2}:
		m.Refuse("rules written with => are not supported; use :- and a cut")
	case indicator{name: atom("-->"), arity: 2}:
		t = m.translateGrammarRule(t)
	}
	rule := m.rule(t)
	key, _ = m.callable(rule.args[0])
	switch {
	case key.name == atomComma || key.name == atomNeck || key.name == atomOr:
		m.Refuse("this is not a clause; look for a full stop in place of a comma before it, or the other way round")
	case protected[key]:
		m.note("%v is built into Prolog and cannot be redefined, so this clause is ignored.", key)
		return
	}
	p := m.predicate(key)
	m.define(p)
	c := compiler{m: m, find: m.predicate, lines: lines, line: m.line}
	m.addClause(p, c.clause(rule), false)
}

func (m *Machine) runDirective(d directive) error {
	solved, err := m.solveAt(d.line, d.goal, nil)
	if err == nil && !solved {
		m.line = d.line
		m.note("the directive %s failed.", m.Quote(d.goal))
	}
	return err
}

// translateGrammarRule leaves the work to the engine, once the strings in the body have become lists of codes.
func (m *Machine) translateGrammarRule(rule Term) Term {
	args := []Term{m.withCodesForStrings(rule), engine.NewVariable()}
	translated := m.Items(borrow2(engine.ExpandTerm).solutions(m, args)[0])[1]
	if _, ok := is(translated, atomNeck, 2); !ok {
		m.TypeError("grammar_rule", rule)
	}
	return translated
}

func (m *Machine) withCodesForStrings(body Term) Term {
	switch t := m.Resolve(body).(type) {
	case str:
		return codes(string(t))
	case *compound:
		if slices.Contains([]Atom{atom("-->"), atomComma, atomOr, atomBar, atomThen, atomNot}, t.name) {
			return apply(t.name, mapped(t.args, m.withCodesForStrings)...)
		}
	}
	return body
}

// libraries are those of SWI-Prolog that a program may ask for. What we have of them is always loaded.
var libraries = strings.Fields(`aggregate apply apply_macros assoc backcomp between debug dialect dif error format
	gensym heaps listing lists main occurs option ordsets pairs random readutil solution_sequences sort statistics
	strings system terms yall`)

func init() {
	accept := func(*Machine, []Term) bool { return true }
	initialization := func(m *Machine, a []Term) bool {
		m.atLoad = append(m.atLoad, directive{goal: m.copy(a[0]), line: m.line})
		return true
	}
	defineDet(map[string]Det{
		"initialization/1": initialization,
		"initialization/2": func(m *Machine, a []Term) bool {
			if a[1] == atom("main") {
				m.note("Pathlab calls plan/3, so %s is not run.", m.Quote(a[0]))
				return true
			}
			return initialization(m, a)
		},
		"use_module/1":    useModule,
		"use_module/2":    useModule,
		"ensure_loaded/1": useModule,
		"module/2": func(m *Machine, a []Term) bool {
			for _, export := range m.Items(a[1]) {
				if op, ok := is(export, atom("op"), 3); ok {
					defineOperator(m, op.args)
				}
			}
			return true
		},
		"multifile/1":      accept,
		"meta_predicate/1": accept,
		"style_check/1":    accept,
		"encoding/1":       accept,
		"table/1": func(m *Machine, _ []Term) bool {
			return m.Refuse("tabling is not supported; keep the answers with assertz/1, or the tiles with visit/2")
		},
		"$translate/2": func(m *Machine, a []Term) bool { return m.Unify(a[1], m.translateGrammarRule(a[0])) },
	})
}

func useModule(m *Machine, a []Term) bool {
	wanted := m.bound(a[0])
	if _, ok := is(wanted, atomCons, 2); ok {
		for _, each := range m.Items(wanted) {
			useModule(m, []Term{each})
		}
		return true
	}
	spec, ok := is(wanted, atom("library"), 1)
	if !ok {
		return refuseFiles(m, a)
	}
	if !slices.Contains(libraries, m.Quote(spec.args[0])) {
		m.note("Pathlab does not have %s, so its predicates are missing.", m.Quote(wanted))
	}
	return true
}

//go:embed library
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
	addClause := func(t Term, _ map[*Term]int) {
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
