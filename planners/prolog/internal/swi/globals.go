package swi

import (
	"math"
	"math/rand/v2"
)

// assignment is one call of b_setval/2, in a list of them.
type assignment struct {
	name  Atom
	value Term
	older *assignment
}

func standardFlags() map[Atom]Term {
	return byAtom(map[string]Term{
		"double_quotes": atom("string"),
		"unknown":       atomError,
		"bounded":       atom("false"),
		"max_integer":   Integer(math.MaxInt64),
		"min_integer":   Integer(math.MinInt64),
	})
}

// generator starts each query from the same seed, so that a plan can be repeated.
func (m *Machine) generator() *rand.Rand {
	if m.random == nil {
		m.seed(1)
	}
	return m.random
}

func (m *Machine) seed(seed int64) { m.random = rand.New(rand.NewPCG(uint64(seed), 0)) }

func (m *Machine) global(name Atom) (value Term, found bool) {
	for a := m.assignments; a != nil; a = a.older {
		if a.name == name {
			return a.value, true
		}
	}
	value, found = m.globals[name]
	return value, found
}

func getGlobal(m *Machine, a []Term) bool {
	value, found := m.global(m.atom(a[0]))
	if !found {
		m.raise(Apply("existence_error", atom("variable"), a[0]))
	}
	return m.Unify(a[1], value)
}

// without returns the assignments to the other names.
func (a *assignment) without(name Atom) *assignment {
	if a == nil {
		return nil
	}
	if a.name == name {
		return a.older
	}
	return &assignment{name: a.name, value: a.value, older: a.older.without(name)}
}

func init() {
	defineDet(map[string]Det{
		"nb_getval/2": getGlobal,
		"b_getval/2":  getGlobal,
		"nb_setval/2": func(m *Machine, a []Term) bool {
			name := m.atom(a[0])
			m.globals[name] = m.copy(a[1])
			m.assignments = m.assignments.without(name)
			return true
		},
		"b_setval/2": func(m *Machine, a []Term) bool {
			name := m.atom(a[0])
			m.assignments = &assignment{name: name, value: a[1], older: m.assignments.without(name)}
			return true
		},
		"nb_current/2": func(m *Machine, a []Term) bool {
			value, found := m.global(m.atom(a[0]))
			return found && m.Unify(a[1], value)
		},
		"nb_delete/1": func(m *Machine, a []Term) bool {
			delete(m.globals, m.atom(a[0]))
			return true
		},
		"set_prolog_flag/2": func(m *Machine, a []Term) bool {
			if a[0] == atom("occurs_check") && a[1] != atom("false") {
				m.note("the flag occurs_check has no effect here; use unify_with_occurs_check/2.")
			}
			m.flags[m.atom(a[0])] = m.copy(m.bound(a[1]))
			return true
		},
		"$no_debugger/0": func(m *Machine, _ []Term) bool {
			m.note("there is no debugger, so trace/0 does nothing. Print what you want to see with writeln/1.")
			return true
		},
		"current_prolog_flag/2": func(m *Machine, a []Term) bool {
			value, found := m.flags[m.atom(a[0])]
			return found && m.Unify(a[1], value)
		},
		"$seed/1": func(m *Machine, a []Term) bool {
			m.seed(m.Integer(a[0]))
			return true
		},
	})
}
