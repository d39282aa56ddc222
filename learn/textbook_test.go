package learn_test

import (
	"math"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/sim/random"
)

func textbookTrainer(env learn.Env, config learn.Config, seed uint64) (*learn.Trainer, *learn.Table) {
	states, actions := env.Size()
	table := gridtest.Must(learn.NewTable(states, actions, 0))
	config.Gamma = 1
	config.NoReviews = true
	config.OwnStartOnly = true
	return gridtest.Must(learn.NewTrainer(env, table, config, random.New(seed, 0))), table
}

// The returns are those of Sutton and Barto's example 6.6, and for expected SARSA, their figure 6.3.
func TestTheCliffWalkGivesTheTextbooksReturns(t *testing.T) {
	const seeds = 100
	returns := map[learn.Method]float64{learn.QLearning: -50, learn.Sarsa: -27, learn.SarsaExpected: -21}
	for method, want := range returns {
		mean := 0.0
		for seed := range uint64(seeds) {
			config := learn.Config{Method: method, Alpha: 0.5, Epsilon: 0.1, Episodes: 500}
			trainer, _ := textbookTrainer(cliff.env(), config, seed)
			trainer.OnEpisode = func(e learn.Episode) {
				if e.Number > 400 {
					mean += e.Reward / 100 / seeds
				}
			}
			trainer.Finish(nil)
		}
		t.Log(method, mean)
		if math.Abs(mean-want) > 3 {
			t.Errorf("%v earns %.1f, want %v", method, mean, want)
		}
	}
}

// watched notes the latest step that was taken in it, and whether that began where the one before had ended.
type watched struct {
	*boardEnv
	state, action, next int
	jumped              bool
}

func (w *watched) Step(state, action int, source *random.Source) (next int, reward float64) {
	w.jumped = w.jumped || state != w.next && state != w.start()
	w.state = state
	w.action = action
	w.next, reward = w.boardEnv.Step(state, action, source)
	return w.next, reward
}

func TestWithoutReviewsEachUpdateFollowsARealStep(t *testing.T) {
	env := &watched{boardEnv: cliff.env()}
	trainer, table := textbookTrainer(env, learn.Config{Alpha: 0.5, Epsilon: 0.1, Episodes: 100}, 1)
	for !trainer.Done() {
		before := slices.Clone(table.SharedValues())
		trainer.Train(1)
		for pair, value := range table.SharedValues() {
			if value != before[pair] && pair != 4*env.state+env.action {
				t.Fatalf("action %d in state %d changed the value of pair %d", env.action, env.state, pair)
			}
		}
	}
	if env.jumped || trainer.ReviewSteps() > 0 || math.Abs(table.Value(cliff.start())+13) > 1 {
		t.Errorf("jumped: %v, after %d steps in reviews, to %v", env.jumped, trainer.ReviewSteps(), table.Value(36))
	}
}

func TestDynaQNeedsUnderHalfTheStepsOfQLearning(t *testing.T) {
	stepsToLearn := func(method learn.Method) int {
		trainer, table := textbookTrainer(cliff.env(), learn.Config{Method: method, Alpha: 1, Epsilon: 0.1}, 1)
		for !trainer.Done() && table.Value(cliff.start()) != -13 {
			trainer.Train(1)
		}
		_, steps := trainer.Counts()
		return steps
	}
	dyna := stepsToLearn(learn.DynaQ)
	plain := stepsToLearn(learn.QLearning)
	if 2*dyna > plain {
		t.Errorf("Dyna-Q takes %d steps, and Q-learning %d", dyna, plain)
	}
}

func TestAChangeIsLearnedAfterTheEpisodesHaveRunOut(t *testing.T) {
	config := learn.Config{Alpha: 1, Gamma: 1, Episodes: 200, NoReviews: true}
	trainer, table := textbookTrainer(cliff.env(), config, 1)
	trainer.Finish(nil)
	higher := board{rows: []string{"FFFFFFFFFFFF", "FFFFFFFFFFFF", "FFFFFCFFFFFF", "SCCCCCCCCCCG"}}
	if err := trainer.Use(higher.env(), config); err != nil {
		t.Fatal(err)
	}
	trainer.Finish(nil)
	if got := table.Value(cliff.start()); got != -15 {
		t.Errorf("the way round costs 15, and it has learned %v", got)
	}
}
