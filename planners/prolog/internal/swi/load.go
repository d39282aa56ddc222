package swi

import (
	"errors"
	"fmt"
	"strings"
)

// loading is what the machine keeps in mind as it reads a program.
type loading struct {
	atLoad         []directive // the goals of initialization/1
	sections       []section   // the :- if(Goal) that are open, innermost last
	matching       []indicator // the predicates written with =>
	missingLibrary string      // one that the program asked for in vain
}

// section is the state of the text between :- if(Goal) and :- endif.
type section uint8

const (
	taken   section = iota
	untaken         // but a later branch may be
	skipped         // to the end
)

// directive is a goal that runs while the program loads.
type directive struct {
	goal Term
	line int
}

// Load reads a program, and runs its directives. Call it once.
func (m *Machine) Load(text string) error {
	m.mutating = strings.Contains(text, "setarg")
	err := m.eachTerm(text, m.loadTerm)
	if _, isSyntax := errors.AsType[syntaxError](err); isSyntax && m.missingLibrary != "" {
		return fmt.Errorf("%w, and Pathlab does not have %s", err, m.missingLibrary)
	}
	if err != nil {
		return err
	}
	if len(m.sections) > 0 {
		return m.failureOf("the program ends before :- endif")
	}
	m.closeMatchingRules()
	for len(m.atLoad) > 0 { // one may add another
		next := m.atLoad[0]
		m.atLoad = m.atLoad[1:]
		if err := m.runDirective(next); err != nil {
			return err
		}
	}
	m.commit()
	m.loaded = m.clone()
	return nil
}

// eachTerm reads one term at a time, since a directive may change how the next is read.
func (m *Machine) eachTerm(text string, do func(t Term, r *reader)) error {
	tokens := newLexer(text)
	for {
		r := newReader(m, tokens)
		t, err := r.clause()
		if err != nil || t == atom("end_of_file") {
			return err
		}
		m.line = r.firstLine
		m.culprit = nil
		if err := m.attempt(func() { do(t, r) }); err != nil {
			return err
		}
	}
}

func (m *Machine) loadTerm(t Term, r *reader) {
	key, args := m.callable(t)
	if key == (indicator{name: atomNeck, arity: 1}) && m.conditional(args[0]) || m.skipping() {
		return
	}
	switch key {
	case indicator{name: atomNeck, arity: 1}, indicator{name: atom("?-"), arity: 1}:
		if err := m.runDirective(directive{goal: args[0], line: m.line}); err != nil {
			m.Stop(err)
		}
		return
	case indicator{name: atom("=>"), arity: 2}:
		t = m.translateMatchingRule(args[0], args[1])
	case indicator{name: atom("-->"), arity: 2}:
		t = m.translateGrammarRule(t)
	}
	rule := m.rule(t)
	key, _ = m.callable(rule.args[0])
	switch {
	case key.name == atomComma || key.name == atomNeck || key.name == atomOr || isRule(rule.args[1]):
		m.Refuse("this is not a clause; look for a full stop in place of a comma before it, or the other way round")
	case protected[key]:
		m.note("%v is built into Prolog and cannot be redefined, so this clause is ignored.", key)
		return
	}
	p := m.predicate(key)
	if p.untabled != nil {
		p = p.untabled
	}
	m.define(p)
	c := compiler{m: m, find: m.predicate, lines: r.lines, line: m.line}
	if singletons := r.singletons(); len(singletons) > 0 {
		m.note("this clause has %s only once. Is that a misspelling?", strings.Join(singletons, " and "))
	}
	m.addClause(p, c.clause(rule), false)
}

// isRule finds the second :- that a comma in place of a full stop leaves in a body.
func isRule(body Term) bool {
	_, ok := is(body, atomNeck, 2)
	return ok
}

func (m *Machine) skipping() bool {
	return len(m.sections) > 0 && m.sections[len(m.sections)-1] != taken
}

// conditional follows a directive if it is one of if/1, elif/1, else and endif.
func (m *Machine) conditional(goal Term) bool {
	key, args := m.callable(goal)
	condition := Term(atomTrue)
	switch key.String() {
	case "if/1":
		opened := untaken
		if m.skipping() {
			opened = skipped
		}
		m.sections = append(m.sections, opened)
		condition = args[0]
	case "elif/1":
		condition = args[0]
	case "else/0", "endif/0":
	default:
		return false
	}
	last := len(m.sections) - 1
	switch {
	case last < 0:
		m.Refuse(fmt.Sprintf("%v has no :- if before it", key.name))
	case key.name == atom("endif"):
		m.sections = m.sections[:last]
	case m.sections[last] != untaken:
		m.sections[last] = skipped
	default:
		holds, err := m.solveAt(m.line, condition, nil)
		if err != nil {
			m.Stop(err)
		}
		if holds {
			m.sections[last] = taken
		}
	}
	return true
}

func (m *Machine) runDirective(d directive) error {
	solved, err := m.solveAt(d.line, d.goal, nil)
	if err == nil && !solved {
		m.line = d.line
		m.note("the directive %s failed.", m.Quote(d.goal))
	}
	return err
}
