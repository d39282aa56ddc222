package learn

import (
	"maps"

	"pathlab/sim/random"
)

// Keyed is a table over states of any type, which it numbers as it meets them.
// It suits a space too large to list, of which little is ever seen.
type Keyed[S comparable] struct {
	Table
	keys    []S
	numbers map[S]int32
}

// NewKeyed returns a table with no states yet.
func NewKeyed[S comparable](actions int, initial float64) *Keyed[S] {
	return &Keyed[S]{Table: *NewTable(0, actions, initial), numbers: map[S]int32{}}
}

// Number returns a state's row, and adds one with starting values if the state is new.
func (k *Keyed[S]) Number(state S) int {
	number, known := k.numbers[state]
	if !known {
		number = int32(k.AddState())
		k.numbers[state], k.keys = number, append(k.keys, state)
	}
	return int(number)
}

// Find is [Keyed.Number] without the adding.
func (k *Keyed[S]) Find(state S) (int, bool) {
	number, known := k.numbers[state]
	return int(number), known
}

// Keys lists the states by number. The caller must not change the slice.
func (k *Keyed[S]) Keys() []S { return k.keys }

// CopyFrom makes k equal to another table, with which it then shares nothing.
func (k *Keyed[S]) CopyFrom(other *Keyed[S]) {
	k.Table.CopyFrom(&other.Table)
	// Tables that were copies of each other lately differ only in their newest states.
	common := 0
	for common < min(len(k.keys), len(other.keys)) && k.keys[common] == other.keys[common] {
		common++
	}
	if common <= len(other.keys)*3/4 { // cloning a map is far quicker than filling one
		k.keys, k.numbers = append(k.keys[:0], other.keys...), maps.Clone(other.numbers)
		return
	}
	for _, state := range k.keys[common:] {
		delete(k.numbers, state)
	}
	k.keys = append(k.keys[:common], other.keys[common:]...)
	for number := common; number < len(k.keys); number++ {
		k.numbers[k.keys[number]] = int32(number)
	}
}

// Problem is an environment in the caller's own types.
type Problem[S comparable, A any] struct {
	// Starts lists the states in which an episode may begin, the task's own start first.
	Starts  []S
	Actions []A
	Step    func(state S, action A, source *random.Source) (next S, reward float64, terminal bool)
	// Initial is the value of a pair not yet tried. At the best return possible, it makes the learner explore.
	Initial float64
}

// Policy is what was learned of a [Problem].
type Policy[S comparable, A any] struct {
	table   *Keyed[S]
	actions []A
	// Settled is false if training stopped at a limit.
	Settled bool
}

// Learn trains on the problem until the values settle. Its states must be finite in number.
func (p Problem[S, A]) Learn(config Config, source *random.Source) Policy[S, A] {
	env := &problemEnv[S, A]{Problem: p, table: NewKeyed[S](len(p.Actions), p.Initial)}
	for _, state := range p.Starts {
		env.starts = append(env.starts, int32(env.table.Number(state)))
	}
	trainer := NewTrainer(env, &env.table.Table, config, source)
	trainer.Finish()
	return Policy[S, A]{env.table, p.Actions, trainer.Settled()}
}

// Action is the greedy action in a state.
func (p Policy[S, A]) Action(state S) A { return p.actions[p.table.Greedy(p.table.Number(state))] }

// Value is the best action value in a state.
func (p Policy[S, A]) Value(state S) float64 { return p.table.Value(p.table.Number(state)) }

type problemEnv[S comparable, A any] struct {
	Problem[S, A]
	table  *Keyed[S]
	starts []int32
}

func (e *problemEnv[S, A]) Size() (states, actions int) { return e.table.Size() }
func (e *problemEnv[S, A]) Starts() []int32             { return e.starts }

func (e *problemEnv[S, A]) Step(state, action int, source *random.Source) (int, float64) {
	next, reward, terminal := e.Problem.Step(e.table.keys[state], e.Actions[action], source)
	if terminal {
		return End, reward
	}
	return e.table.Number(next), reward
}
