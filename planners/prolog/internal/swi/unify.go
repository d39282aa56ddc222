package swi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ichiban/prolog/engine"
)

// Resolve returns the value of a variable, if it has one, and any other term as it is.
func (m *Machine) Resolve(t Term) Term {
	if isVariable(t) {
		return m.env.Resolve(t)
	}
	return t
}

// Unify makes two terms equal, or else changes nothing and returns false.
func (m *Machine) Unify(a, b Term) bool {
	before := m.env
	if m.unify(a, b) {
		return true
	}
	m.env = before
	return false
}

// unify walks two compounds side by side, and leaves variables to the engine. The engine's own walk recurses along
// a list, for which a browser's stack is too small.
func (m *Machine) unify(a, b Term) (ok bool) {
	for {
		a, b = m.Resolve(a), m.Resolve(b)
		if isVariable(a) || isVariable(b) {
			m.env, ok = m.env.Unify(a, b)
			return ok
		}
		x, ok := a.(*compound)
		if !ok {
			return sameAtomic(a, b)
		}
		y, ok := is(b, x.name, len(x.args))
		if !ok || x == y {
			return ok
		}
		last := len(x.args) - 1
		for i := range last {
			if !m.unify(x.args[i], y.args[i]) {
				return false
			}
		}
		a, b = x.args[last], y.args[last]
	}
}

// sameAtomic is a == b, made quick for tiles.
func sameAtomic(a, b Term) bool {
	if x, ok := a.(Integer); ok {
		y, ok := b.(Integer)
		return ok && x == y
	}
	return a == b
}

func (m *Machine) unifiable(a, b Term) bool {
	before := m.env
	ok := m.unify(a, b)
	m.env = before
	return ok
}

// kind is a term's place in the standard order.
type kind int

const (
	kindVariable kind = iota
	kindNumber
	kindString
	kindEmptyList
	kindAtom
	kindCompound
)

func kindOf(t Term) kind {
	switch t.(type) {
	case Variable:
		return kindVariable
	case Atom:
		if t == atomNil {
			return kindEmptyList
		}
		return kindAtom
	case str:
		return kindString
	case *compound:
		return kindCompound
	}
	return kindNumber
}

// compare gives SWI-Prolog's standard order. The engine's differs: it puts every float before every integer.
func (m *Machine) compare(a, b Term) int {
	for {
		a, b = m.Resolve(a), m.Resolve(b)
		if sameAtomic(a, b) {
			return 0
		}
		if order := cmp.Compare(kindOf(a), kindOf(b)); order != 0 {
			return order
		}
		if kindOf(a) == kindNumber {
			return cmp.Or(compareNumbers(a, b), a.Compare(b, nil))
		}
		x, ok := a.(*compound)
		if !ok {
			return a.Compare(b, m.env)
		}
		y := b.(*compound)
		if len(x.args) != len(y.args) || x.name != y.name {
			return cmp.Or(cmp.Compare(len(x.args), len(y.args)), strings.Compare(x.name.String(), y.name.String()))
		}
		last := len(x.args) - 1
		for i := range last {
			if order := m.compare(x.args[i], y.args[i]); order != 0 {
				return order
			}
		}
		a, b = x.args[last], y.args[last]
	}
}

// substitute rebuilds a term with the values of its variables, and replaces those that have none, from left to right.
func (m *Machine) substitute(t Term, replace func(Variable) Term) Term {
	return m.substituteWithin(cycleGuard{}, t, replace)
}

func (m *Machine) substituteWithin(guard cycleGuard, t Term, replace func(Variable) Term) Term {
	var spine []*compound // the copies along the last arguments, each waiting for the next
	for {
		t = m.Resolve(t)
		c, ok := t.(*compound)
		if !ok || c.ground && !m.mutating {
			break
		}
		guard.visit(m, c)
		last := len(c.args) - 1
		copied := &compound{name: c.name, args: make([]Term, len(c.args)), ground: true}
		for i := range last {
			copied.args[i] = m.substituteWithin(guard, c.args[i], replace)
			copied.ground = copied.ground && knownGround(copied.args[i])
		}
		spine = append(spine, copied)
		t = c.args[last]
	}
	if v, ok := t.(Variable); ok {
		t = replace(v)
	}
	for _, c := range slices.Backward(spine) {
		c.args[len(c.args)-1] = t
		c.ground = c.ground && knownGround(t)
		t = c
	}
	return t
}

// Detach copies a term out of its bindings, which backtracking will undo.
func (m *Machine) Detach(t Term) Term {
	return m.substitute(t, func(v Variable) Term { return v })
}

// copy is copy_term/2: the variables that have no value are replaced by new ones.
func (m *Machine) copy(t Term) Term {
	var renamed map[Variable]Term
	return m.substitute(t, func(v Variable) Term {
		if renamed == nil {
			renamed = map[Variable]Term{}
		}
		if renamed[v] == nil {
			renamed[v] = engine.NewVariable()
		}
		return renamed[v]
	})
}

// variables lists the variables of a term that have no value, each once.
func (m *Machine) variables(t Term) (found []Term) {
	seen := map[Variable]bool{}
	m.substitute(t, func(v Variable) Term {
		if !seen[v] {
			seen[v] = true
			found = append(found, v)
		}
		return v
	})
	return found
}

// difference is a pair of terms that dif/2 keeps apart, in a list of such pairs.
type difference struct {
	a, b  Term
	older *difference
}

// consistent reports whether every pair of dif/2 still differs, and forgets those that now always will.
func (m *Machine) consistent() bool {
	var undecided *difference
	for d := m.differences; d != nil; d = d.older {
		if !m.unifiable(d.a, d.b) {
			continue
		}
		if m.compare(d.a, d.b) == 0 {
			return false
		}
		undecided = &difference{a: d.a, b: d.b, older: undecided}
	}
	m.differences = undecided
	return true
}
