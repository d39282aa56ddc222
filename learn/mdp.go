package learn

import (
	"fmt"
	"math"

	"pathlab/sim/random"
	"pathlab/sim/work"
)

// Outcome is one thing that an action may do.
type Outcome struct {
	Chance float64
	Next   int
	Reward float64
}

// MDP is a Markov decision process: an environment whose dynamics are known, so that it can be solved.
type MDP interface {
	Size() (states, actions int)
	// Outcomes appends what an action may do. A state that is never entered may have none.
	Outcomes(dst []Outcome, state, action int) []Outcome
}

// statesPerYield is how many states a solver handles before it yields.
const statesPerYield = 4096

// Sample draws one of an action's outcomes. If there are none, the episode ends.
func Sample(outcomes []Outcome, source *random.Source) (next int, reward float64) {
	drawn := Outcome{Next: End}
	left := source.Float64()
	for _, drawn = range outcomes {
		left -= drawn.Chance
		if left < 0 {
			break
		}
	}
	return drawn.Next, drawn.Reward
}

// expectation is an action's value: the mean over its outcomes of reward + γ · the next state's value.
func expectation(outcomes []Outcome, gamma float64, value func(state int) float64) (sum float64) {
	for _, o := range outcomes {
		sum += o.Chance * o.Reward
		if o.Next != End && o.Chance > 0 { // a value may be −Inf, and 0 times that is NaN
			sum += o.Chance * gamma * value(o.Next)
		}
	}
	return sum
}

// means returns the mean reward of an action's outcomes, and the mean value of their next states.
func means(outcomes []Outcome, value func(state int) float64) (reward, nextValue float64) {
	for _, o := range outcomes {
		reward += o.Chance * o.Reward
		nextValue += o.Chance * value(o.Next)
	}
	return reward, nextValue
}

// checkMDP returns an error unless the process can be solved with that discount.
func checkMDP(m MDP, gamma float64, yield work.Yield) error {
	if err := checkShare("γ", gamma); err != nil {
		return err
	}
	states, actions := m.Size()
	if states < 1 || actions < 1 {
		return fmt.Errorf("a process cannot have %d states and %d actions", states, actions)
	}
	var outcomes []Outcome
	for state := range states {
		for action := range actions {
			outcomes = m.Outcomes(outcomes[:0], state, action)
			if err := checkOutcomes(outcomes, states); err != nil {
				return fmt.Errorf("action %d in state %d: %w", action, state, err)
			}
		}
		yield.Every(statesPerYield, state)
	}
	return nil
}

func checkOutcomes(outcomes []Outcome, states int) error {
	total := 0.0
	for _, o := range outcomes {
		switch {
		case o.Next < End || o.Next >= states:
			return fmt.Errorf("it leads to %d, which is not one of the %d states", o.Next, states)
		case !finite(o.Reward) || !finite(o.Chance) || o.Chance < 0:
			return fmt.Errorf("it has the reward %v with the chance %v", o.Reward, o.Chance)
		}
		total += o.Chance
	}
	if len(outcomes) > 0 && math.Abs(total-1) > 1e-6 {
		return fmt.Errorf("its chances add up to %v", total)
	}
	return nil
}
