package learn

import (
	"errors"
	"fmt"

	"pathlab/sim/random"
)

// End is the state after a terminal step. Its value is 0.
const End = -1

// Env is an environment: all that a learner can find out about its task.
type Env interface {
	// Size returns the numbers of states and of actions.
	Size() (states, actions int)
	// Starts lists the states in which an episode may begin, the task's own start first.
	// It must be possible to reach the end from each.
	Starts() []int32
	// Step takes an action in a state. After a terminal step, the next state is [End].
	Step(state, action int, source *random.Source) (next int, reward float64)
}

func checkStarts(starts []int32, states int) error {
	if len(starts) == 0 {
		return errors.New("there is no state to start in")
	}
	for _, start := range starts {
		if start < 0 || int(start) >= states {
			return fmt.Errorf("the start %d is not one of the %d states", start, states)
		}
	}
	return nil
}
