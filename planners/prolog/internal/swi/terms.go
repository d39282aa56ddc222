package swi

import "github.com/ichiban/prolog/engine"

// The predicates that test, compare, build and take apart terms.
func init() {
	test := func(holds func(t Term) bool) Det {
		return func(_ *Machine, a []Term) bool { return holds(a[0]) }
	}
	ordered := func(holds func(order int) bool) Det {
		return func(m *Machine, a []Term) bool { return holds(m.compare(a[0], a[1])) }
	}
	defineDet(map[string]Det{
		"var/1":      test(isVariable),
		"nonvar/1":   test(func(t Term) bool { return !isVariable(t) }),
		"atom/1":     test(func(t Term) bool { return kindOf(t) == kindAtom }),
		"number/1":   test(func(t Term) bool { return kindOf(t) == kindNumber }),
		"integer/1":  test(isWhole),
		"float/1":    test(isFloat),
		"string/1":   test(func(t Term) bool { return kindOf(t) == kindString }),
		"atomic/1":   test(func(t Term) bool { return !isVariable(t) && kindOf(t) != kindCompound }),
		"compound/1": test(func(t Term) bool { return kindOf(t) == kindCompound }),
		"callable/1": test(func(t Term) bool { return kindOf(t) >= kindAtom }),
		"ground/1":   func(m *Machine, a []Term) bool { return knownGround(m.Detach(a[0])) },

		"==/2":  ordered(func(order int) bool { return order == 0 }),
		`\==/2`: ordered(func(order int) bool { return order != 0 }),
		"@</2":  ordered(func(order int) bool { return order < 0 }),
		"@>/2":  ordered(func(order int) bool { return order > 0 }),
		"@=</2": ordered(func(order int) bool { return order <= 0 }),
		"@>=/2": ordered(func(order int) bool { return order >= 0 }),
		"compare/3": func(m *Machine, a []Term) bool {
			return m.Unify(a[0], orders[1+max(-1, min(1, m.compare(a[1], a[2])))])
		},
		`\=/2`: func(m *Machine, a []Term) bool {
			before := m.bindings
			equal := m.unify(a[0], a[1]) && m.consistent()
			m.restore(before)
			return !equal
		},
		"unify_with_occurs_check/2": borrow2(engine.UnifyWithOccursCheck).det,
		"subsumes_term/2":           borrow2(engine.SubsumesTerm).det,

		"functor/3":        functor,
		"=../2":            univ,
		"copy_term/2":      func(m *Machine, a []Term) bool { return m.Unify(a[1], m.copy(a[0])) },
		"term_variables/2": func(m *Machine, a []Term) bool { return m.Unify(a[1], List(m.variables(a[0])...)) },
		"numbervars/3": func(m *Machine, a []Term) bool {
			return m.Unify(a[2], m.numberVariables(a[0], Integer(m.Integer(a[1]))))
		},
	})
	defineNondet(map[string]Nondet{"arg/3": arg})
}

var orders = [...]Term{atomLess, atomEquals, atomGreater}

// SWI-Prolog calls the cell of a list '[|]', and the engine calls it '.'.
var atomListCell = atom("[|]")

func functorNamed(name Atom, arity int) Atom {
	if name == atomListCell && arity == 2 {
		return atomCons
	}
	return name
}

// parts returns the name and the arguments of a term that is bound.
func parts(t Term) (name Term, args []Term) {
	c, ok := t.(*compound)
	if !ok {
		return t, nil
	}
	if _, isCell := is(c, atomCons, 2); isCell {
		return atomListCell, c.args
	}
	return c.name, c.args
}

func (m *Machine) assemble(name Term, args []Term) Term {
	if len(args) == 0 {
		return m.bound(name)
	}
	return apply(functorNamed(m.atom(name), len(args)), args...)
}

func functor(m *Machine, a []Term) bool {
	if isVariable(a[0]) {
		return m.Unify(a[0], m.assemble(a[1], freshVariables(m.natural(a[2]))))
	}
	name, args := parts(a[0])
	return m.Unify(a[1], name) && m.Unify(a[2], Integer(len(args)))
}

func univ(m *Machine, a []Term) bool {
	if !isVariable(a[0]) {
		name, args := parts(a[0])
		return m.Unify(a[1], apply(atomCons, name, List(args...)))
	}
	items := m.Items(a[1])
	if len(items) == 0 {
		m.domainError("non_empty_list", a[1])
	}
	return m.Unify(a[0], m.assemble(items[0], items[1:]))
}

func arg(m *Machine, a []Term) Attempts {
	c, ok := a[1].(*compound)
	if !ok {
		m.TypeError("compound", a[1])
	}
	return m.eachPlace(a[0], 1, c.args, a[2])
}

// eachPlace relates an item to its place among some items, counted from first.
func (m *Machine) eachPlace(place Term, first int, items []Term, item Term) Attempts {
	if isVariable(place) {
		return Each(len(items), func(i int) bool { return m.Unify(item, items[i]) && m.Unify(place, Integer(first+i)) })
	}
	i := m.Integer(place) - int64(first)
	return once(func() bool { return 0 <= i && i < int64(len(items)) && m.Unify(item, items[i]) })
}

// numberVariables binds each variable to '$VAR'(N), and returns the next N.
func (m *Machine) numberVariables(t Term, next Integer) Integer {
	for _, v := range m.variables(t) {
		m.Unify(v, apply(atomVar, next))
		next++
	}
	return next
}
