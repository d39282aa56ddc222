package swi

import (
	"slices"

	"github.com/ichiban/prolog/engine"
)

func init() {
	defineDet(map[string]Det{
		"assert/1":     func(m *Machine, a []Term) bool { return m.assert(a[0], false) },
		"assertz/1":    func(m *Machine, a []Term) bool { return m.assert(a[0], false) },
		"asserta/1":    func(m *Machine, a []Term) bool { return m.assert(a[0], true) },
		"retractall/1": retractAll,
		"dynamic/1": func(m *Machine, a []Term) bool {
			m.eachIndicator(a[0], func(key indicator) {
				p := m.unprotected(key)
				m.define(p)
				p.dynamic = true
			})
			return true
		},
		"discontiguous/1": func(m *Machine, a []Term) bool {
			m.eachIndicator(a[0], func(key indicator) { m.define(m.unprotected(key)) })
			return true
		},
		"$property/2": property,
	})
	defineNondet(map[string]Nondet{
		"clause/2": func(m *Machine, a []Term) Attempts {
			key, _ := m.callable(m.unqualified(a[0]))
			if protected[key] {
				m.raise(Apply("permission_error", atom("access"), atom("private_procedure"), key.term()))
			}
			return m.eachClause(m.predicate(key), m.rule(apply(atomNeck, a[0], a[1])), func(*clause) {})
		},
		"retract/1": func(m *Machine, a []Term) Attempts { return m.retract(m.rule(a[0])) },
		"$defined/2": func(m *Machine, a []Term) Attempts {
			keys := slices.DeleteFunc(sortedIndicators(m.predicates), indicator.isHelper)
			return Each(len(keys), func(i int) bool {
				return m.Unify(a[0], keys[i].name) && m.Unify(a[1], Integer(keys[i].arity))
			})
		},
	})
}

// rule returns a clause in the form Head :- Body.
func (m *Machine) rule(t Term) *compound {
	t = m.unqualified(t)
	c, ok := is(t, atomNeck, 2)
	if !ok {
		return apply(atomNeck, t, atomTrue).(*compound)
	}
	if head := m.unqualified(c.args[0]); head != c.args[0] {
		return apply(atomNeck, head, c.args[1]).(*compound)
	}
	return c
}

func (m *Machine) unprotected(key indicator) *predicate {
	if protected[key] {
		m.refuseChange(key)
	}
	return m.predicate(key)
}

func (m *Machine) refuseChange(key indicator) {
	m.raise(Apply("permission_error", atom("modify"), atom("static_procedure"), key.term()))
}

// changeable returns the predicate of a head, which must be dynamic or not yet have any clauses.
func (m *Machine) changeable(head Term) *predicate {
	key, _ := m.callable(head)
	p := m.unprotected(key)
	if !p.dynamic && len(p.clauses.all) > 0 {
		m.refuseChange(key)
	}
	return p
}

func (m *Machine) makeDynamic(head Term) *predicate {
	p := m.changeable(head)
	if !p.dynamic {
		m.define(p)
		p.dynamic = true
	}
	return p
}

func (m *Machine) assert(t Term, first bool) bool {
	rule := m.rule(m.copy(t))
	c := compiler{m: m, find: m.predicate}
	m.addClause(m.makeDynamic(rule.args[0]), c.clause(rule), first)
	return true
}

// eachClause unifies a rule with each clause in turn.
func (m *Machine) eachClause(p *predicate, rule *compound, onMatch func(*clause)) Attempts {
	_, given := m.callable(rule.args[0])
	args := make([]Term, len(given))
	for i, arg := range given {
		args[i] = m.Resolve(arg)
	}
	clauses := m.candidates(p, args)
	return func() (holds, more bool) {
		c := clauses.take(args)
		holds = c != nil && m.Unify(rule, m.copy(c.source))
		if holds {
			onMatch(c)
		}
		return holds, clauses.skipTo(args)
	}
}

func (m *Machine) retract(rule *compound) Attempts {
	p := m.changeable(rule.args[0])
	return m.eachClause(p, rule, func(c *clause) { m.erase(p, c) })
}

func retractAll(m *Machine, a []Term) bool {
	rule := m.rule(apply(atomNeck, a[0], engine.NewVariable()))
	m.makeDynamic(rule.args[0])
	before := m.bindings
	next := m.retract(rule)
	for more := true; more; {
		_, more = next()
		m.restore(before)
	}
	return true
}

// eachIndicator walks a declaration such as a/1, b/2 or [a/1, b//2].
func (m *Machine) eachIndicator(t Term, do func(indicator)) {
	t = m.bound(m.unqualified(t))
	if t == atomNil {
		return
	}
	c, ok := t.(*compound)
	if !ok || len(c.args) != 2 {
		m.TypeError("predicate_indicator", t)
	}
	switch c.name {
	case atomComma, atomCons:
		m.eachIndicator(c.args[0], do)
		m.eachIndicator(c.args[1], do)
	case atomSlash:
		do(indicator{name: m.atom(c.args[0]), arity: m.natural(c.args[1])})
	case atom("//"): // a grammar rule has two arguments more
		do(indicator{name: m.atom(c.args[0]), arity: m.natural(c.args[1]) + 2})
	default:
		m.TypeError("predicate_indicator", t)
	}
}

// property gives the list of a head's properties, for predicate_property/2.
func property(m *Machine, a []Term) bool {
	key, _ := m.callable(m.unqualified(a[0]))
	p := m.predicates[key]
	if p == nil || !p.defined {
		known := protected[key] || m.supplied(key) != nil
		return known && m.Unify(a[1], List(atom("defined"), atom("static")))
	}
	nature := atom("static")
	if p.dynamic {
		nature = atom("dynamic")
	}
	count := Apply("number_of_clauses", Integer(len(p.clauses.all)-p.clauses.erased))
	return m.Unify(a[1], List(atom("defined"), nature, count))
}
