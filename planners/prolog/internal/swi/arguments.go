package swi

import "github.com/ichiban/prolog/engine"

// These read an argument as some type, or raise the error that the standard names.

// raise throws error(Formal, Context).
func (m *Machine) raise(formal Term) {
	var where Term = engine.NewVariable()
	if m.culprit != nil {
		where = m.culprit.term()
	}
	panic(thrown{ball: apply(atomError, m.copy(formal), Apply("context", where, engine.NewVariable()))})
}

// TypeError raises a type error, or an instantiation error if the term is a variable with no value.
func (m *Machine) TypeError(wanted string, got Term) {
	m.raise(Apply("type_error", atom(wanted), m.bound(got)))
}

func (m *Machine) domainError(wanted string, got Term) {
	m.raise(Apply("domain_error", atom(wanted), got))
}

func (m *Machine) bound(t Term) Term {
	t = m.Resolve(t)
	if isVariable(t) {
		m.raise(atom("instantiation_error"))
	}
	return t
}

// Integer reads an integer.
func (m *Machine) Integer(t Term) int64 {
	n, ok := m.Resolve(t).(Integer)
	if !ok {
		m.TypeError("integer", t)
	}
	return int64(n)
}

// natural reads a count of things to make.
func (m *Machine) natural(t Term) int {
	n := m.Integer(t)
	if n < 0 {
		m.TypeError("not_less_than_zero", t)
	}
	return m.affordable(n)
}

// affordable refuses at once to make more things than any limit on memory would allow.
func (m *Machine) affordable(n int64) int {
	const most = 1 << 27
	if n > most {
		m.raise(Apply("resource_error", atom("memory")))
	}
	return int(n)
}

func (m *Machine) atom(t Term) Atom {
	a, ok := m.Resolve(t).(Atom)
	if !ok {
		m.TypeError("atom", t)
	}
	return a
}

// callable takes apart a goal or a head, which is resolved.
func (m *Machine) callable(t Term) (indicator, []Term) {
	if c, ok := t.(*compound); ok {
		return indicator{name: c.name, arity: len(c.args)}, c.args
	}
	name, ok := t.(Atom)
	if !ok {
		m.TypeError("callable", t)
	}
	return indicator{name: name}, nil
}

// Walk returns the resolved items at the front of a term, and what follows them, which is [] for a list.
func (m *Machine) Walk(list Term) (items []Term, tail Term) {
	tail = m.walk(list, func(item Term) { items = append(items, m.Resolve(item)) })
	return items, tail
}

func (m *Machine) walk(list Term, visit func(item Term)) (tail Term) {
	var guard cycleGuard
	for {
		list = m.Resolve(list)
		cell, ok := is(list, atomCons, 2)
		if !ok {
			return list
		}
		guard.visit(m, cell)
		visit(cell.args[0])
		list = cell.args[1]
	}
}

// Items reads a list.
func (m *Machine) Items(list Term) []Term {
	items, tail := m.Walk(list)
	if m.bound(tail) != atomNil {
		m.TypeError("list", list)
	}
	return items
}

func mapped[From, To any](items []From, f func(From) To) []To {
	result := make([]To, len(items))
	for i, item := range items {
		result[i] = f(item)
	}
	return result
}
