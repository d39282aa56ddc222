package learn

import (
	"fmt"
	"math"
	"slices"

	"pathlab/sim/ctmc"
	"pathlab/sim/work"
)

// Evaluate returns the exact value of each state under a policy, or −Inf where γ = 1 and the policy may never end.
func Evaluate(m MDP, policy func(state int) int, gamma float64, yield work.Yield) ([]float64, error) {
	if err := checkMDP(m, gamma, yield); err != nil {
		return nil, err
	}
	return evaluate(m, policy, gamma, yield)
}

// evaluate solves the Markov chain that a policy makes of the process. A discount is the same as
// a chance of 1 − γ that the episode ends at each step, and a reward is a negative cost.
func evaluate(m MDP, policy func(state int) int, gamma float64, yield work.Yield) ([]float64, error) {
	states, actions := m.Size()
	rows := make([]ctmc.Row, states)
	var outcomes []Outcome
	for state := range rows {
		action := policy(state)
		if action < 0 || action >= actions {
			return nil, fmt.Errorf("in state %d the policy takes action %d, but there are %d", state, action, actions)
		}
		outcomes = m.Outcomes(outcomes[:0], state, action)
		row := &rows[state]
		row.Links = make([]ctmc.Link, 0, len(outcomes)+1)
		row.Links = append(row.Links, ctmc.Link{To: ctmc.Absorbed, Chance: 1 - gamma})
		for _, o := range outcomes { // End and ctmc.Absorbed are the same number
			row.Cost -= o.Chance * o.Reward
			row.Links = append(row.Links, ctmc.Link{To: int32(o.Next), Chance: gamma * o.Chance})
		}
		yield.Every(statesPerYield, state)
	}
	values := ctmc.ExpectedCosts(rows, yield)
	for state, cost := range values {
		values[state] = -cost
	}
	return values, nil
}

// PolicyIteration returns an optimal policy and its exact values. From a first policy, which has an action for
// each state, it evaluates and improves in turn. That takes a few rounds, however slowly the process mixes.
// With γ = 1 the first policy must end.
func PolicyIteration(m MDP, first []int, gamma float64, yield work.Yield) (policy []int, values []float64, err error) {
	if err := checkMDP(m, gamma, yield); err != nil {
		return nil, nil, err
	}
	if states, _ := m.Size(); len(first) != states {
		return nil, nil, fmt.Errorf("the policy has %d states, but the process has %d", len(first), states)
	}
	policy = slices.Clone(first)
	for {
		values, err = evaluate(m, func(state int) int { return policy[state] }, gamma, yield)
		if err != nil {
			return nil, nil, err
		}
		if !improve(m, policy, values, gamma, yield) {
			return policy, values, nil
		}
	}
}

// improve makes a policy greedy for its own values, and reports whether that changed it.
func improve(m MDP, policy []int, values []float64, gamma float64, yield work.Yield) (changed bool) {
	const rounding = 1e-10
	_, actions := m.Size()
	valueOf := func(state int) float64 { return values[state] }
	var outcomes []Outcome
	for state, best := range values {
		for action := range actions {
			outcomes = m.Outcomes(outcomes[:0], state, action)
			value := expectation(outcomes, gamma, valueOf)
			if len(outcomes) > 0 && value > best+rounding*max(1, math.Abs(value)) {
				policy[state] = action
				best = value
				changed = true
			}
		}
		yield.Every(statesPerYield, state)
	}
	return changed
}
