package swi

import (
	"math"
	"slices"
)

// Tabling remembers the answers to each call of a predicate. A call that comes back to itself uses the answers so
// far, and the outermost call of such a circle, its leader, runs again until a round finds nothing new.
// Circles are found as in Tarjan's algorithm for strongly connected components. library/tabling.pl drives this.

// table is the answers to one call, whatever its variables are named.
type table struct {
	answers []Term         // Key-Values, where the values are the arguments that have a mode, such as min
	places  map[string]int // of each key among the answers
	state   tableState

	serial  int // when it was last started
	reaches int // the least serial among the unfinished tables whose answers it used
	round   int // in which it last ran
	changes int // how many there had been when that round began
}

type tableState uint8

const (
	waiting tableState = iota
	running
	complete
)

// tables are a query's, or one directive's.
type tables struct {
	numbers map[string]int // of each call's table
	all     []*table
	running []*table // innermost last
	pending []*table // those that have run, and will be complete when their leader is

	serial, round, changes int
}

// variant is the same text for terms that differ only in the names of their variables.
func (m *Machine) variant(t Term) string { return canonical(m, []Term{t}) }

func (m *Machine) table(number Term) *table {
	i := m.natural(number)
	if i >= len(m.tables.all) {
		m.domainError("table", number)
	}
	return m.tables.all[i]
}

func (ts *tables) number(call string) int {
	if ts.numbers == nil {
		ts.numbers = map[string]int{}
	}
	if _, known := ts.numbers[call]; !known {
		ts.numbers[call] = len(ts.all)
		ts.all = append(ts.all, &table{places: map[string]int{}, round: -1})
	}
	return ts.numbers[call]
}

// start reports whether a table must run now. If not, its answers so far are the ones to use.
func (ts *tables) start(t *table) bool {
	if t.state == complete {
		return false
	}
	if t.state == running || t.round == ts.round {
		ts.noteReached(min(t.serial, t.reaches))
		return false
	}
	ts.serial++
	t.serial = ts.serial
	t.reaches = math.MaxInt
	t.changes = ts.changes
	t.state = running
	ts.running = append(ts.running, t)
	return true
}

func (ts *tables) noteReached(serial int) {
	if len(ts.running) > 0 {
		caller := ts.running[len(ts.running)-1]
		caller.reaches = min(caller.reaches, serial)
	}
}

// finish ends a round of the innermost table, and returns false if that needs another.
func (ts *tables) finish() bool {
	if len(ts.running) == 0 {
		return true
	}
	t := ts.running[len(ts.running)-1]
	if t.reaches == t.serial && ts.changes != t.changes {
		ts.round++
		t.changes = ts.changes
		return false
	}
	ts.running = ts.running[:len(ts.running)-1]
	ts.pending = append(ts.pending, t)
	if t.reaches < t.serial {
		t.state = waiting
		t.round = ts.round
		ts.noteReached(t.reaches)
		return true
	}
	for len(ts.pending) > 0 && ts.pending[len(ts.pending)-1].serial >= t.serial {
		ts.pending[len(ts.pending)-1].state = complete
		ts.pending = ts.pending[:len(ts.pending)-1]
	}
	return true
}

// abandon gives up the innermost table after an error. The answers that it has are true, so they stay.
func (ts *tables) abandon() {
	if last := len(ts.running) - 1; last >= 0 {
		ts.running[last].state = waiting
		ts.running = ts.running[:last]
	}
	ts.round++
}

func init() {
	defineDet(map[string]Det{
		"table/1": func(m *Machine, a []Term) bool {
			m.declareTables(a[0])
			return true
		},
		"abolish_all_tables/0": func(m *Machine, _ []Term) bool {
			m.tables.numbers = nil
			return true
		},
		"$table/2": func(m *Machine, a []Term) bool {
			return m.Unify(a[1], Integer(m.tables.number(m.variant(a[0]))))
		},
		"$start_table/1":  func(m *Machine, a []Term) bool { return m.tables.start(m.table(a[0])) },
		"$finish_table/0": func(m *Machine, _ []Term) bool { return m.tables.finish() },
		"$abandon_table/0": func(m *Machine, _ []Term) bool {
			m.tables.abandon()
			return true
		},
		// $old_answer(+Table, +Key, -Values)
		"$old_answer/3": func(m *Machine, a []Term) bool {
			t := m.table(a[0])
			i, found := t.places[m.variant(a[1])]
			return found && m.Unify(apply(atomMinus, a[1], a[2]), m.copy(t.answers[i]))
		},
		// $set_answer(+Table, +Key, +Values)
		"$set_answer/3": func(m *Machine, a []Term) bool {
			t := m.table(a[0])
			key := m.variant(a[1])
			if _, found := t.places[key]; !found {
				t.places[key] = len(t.answers)
				t.answers = append(t.answers, nil)
			}
			t.answers[t.places[key]] = m.copy(apply(atomMinus, a[1], a[2]))
			m.tables.changes++
			return true
		},
	})
	defineNondet(map[string]Nondet{
		// $answer(+Table, ?Answer) also gives the answers that are added meanwhile, which saves rounds.
		"$answer/2": func(m *Machine, a []Term) Attempts {
			t := m.table(a[0])
			given := 0
			return func() (holds, more bool) {
				if given == len(t.answers) {
					return false, false
				}
				given++
				return m.Unify(a[1], m.copy(t.answers[given-1])), t.state != complete || given < len(t.answers)
			}
		},
	})
}

// declareTables takes a declaration such as a/1, path(_, _, min).
func (m *Machine) declareTables(t Term) {
	key, args := m.callable(m.unqualified(t))
	switch {
	case key == indicator{name: atomComma, arity: 2}:
		m.declareTables(args[0])
		m.declareTables(args[1])
	case slices.Contains([]Atom{atomSlash, atom("//"), atomCons, atom("as")}, key.name):
		m.eachIndicator(t, func(key indicator) { m.declareTable(key, freshVariables(key.arity)) })
	default:
		m.declareTable(key, args)
	}
}

// declareTable gives a predicate one clause, which calls the program's own clauses under another name.
func (m *Machine) declareTable(key indicator, modes []Term) {
	p := m.unprotected(key)
	if len(p.clauses.all) > 0 {
		m.Refuse("the table directive must come once, before the clauses of " + key.String())
	}
	m.define(p)
	p.untabled = m.predicate(indicator{name: atom("$untabled " + key.name.String()), arity: key.arity})
	m.define(p.untabled)
	args := freshVariables(key.arity)
	body := Apply("$tabled", p.untabled.name, List(modes...), List(args...))
	c := compiler{m: m, find: m.predicate}
	m.addClause(p, c.clause(m.rule(m.copy(apply(atomNeck, apply(key.name, args...), body)))), false)
}
