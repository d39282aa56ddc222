package learn_test

import (
	"math"
	"slices"
	"testing"

	"pathlab/learn"
)

func TestAStepsUpdatesAddUpToWhatItDidToTheTable(t *testing.T) {
	methods := []learn.Method{learn.QLearning, learn.Sarsa, learn.SarsaExpected, learn.DynaQ, learn.ByValueIteration}
	for _, method := range methods {
		config := learn.Config{Method: method, Alpha: 0.5, Epsilon: 0.1}
		stepped, table := textbookTrainer(cliff.env(), config, 1)
		values := slices.Clone(table.SharedValues())
		const steps = 500
		for range steps {
			for _, u := range stepped.Step() {
				value := &values[4*u.State+u.Action]
				target := u.Reward + u.Gamma*u.NextValue
				if u.Old != *value || u.Target != target || math.Abs(u.Old+u.Alpha*(target-u.Old)-u.New) > 1e-9 {
					t.Fatalf("%v: %+v does not follow from the value %v", method, u, *value)
				}
				*value = u.New
			}
		}
		unwatched, same := textbookTrainer(cliff.env(), config, 1)
		unwatched.Train(steps)
		if !slices.Equal(values, table.SharedValues()) || !slices.Equal(values, same.SharedValues()) {
			t.Errorf("%v: the updates, the stepped table and the trained table differ", method)
		}
	}
}
