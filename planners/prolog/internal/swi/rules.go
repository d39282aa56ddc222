package swi

import (
	"slices"

	"github.com/ichiban/prolog/engine"
)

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

// translateMatchingRule turns Head, Guard => Body into a clause. Its head may not bind the caller's variables,
// and it commits after the guard.
func (m *Machine) translateMatchingRule(left, body Term) Term {
	head := left
	guard := Term(atomTrue)
	if both, ok := is(left, atomComma, 2); ok {
		head = both.args[0]
		guard = both.args[1]
	}
	key, _ := m.callable(head)
	if !slices.Contains(m.matching, key) {
		m.matching = append(m.matching, key)
	}
	call := apply(key.name, freshVariables(key.arity)...)
	goals := []Term{Apply("subsumes_term", head, call), apply(atomEquals, head, call), guard, atomCut}
	for _, goal := range slices.Backward(goals) {
		body = apply(atomComma, goal, body)
	}
	return apply(atomNeck, call, body)
}

// closeMatchingRules ends each predicate written with => by a clause that raises an error, as no rule matched.
func (m *Machine) closeMatchingRules() {
	m.line = 0 // these clauses are on no line, so the error gets that of the last goal
	for _, key := range m.matching {
		call := apply(key.name, freshVariables(key.arity)...)
		ball := apply(atomError, Apply("existence_error", atom("matching_rule"), call), engine.NewVariable())
		m.loadTerm(apply(atomNeck, call, Apply("throw", ball)), &reader{})
	}
}
