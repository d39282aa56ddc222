package learn

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Table holds the action values Q(state, action). It keeps each state's best value and best actions up to date,
// so that choosing an action does not have to scan a row.
//
// Many goroutines may read a table that none is changing. Like a slice, it panics at a state that it lacks.
type Table struct {
	actions int
	all     Actions // the set of them
	initial float64
	values  []float64 // by state, then by action
	best    []maximum // by state
}

// maximum is the greatest of some action values, and the actions that have it.
type maximum struct {
	value   float64
	actions Actions
}

// NewTable returns a table in which every action has the initial value.
func NewTable(states, actions int, initial float64) (*Table, error) {
	switch {
	case states < 0 || states > math.MaxInt32:
		return nil, fmt.Errorf("a table cannot have %d states", states)
	case actions < 1 || actions > MaxActions:
		return nil, fmt.Errorf("a table holds from 1 to %d actions, not %d", MaxActions, actions)
	case !finite(initial):
		return nil, fmt.Errorf("the initial value must be a finite number, not %v", initial)
	}
	t := &Table{actions: actions, all: All(actions), initial: initial}
	t.values = slices.Repeat([]float64{initial}, states*actions)
	t.best = slices.Repeat([]maximum{t.untried()}, states)
	return t, nil
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func (t *Table) untried() maximum { return maximum{value: t.initial, actions: t.all} }

// Size returns the numbers of states and of actions.
func (t *Table) Size() (states, actions int) { return len(t.best), t.actions }

// CheckSize returns an error unless the table has that many states and actions.
func (t *Table) CheckSize(states, actions int) error {
	if t == nil {
		return errors.New("there is no table")
	}
	if len(t.best) != states || t.actions != actions {
		return fmt.Errorf("the table has %d states and %d actions, but the task has %d and %d",
			len(t.best), t.actions, states, actions)
	}
	return nil
}

// addState adds a state with the initial values, and returns its number.
func (t *Table) addState() int {
	for range t.actions {
		t.values = append(t.values, t.initial)
	}
	t.best = append(t.best, t.untried())
	return len(t.best) - 1
}

// CopyFrom makes t equal to another table, with which it then shares nothing.
func (t *Table) CopyFrom(other *Table) {
	t.actions = other.actions
	t.all = other.all
	t.initial = other.initial
	t.values = append(t.values[:0], other.values...)
	t.best = append(t.best[:0], other.best...)
}

func (t *Table) row(state int) []float64 { return t.values[state*t.actions:][:t.actions] }

// Q returns the value of an action in a state.
func (t *Table) Q(state, action int) float64 { return t.row(state)[action] }

// q is [Table.Q] for an action that is known to exist.
func (t *Table) q(state, action int) float64 { return t.values[state*t.actions+action] }

// Row returns a copy of a state's action values.
func (t *Table) Row(state int) []float64 { return slices.Clone(t.row(state)) }

// SharedValues returns all the rows, end to end, in the table's own memory. The caller must not change them.
func (t *Table) SharedValues() []float64 { return t.values }

// Load replaces all the rows with a copy of values, which are laid out as in [Table.SharedValues].
func (t *Table) Load(values []float64) error {
	if len(values) != len(t.values) {
		return fmt.Errorf("it has %d values, not %d", len(values), len(t.values))
	}
	for _, value := range values {
		if !finite(value) {
			return fmt.Errorf("it has the value %v", value)
		}
	}
	copy(t.values, values)
	for state := range t.best {
		t.findBest(state)
	}
	return nil
}

// Value is the best of a state's action values. That of [End] is 0.
func (t *Table) Value(state int) float64 {
	if state == End {
		return 0
	}
	return t.best[state].value
}

// bestAmong returns the best of some actions in a state.
func (t *Table) bestAmong(state int, allowed Actions) Actions {
	if best := t.best[state].actions & allowed; best != 0 {
		return best
	}
	return t.scan(state, allowed)
}

// scan is the slow way to find them. It is kept out of line, so that bestAmong is small enough to inline.
//
//go:noinline
func (t *Table) scan(state int, allowed Actions) Actions {
	return bestOf(t.row(state), allowed).actions
}

// valueWithout is [Table.Value] with some actions left out.
func (t *Table) valueWithout(state int, blocked Actions) float64 {
	if state == End || t.best[state].actions&^blocked != 0 {
		return t.Value(state)
	}
	return bestOf(t.row(state), t.all&^blocked).value
}

// meanWithout is the mean of a state's action values, with some actions left out.
func (t *Table) meanWithout(state int, blocked Actions) float64 {
	sum := 0.0
	count := 0.0
	for rest := t.all &^ blocked; rest != 0; rest = rest.withoutFirst() {
		sum += t.q(state, rest.first())
		count++
	}
	return sum / count
}

// Greedy is the greedy policy. Among equals it takes the first action.
func (t *Table) Greedy(state int) int { return t.best[state].actions.first() }

// Untried reports whether all of a state's actions still have the initial value.
func (t *Table) Untried(state int) bool { return t.best[state] == t.untried() }

// Set changes the value of an action in a state.
func (t *Table) Set(state, action int, value float64) {
	if uint(action) >= uint(t.actions) {
		panic("learn: the table has no such action")
	}
	t.values[state*t.actions+action] = value
	best := &t.best[state]
	switch {
	case value > best.value:
		*best = maximum{value: value, actions: Only(action)}
	case value == best.value:
		best.actions |= Only(action)
	case best.actions == Only(action): // the only best action has fallen, so any may be the best now
		t.findBest(state)
	default:
		best.actions &^= Only(action)
	}
}

// fill gives all of a state's actions one value.
func (t *Table) fill(state int, value float64) {
	row := t.row(state)
	for action := range row {
		row[action] = value
	}
	t.best[state] = maximum{value: value, actions: t.all}
}

// fillAll gives every action of every state one value.
func (t *Table) fillAll(value float64) {
	for state := range t.best {
		t.fill(state, value)
	}
}

func (t *Table) findBest(state int) { t.best[state] = bestOf(t.row(state), t.all) }

func bestOf(row []float64, among Actions) maximum {
	best := maximum{value: row[among.first()], actions: Only(among.first())}
	for rest := among.withoutFirst(); rest != 0; rest = rest.withoutFirst() {
		action := rest.first()
		if row[action] > best.value {
			best = maximum{value: row[action], actions: Only(action)}
		} else if row[action] == best.value {
			best.actions |= Only(action)
		}
	}
	return best
}
