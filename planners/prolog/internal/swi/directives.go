package swi

import (
	"slices"
	"strings"
)

// libraries are those of SWI-Prolog that a program may ask for. What we have of them is always loaded.
var libraries = strings.Fields(`aggregate apply apply_macros assoc backcomp between debug dialect dif error format
		gensym heaps listing lists main occurs option ordsets pairs random rbtrees readutil solution_sequences sort
	statistics strings system tabling terms ugraphs yall`)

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
		"$translate/2":     func(m *Machine, a []Term) bool { return m.Unify(a[1], m.translateGrammarRule(a[0])) },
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
		m.missingLibrary = m.Quote(wanted)
		m.note("Pathlab does not have %s, so its predicates are missing.", m.missingLibrary)
	}
	return true
}
