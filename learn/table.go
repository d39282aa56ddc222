// Package learn is tabular Q-learning:
//
//	Q(s,a) ← Q(s,a) + α · (r + γ · max Q(s′,·) − Q(s,a))
//
// A [Table] holds that one update, over numbered states and actions. A [Trainer] runs it on an [Env]
// until the values settle, [Problem] and [Keyed] open it to any state and action types,
// and [ValueIteration] is the exact reference.
package learn

import (
	"math/bits"
	"slices"

	"pathlab/sim/random"
)

// End is the state after a terminal step. Its value is 0.
const End = -1

// MaxActions is the most actions that a table holds.
const MaxActions = 64

// Actions is a set of actions, one bit each.
type Actions uint64

// All returns the first n actions.
func All(n int) Actions { return 1<<n - 1 }

// Pick returns a member of a set that is not empty, chosen evenly by 32 random bits.
func (set Actions) Pick(dice uint32) int {
	if set < 1<<8 {
		members := &smallSets[uint8(set)]
		return int(members.actions[uint64(dice)*uint64(members.count)>>32&7])
	}
	for skip := uint64(dice) * uint64(bits.OnesCount64(uint64(set))) >> 32; skip > 0; skip-- {
		set &= set - 1
	}
	return bits.TrailingZeros64(uint64(set))
}

var smallSets = func() (sets [1 << 8]struct {
	actions [8]uint8
	count   uint8
}) {
	for set := range sets {
		for a := range uint8(8) {
			if members := &sets[set]; set>>a&1 != 0 {
				members.actions[members.count], members.count = a, members.count+1
			}
		}
	}
	return sets
}()

// Table holds the action values. It keeps each state's best value and best actions up to date,
// so that choosing an action does not have to scan a row.
type Table struct {
	actions int
	initial float64
	values  []float64
	tops    []top
}

type top struct {
	value   float64
	actions Actions
}

// NewTable returns a table in which every pair has the starting value.
func NewTable(states, actions int, initial float64) *Table {
	return &Table{
		actions: actions, initial: initial,
		values: slices.Repeat([]float64{initial}, states*actions), tops: slices.Repeat([]top{{initial, All(actions)}}, states),
	}
}

// Size returns the numbers of states and of actions.
func (t *Table) Size() (states, actions int) { return len(t.tops), t.actions }

// AddState adds a state with starting values, and returns its number.
func (t *Table) AddState() int {
	for range t.actions {
		t.values = append(t.values, t.initial)
	}
	t.tops = append(t.tops, top{t.initial, All(t.actions)})
	return len(t.tops) - 1
}

// CopyFrom makes t equal to another table, with which it then shares nothing.
func (t *Table) CopyFrom(other *Table) {
	*t = Table{other.actions, other.initial, append(t.values[:0], other.values...), append(t.tops[:0], other.tops...)}
}

// Row returns a state's action values. The caller must not change them.
func (t *Table) Row(state int) []float64 { return t.values[state*t.actions:][:t.actions] }

// Values returns all the rows, end to end. The caller must not change them.
func (t *Table) Values() []float64 { return t.values }

// SetRow replaces a state's action values.
func (t *Table) SetRow(state int, row []float64) {
	copy(t.Row(state), row)
	t.rescan(state)
}

// Value is the value function: the best of a state's action values.
func (t *Table) Value(state int) float64 {
	if state == End {
		return 0
	}
	return t.tops[state].value
}

// Greedy is the greedy policy. Among equals it takes the first action.
func (t *Table) Greedy(state int) int { return bits.TrailingZeros64(uint64(t.tops[state].actions)) }

// Untried reports whether all of a state's actions still have the starting value.
func (t *Table) Untried(state int) bool { return t.tops[state] == top{t.initial, All(t.actions)} }

// Best returns the best value among some actions, and those that have it.
func (t *Table) Best(state int, among Actions) (float64, Actions) {
	if best := t.tops[state]; best.actions&among != 0 {
		return best.value, best.actions & among
	}
	best := scan(t.Row(state), among)
	return best.value, best.actions
}

func scan(row []float64, among Actions) top {
	best := top{value: row[bits.TrailingZeros64(uint64(among))]}
	for ; among != 0; among &= among - 1 {
		if value, action := row[bits.TrailingZeros64(uint64(among))], among&-among; value > best.value {
			best = top{value, action}
		} else if value == best.value {
			best.actions |= action
		}
	}
	return best
}

func (t *Table) rescan(state int) { t.tops[state] = scan(t.Row(state), All(t.actions)) }

// Explore is the ε-greedy choice: any of the allowed actions with chance ε, else any of the best.
func Explore(allowed, best Actions, epsilon float64, source *random.Source) int {
	dice := source.Uint64()
	if int64(dice>>32) < int64(epsilon*(1<<32)) {
		best = allowed
	}
	return best.Pick(uint32(dice))
}

// Update moves Q(state, action) toward target, which is r + γ · max Q(s′,·), at the rate α.
func (t *Table) Update(state, action int, target, alpha float64) {
	if t.values[state*t.actions+action] != target {
		t.move(state, action, target, alpha)
	}
}

func (t *Table) move(state, action int, target, alpha float64) {
	value, best, bit := &t.values[state*t.actions+action], &t.tops[state], Actions(1)<<(action&63)
	if alpha != 1 {
		target = *value + alpha*(target-*value)
	}
	switch *value = target; {
	case target > best.value:
		*best = top{target, bit}
	case target == best.value:
		best.actions |= bit
	case best.actions == bit:
		t.rescan(state)
	default:
		best.actions &^= bit
	}
}
