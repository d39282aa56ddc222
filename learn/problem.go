package learn

import (
	"errors"
	"fmt"
	"slices"

	"pathlab/sim/random"
	"pathlab/sim/work"
)

// Problem is an environment in the caller's own types. Its states must be finite in number.
type Problem[S comparable, A any] struct {
	// Starts lists the states in which an episode may begin, the task's own start first.
	Starts []S
	// Actions lists from 1 to [MaxActions] actions.
	Actions []A
	Step    func(state S, action A, source *random.Source) (next S, reward float64, terminal bool)
	// Initial is the value of an action not yet tried. At the best return possible, it makes the learner explore.
	Initial float64
}

// Train learns the problem until the values settle, or training reaches a limit.
func (p Problem[S, A]) Train(config Config, source *random.Source, yield work.Yield) (Policy[S, A], error) {
	if p.Step == nil {
		return Policy[S, A]{}, errors.New("the problem has no Step")
	}
	table, err := NewKeyed[S](len(p.Actions), p.Initial)
	if err != nil {
		return Policy[S, A]{}, err
	}
	env := &problemEnv[S, A]{problem: p, table: table}
	for _, state := range p.Starts {
		env.starts = append(env.starts, int32(table.Add(state)))
	}
	trainer, err := NewTrainer(env, &table.Table, config, source)
	if err != nil {
		return Policy[S, A]{}, err
	}
	trainer.Finish(yield)
	if env.err != nil {
		return Policy[S, A]{}, env.err
	}
	return Policy[S, A]{table: table, actions: slices.Clone(p.Actions), Settled: trainer.Settled()}, nil
}

// Learn is [Problem.Train] for a problem that is written out in the program. It panics where Train returns an error.
func (p Problem[S, A]) Learn(config Config, source *random.Source) Policy[S, A] {
	policy, err := p.Train(config, source, nil)
	if err != nil {
		panic(fmt.Errorf("learn: %w", err))
	}
	return policy
}

// Policy is what was learned of a [Problem]. It is safe for concurrent use.
type Policy[S comparable, A any] struct {
	table   *Keyed[S]
	actions []A
	// Settled is false if training stopped at a limit.
	Settled bool
}

// Knows reports whether training met a state.
func (p Policy[S, A]) Knows(state S) bool {
	_, known := p.table.Find(state)
	return known
}

// Action is the greedy action in a state. In one that it does not know, that is the first action.
func (p Policy[S, A]) Action(state S) A {
	if number, known := p.table.Find(state); known {
		return p.actions[p.table.Greedy(number)]
	}
	return p.actions[0]
}

// Value is the best action value in a state. In one that it does not know, that is the initial value.
func (p Policy[S, A]) Value(state S) float64 {
	if number, known := p.table.Find(state); known {
		return p.table.Value(number)
	}
	return p.table.initial
}

// problemEnv is a problem as an [Env]. It numbers the states as it meets them.
type problemEnv[S comparable, A any] struct {
	problem Problem[S, A]
	table   *Keyed[S]
	starts  []int32
	err     error
}

func (e *problemEnv[S, A]) Size() (states, actions int) { return e.table.Size() }
func (e *problemEnv[S, A]) Starts() []int32             { return e.starts }

func (e *problemEnv[S, A]) Step(state, action int, source *random.Source) (int, float64) {
	from := e.table.keys[state]
	next, reward, terminal := e.problem.Step(from, e.problem.Actions[action], source)
	if !finite(reward) {
		e.err = fmt.Errorf("the action %v in the state %v has the reward %v", e.problem.Actions[action], from, reward)
		return End, 0
	}
	if terminal {
		return End, reward
	}
	return e.table.Add(next), reward
}
