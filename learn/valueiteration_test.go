package learn_test

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/sim/random"
)

func TestValueIterationGivesThePublishedValuesAndAPolicyThatEarnsThem(t *testing.T) {
	for name, task := range published {
		for gamma, want := range task.values {
			table := gridtest.Must(learn.ValueIteration(task, gamma, nil))
			if got := table.Value(task.start()); math.Abs(got-want) > 1e-9 {
				t.Errorf("%s at γ = %v: the value is %.9f, want %.9f", name, gamma, got, want)
			}
			if got := worth(task.board, table, gamma); !(math.Abs(got-want) <= 1e-9) {
				t.Errorf("%s at γ = %v: the policy is worth %.9f, want %.9f", name, gamma, got, want)
			}
		}
	}
	if got := worth(firmLake8, gridtest.Must(learn.ValueIteration(firmLake8, 1, nil)), 1); got != 1 {
		t.Errorf("where all safe actions tie, the policy is worth %v", got)
	}
}

func TestATrainerIteratesToThePublishedValuesWithNoEpisode(t *testing.T) {
	for name, task := range published {
		for gamma, want := range task.values {
			states, actions := task.Size()
			table := gridtest.Must(learn.NewTable(states, actions, 1))
			config := learn.Config{Method: learn.ByValueIteration, Gamma: gamma, Noisy: task.slippery}
			trainer := gridtest.Must(learn.NewTrainer(task.env(), table, config, random.New(1, 0)))
			trainer.Finish(nil)
			episodes, _ := trainer.Counts()
			value := table.Value(task.start())
			earned := worth(task.board, table, gamma)
			if !trainer.Settled() || episodes > 0 || !(math.Abs(value-want)+math.Abs(earned-want) < 1e-5) {
				t.Errorf("%s at γ = %v: value %.9f and policy %.9f after %d episodes, want %.9f",
					name, gamma, value, earned, episodes, want)
			}
		}
	}
}

// oneState is a process with one state, in which all actions have the same outcomes.
type oneState struct {
	actions  int
	outcomes []learn.Outcome
}

func (m oneState) Size() (states, actions int) { return 1, m.actions }

func (m oneState) Outcomes(dst []learn.Outcome, _, _ int) []learn.Outcome {
	return append(dst, m.outcomes...)
}

func TestValueIterationRefusesWhatItCannotSolve(t *testing.T) {
	for name, m := range map[string]oneState{
		"no action":             {},
		"65 actions":            {actions: 65},
		"a cost for ever":       {actions: 1, outcomes: []learn.Outcome{{Chance: 1, Reward: -1}}},
		"a state that it lacks": {actions: 1, outcomes: []learn.Outcome{{Chance: 1, Next: 1}}},
		"half a chance":         {actions: 1, outcomes: []learn.Outcome{{Chance: 0.5, Next: learn.End}}},
		"a NaN reward":          {actions: 1, outcomes: []learn.Outcome{{Chance: 1, Reward: math.NaN()}}},
	} {
		if _, err := learn.ValueIteration(m, 1, nil); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if _, err := learn.ValueIteration(cliff, 2, nil); err == nil {
		t.Error("γ = 2 was accepted")
	}
}
