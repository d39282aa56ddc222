package learn_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/sim/random"
)

func newTrainer(env learn.Env, initial float64, config learn.Config, seed uint64) (*learn.Trainer, *learn.Table) {
	states, actions := env.Size()
	table := gridtest.Must(learn.NewTable(states, actions, initial))
	return gridtest.Must(learn.NewTrainer(env, table, config, random.New(seed, 0))), table
}

// worth is the exact value of a table's greedy policy, from the start.
func worth(b board, table *learn.Table, gamma float64) float64 {
	return gridtest.Must(learn.Evaluate(b, table.Greedy, gamma, nil))[b.start()]
}

func TestLearnedPoliciesHaveThePublishedValues(t *testing.T) {
	for name, task := range published {
		for gamma, want := range task.values {
			t.Run(fmt.Sprint(name, " γ=", gamma), func(t *testing.T) {
				t.Parallel()
				if len(task.rows) > 4 {
					gridtest.SkipUnlessLong(t)
				}
				config := learn.Config{Gamma: gamma, Epsilon: 0.2, Noisy: task.slippery, Stages: 11}
				if gamma == 1 { // here stalling is free on a lake, and no option may be needed
					config = learn.Config{Gamma: 1, Epsilon: 0.2}
				}
				for seed := range uint64(gridtest.Few(1, 3)) {
					trainer, table := newTrainer(task.env(), 0, config, seed)
					trainer.Finish(nil)
					if got := worth(task.board, table, gamma); !(math.Abs(got/want-1) <= 0.01) {
						t.Errorf("seed %d: the learned policy is worth %v, want %v", seed, got, want)
					}
				}
			})
		}
	}
}

func TestFreeStepsWithoutNoiseGiveExactValuesAndAPolicyThatEnds(t *testing.T) {
	for _, method := range []learn.Method{learn.QLearning, learn.Sweeping} {
		for _, initial := range []float64{-1, 0, 1, 5} {
			trainer, table := newTrainer(firmLake8.env(), initial, learn.Config{Method: method, Gamma: 1}, 1)
			trainer.Finish(nil)
			if got := worth(firmLake8, table, 1); got != 1 || table.Value(0) != 1 || !trainer.Settled() {
				t.Errorf("%v from %v: it is worth %v, and says %v", method, initial, got, table.Value(0))
			}
		}
	}
}

func TestFindingNoiseAndFreeStepsDoesNotDependOnSlicing(t *testing.T) {
	for _, b := range []board{lake4, firmLake8} {
		config := learn.Config{Method: learn.Sweeping, Gamma: 1, Epsilon: 0.2, Stages: 3}
		whole, wholeTable := newTrainer(b.env(), 0, config, 1)
		whole.Finish(nil)
		sliced, slicedTable := newTrainer(b.env(), 0, config, 1)
		for !sliced.Done() {
			sliced.Train(3)
		}
		if !slices.Equal(wholeTable.SharedValues(), slicedTable.SharedValues()) || !sliced.Settled() {
			t.Errorf("the tables differ on %v", b.rows)
		}
	}
}

// recorder notes the steps that are asked of an environment.
type recorder struct {
	learn.Env
	from, to []int
}

func (r *recorder) Step(state, action int, source *random.Source) (int, float64) {
	next, reward := r.Env.Step(state, action, source)
	r.from = append(r.from, state)
	r.to = append(r.to, next)
	return next, reward
}

func TestAnEpisodeIsAnUnbrokenWalkFromTheStart(t *testing.T) {
	env := &recorder{Env: cliff.env()}
	trainer, _ := newTrainer(env, 0, learn.Config{Gamma: 1, Epsilon: 1}, 1)
	var episodes []learn.Episode
	trainer.OnEpisode = func(e learn.Episode) { episodes = append(episodes, e) }
	for len(episodes) == 0 {
		trainer.Play(7)
	}
	last := len(env.to) - 1
	if env.from[0] != cliff.start() || !slices.Equal(env.from[1:], env.to[:last]) {
		t.Errorf("it went from %v to %v", env.from, env.to)
	}
	// A random walk does not get past the cliff, so the episode is cut, and that is no end.
	if e := episodes[0]; e.Number != 1 || e.Steps != 100 || len(env.to) != 100 || e.Ended || e.Reward > -100 {
		t.Errorf("%+v", e)
	}
}

type withStarts struct {
	learn.Env
	starts []int32
}

func (e withStarts) Starts() []int32 { return e.starts }

func TestATrainerRefusesWhatItCannotUse(t *testing.T) {
	good := learn.Config{Gamma: 1}
	trainer, table := newTrainer(cliff.env(), 0, good, 1)
	for _, config := range []learn.Config{
		{Gamma: 1.1}, {Gamma: math.NaN()}, {Alpha: -1}, {Epsilon: 2}, {Stages: -1}, {Stages: 64}, {Episodes: -1},
		{Method: 9}, {Method: learn.Sweeping, Noisy: true},
	} {
		if trainer.Use(cliff.env(), config) == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
	for name, env := range map[string]learn.Env{
		"none":                nil,
		"another size":        lake4.env(),
		"no start":            withStarts{Env: cliff.env()},
		"a start off the map": withStarts{Env: cliff.env(), starts: []int32{48}},
		"the end as a start":  withStarts{Env: cliff.env(), starts: []int32{learn.End}},
	} {
		if trainer.Use(env, good) == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if _, err := learn.NewTrainer(cliff.env(), nil, good, random.New(1, 0)); err == nil {
		t.Error("no table was accepted")
	}
	if _, err := learn.NewTrainer(cliff.env(), table, good, nil); err == nil {
		t.Error("no source was accepted")
	}
	trainer.Finish(nil)
	if got := table.Value(cliff.start()); got != -13 {
		t.Errorf("after the refusals it learned %v", got)
	}
}
