package ppo

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// State is all that a learner carries from one iteration to the next. The environments' state is not in it.
type State struct {
	Iterations int
	// Steps is how many steps Adam has taken.
	Steps int
	// Each of these has the actor's values, and then the critic's.
	Weights, Mean, MeanSquare []float32
}

// State returns a copy of the learner's state.
func (l *Learner) State() State {
	actor := &l.actor
	critic := &l.critic
	return State{
		Iterations: l.iterations,
		Steps:      actor.adam.Steps,
		Weights:    slices.Concat(actor.network.SharedWeights(), critic.network.SharedWeights()),
		Mean:       slices.Concat(actor.adam.Mean, critic.adam.Mean),
		MeanSquare: slices.Concat(actor.adam.MeanSquare, critic.adam.MeanSquare),
	}
}

// Restore takes up a state. If it returns an error, nothing has changed.
func (l *Learner) Restore(s State) error {
	count := len(l.actor.adam.Mean) + len(l.critic.adam.Mean)
	for _, values := range [][]float32{s.Weights, s.Mean, s.MeanSquare} {
		if len(values) != count {
			return fmt.Errorf("the state is for %d weights, and the networks have %d", len(values), count)
		}
		if slices.ContainsFunc(values, func(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) }) {
			return errors.New("the state has a number that is not finite")
		}
	}
	if s.Iterations < 0 || s.Steps < 0 || slices.Min(s.MeanSquare) < 0 {
		return errors.New("the state has a count or a square below 0")
	}
	l.iterations = s.Iterations
	first := 0
	for _, m := range []*model{&l.actor, &l.critic} {
		m.adam.Steps = s.Steps
		copy(m.adam.Mean, s.Mean[first:])
		copy(m.adam.MeanSquare, s.MeanSquare[first:])
		first += copy(m.network.SharedWeights(), s.Weights[first:])
		m.gradient.Reset()
	}
	return nil
}
