package learn

import (
	"errors"
	"math"

	"pathlab/sim/work"
)

// With no discount, values may grow for ever. Value iteration then gives up after this many passes,
// and one more for each state.
const passesAllowed = 200_000

// ValueIteration returns the optimal action values, to the limit of floating point. It sets each value to its
// expectation under the others, again and again, until none changes. With γ = 1, it breaks ties between
// the best actions so that the greedy policy ends.
func ValueIteration(m MDP, gamma float64, yield work.Yield) (*Table, error) {
	if err := checkMDP(m, gamma, yield); err != nil {
		return nil, err
	}
	states, actions := m.Size()
	table, err := NewTable(states, actions, 0)
	if err != nil {
		return nil, err
	}
	for passes := 0; backUpAll(m, table, gamma, yield); passes++ {
		if gamma == 1 && passes > passesAllowed+states {
			return nil, errors.New("the values do not converge; use γ below 1, or let every state reach the end")
		}
	}
	if gamma == 1 {
		preferEnding(table, m)
	}
	return table, nil
}

// backUpAll is one pass of value iteration. It reports whether any value changed by more than rounding.
func backUpAll(m MDP, table *Table, gamma float64, yield work.Yield) (changed bool) {
	const rounding = 1e-14
	states, actions := m.Size()
	var outcomes []Outcome
	for state := range states {
		for action := range actions {
			outcomes = m.Outcomes(outcomes[:0], state, action)
			value := expectation(outcomes, gamma, table.Value)
			if math.Abs(value-table.Q(state, action)) > rounding*max(1, math.Abs(value)) {
				changed = true
			}
			table.Set(state, action, value)
		}
		yield.Every(statesPerYield, state)
	}
	return changed
}
