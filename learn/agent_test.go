package learn_test

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/sim/random"
)

func TestExplorationAndTiesAreEven(t *testing.T) {
	const n = 200_000
	for _, actions := range []int{4, 11} {
		// Actions 1 and 3 tie. One more action is better still, but is not allowed.
		agent := learn.Agent{Table: gridtest.Must(learn.NewTable(1, actions+1, 0)), Epsilon: 0.2}
		agent.Table.Set(0, 1, 5)
		agent.Table.Set(0, 3, 5)
		agent.Table.Set(0, actions, 9)
		source := random.New(1, 0)
		counts := make([]float64, actions)
		for range n {
			counts[agent.Act(0, learn.All(actions), source)]++
		}
		for action, count := range counts {
			want := 0.2/float64(actions) + 0.4*gridtest.Indicator(action == 1 || action == 3)
			if math.Abs(count-n*want) > 4*math.Sqrt(n*want*(1-want)) {
				t.Errorf("action %d of %d has the share %v, want %v", action, actions, count/n, want)
			}
		}
	}
}
