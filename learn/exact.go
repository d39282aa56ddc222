package learn

import (
	"math"

	"pathlab/sim/ctmc"
	"pathlab/sim/random"
)

// Outcome is one thing that an action may do.
type Outcome struct {
	Chance float64
	Next   int
	Reward float64
}

// MDP is an environment whose dynamics are known, so that it can be solved and a learner judged.
type MDP interface {
	Size() (states, actions int)
	// Outcomes appends what an action may do. A state that is never entered may have none.
	Outcomes(dst []Outcome, state, action int) []Outcome
}

// Sample draws one of an action's outcomes.
func Sample(outcomes []Outcome, source *random.Source) (next int, reward float64) {
	left := source.Float64()
	for _, o := range outcomes {
		if next, reward, left = o.Next, o.Reward, left-o.Chance; left < 0 {
			break
		}
	}
	return next, reward
}

func expectation(outcomes []Outcome, gamma float64, value func(state int) float64) (sum float64) {
	for _, o := range outcomes {
		if sum += o.Chance * o.Reward; o.Next != End && o.Chance > 0 {
			sum += o.Chance * gamma * value(o.Next)
		}
	}
	return sum
}

// ValueIteration returns the optimal action values, to the limit of floating point.
// With γ = 1, the end must be reachable from every state.
func ValueIteration(m MDP, gamma float64) *Table {
	states, actions := m.Size()
	table := NewTable(states, actions, 0)
	var outcomes []Outcome
	for changed := true; changed; {
		changed = false
		for pair := range states * actions {
			outcomes = m.Outcomes(outcomes[:0], pair/actions, pair%actions)
			target := expectation(outcomes, gamma, table.Value)
			changed = changed || math.Abs(target-table.values[pair]) > 1e-14*max(1, math.Abs(target))
			table.Update(pair/actions, pair%actions, target, 1)
		}
	}
	return table
}

// Evaluate returns the exact value of each state under a policy, or −Inf where γ = 1 and the policy
// may never end. Pause, which may be nil, is called now and then.
func Evaluate(m MDP, policy func(state int) int, gamma float64, pause func()) []float64 {
	states, _ := m.Size()
	rows := make([]ctmc.Row, states)
	var outcomes []Outcome
	for state := range rows {
		row := &rows[state]
		outcomes = m.Outcomes(outcomes[:0], state, policy(state))
		row.Links = append(make([]ctmc.Link, 0, len(outcomes)+1), ctmc.Link{To: ctmc.Absorbed, Chance: 1 - gamma})
		for _, o := range outcomes { // End is ctmc.Absorbed
			row.Cost, row.Links = row.Cost-o.Chance*o.Reward, append(row.Links, ctmc.Link{To: int32(o.Next), Chance: gamma * o.Chance})
		}
		if pause != nil && state%4096 == 0 {
			pause()
		}
	}
	values := ctmc.ExpectedCosts(rows, pause)
	for i := range values {
		values[i] = -values[i]
	}
	return values
}

// PolicyIteration improves a policy in place until it is optimal, and returns its exact values.
// It takes a few solves however slowly the process mixes. With γ = 1 the first policy must end.
func PolicyIteration(m MDP, policy []int, gamma float64, pause func()) []float64 {
	_, actions := m.Size()
	var outcomes []Outcome
	for {
		values, improved := Evaluate(m, func(state int) int { return policy[state] }, gamma, pause), false
		value := func(state int) float64 { return values[state] }
		for state, best := range values {
			for action := range actions {
				outcomes = m.Outcomes(outcomes[:0], state, action)
				if q := expectation(outcomes, gamma, value); len(outcomes) > 0 && q > best+1e-10*max(1, math.Abs(q)) {
					policy[state], best, improved = action, q, true
				}
			}
			if pause != nil && state%4096 == 0 {
				pause()
			}
		}
		if !improved {
			return values
		}
	}
}
