// Package swi runs programs written for SWI-Prolog on the engine of ichiban/prolog.
//
// The engine supplies the terms, the parser, the bindings, backtracking, grammar rules and some of the built-in
// predicates. Its own clause store has no index, cannot be reset, and loses a cut inside a branch. So this package
// keeps the clauses (database.go), turns their bodies into steps (compile.go), and takes those steps (solve.go),
// handing each choice point to the engine (choice.go). The rest is SWI-Prolog's library, in Go and in library/.
//
// A built-in predicate raises a Prolog error by panicking, which [Machine.Solve] and catch/3 recover from.
package swi

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/ichiban/prolog/engine"
)

// Machine holds one program, and answers one query at a time.
type Machine struct {
	bindings
	settings
	database

	loaded   settings // as the program's directives left them
	provided map[indicator]*predicate
	notes    []string
	outputs  []*output // the user's, and then one for each with_output_to/2 that is running
	random   *rand.Rand
	tables   tables
	mutating bool // the program uses setarg/3
	loading

	newest  *choice    // the newest choice point that is still open
	frame   *frame     // the clause being run, from which an error looks for a catch/3
	line    int        // the line of the program's goal being run
	culprit *predicate // what that goal called
}

// bindings are what backtracking undoes. They never change in place, so a copy is all that a choice point needs.
type bindings struct {
	env         *engine.Env
	differences *difference // of dif/2
	assignments *assignment // of b_setval/2
	mutations   *mutation   // of setarg/3
}

// settings are what a program can change beside its clauses.
type settings struct {
	operators *operators
	flags     map[Atom]Term
	globals   map[Atom]Term
}

func (s settings) clone() settings {
	return settings{operators: s.operators, flags: maps.Clone(s.flags), globals: maps.Clone(s.globals)}
}

// New returns a machine with no program, which writes to w. The host's predicates are named as in "move/2".
func New(w io.Writer, single map[string]Det, several map[string]Nondet) *Machine {
	m := &Machine{
		settings: settings{operators: standardOperators(), flags: standardFlags(), globals: map[Atom]Term{}},
		database: database{predicates: map[indicator]*predicate{}, asserted: map[indicator]bool{}},
		provided: map[indicator]*predicate{},
		outputs:  []*output{{writer: w}},
	}
	for name, det := range single {
		add(m.provided, name).det = det
	}
	for name, nondet := range several {
		add(m.provided, name).nondet = nondet
	}
	return m
}

// Reset puts the clauses, global variables, flags and operators back as they were when the program had loaded.
func (m *Machine) Reset() {
	m.rollBack()
	m.settings = m.loaded.clone()
	for name, value := range m.globals {
		m.globals[name] = m.copy(value) // which nb_setarg/3 may change
	}
	m.outputs = m.outputs[:1]
	m.outputs[0].column = 0
	m.random = nil
}

// Solve proves a goal once. If it has a solution, then onSolution is called, and may read the goal's variables.
// An error that the program does not catch is returned as a sentence that begins with its line.
func (m *Machine) Solve(goal Term, onSolution func()) (solved bool, err error) {
	return m.solveAt(0, goal, onSolution)
}

// Notes returns sentences about the program that are not errors.
func (m *Machine) Notes() []string { return slices.Clone(m.notes) }

func (m *Machine) note(format string, args ...any) {
	const mostNotes = 20
	sentence := onLine(m.line, fmt.Sprintf(format, args...))
	if len(m.notes) < mostNotes && !slices.Contains(m.notes, sentence) {
		m.notes = append(m.notes, sentence)
	}
}

// Line returns the line on which the program first defines a predicate, or false if it does not.
func (m *Machine) Line(name string, arity int) (line int, defined bool) {
	p := m.predicates[indicator{name: atom(name), arity: arity}]
	if p == nil || !p.defined {
		return 0, false
	}
	return p.line, true
}

// Arities returns the numbers of arguments with which the program defines a name.
func (m *Machine) Arities(name string) (arities []int) {
	for key, p := range m.predicates {
		if p.defined && key.name.String() == name {
			arities = append(arities, key.arity)
		}
	}
	slices.Sort(arities)
	return arities
}
