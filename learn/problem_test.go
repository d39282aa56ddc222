package learn_test

import (
	"math"
	"strings"
	"testing"

	"pathlab/learn"
	"pathlab/sim/random"
)

// pickOne ends after one step, and pays more for a later action.
func pickOne(actions int) learn.Problem[int, int] {
	p := learn.Problem[int, int]{
		Starts: []int{0},
		Step:   func(_, action int, _ *random.Source) (int, float64, bool) { return 0, float64(action), true },
	}
	for action := range actions {
		p.Actions = append(p.Actions, action)
	}
	return p
}

func TestTheLastOf64ActionsIsLearned(t *testing.T) {
	p := pickOne(learn.MaxActions)
	policy := p.Learn(learn.Config{Gamma: 1}, random.New(1, 0))
	clear(p.Actions) // the policy has a copy
	if got := policy.Action(0); got != 63 {
		t.Error(got)
	}
}

func TestAProblemThatCannotBeLearnedIsRefused(t *testing.T) {
	type problem = learn.Problem[int, int]
	paysNaN := func(int, int, *random.Source) (int, float64, bool) { return 0, math.NaN(), false }
	for name, spoil := range map[string]func(*problem){
		"65 actions":   func(p *problem) { *p = pickOne(65) },
		"no action":    func(p *problem) { p.Actions = nil },
		"no start":     func(p *problem) { p.Starts = nil },
		"no step":      func(p *problem) { p.Step = nil },
		"a NaN reward": func(p *problem) { p.Step = paysNaN },
	} {
		p := pickOne(2)
		spoil(&p)
		if _, err := p.Train(learn.Config{Gamma: 1}, random.New(1, 0), nil); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestLearnPanicsWhereTrainFails(t *testing.T) {
	defer func() {
		if err, _ := recover().(error); err == nil || !strings.Contains(err.Error(), "64 actions, not 100") {
			t.Error(err)
		}
	}()
	pickOne(100).Learn(learn.Config{Gamma: 1}, random.New(1, 0))
}

func TestReadingAPolicyDoesNotChangeIt(t *testing.T) {
	p := pickOne(3)
	p.Initial = 7
	policy := p.Learn(learn.Config{Gamma: 1}, random.New(1, 0))
	if policy.Action(5) != 0 || policy.Value(5) != 7 || policy.Knows(5) || !policy.Knows(0) {
		t.Error(policy.Action(5), policy.Value(5), policy.Knows(5), policy.Knows(0))
	}
}

func TestNoiseNeedNotBeDeclared(t *testing.T) {
	// A sure 1 beats an even chance of 1.6 or nothing, though a single try of the bet often says otherwise.
	p := learn.Problem[int, string]{
		Starts:  []int{0},
		Actions: []string{"bet", "keep"},
		Step: func(_ int, action string, source *random.Source) (int, float64, bool) {
			if action == "keep" {
				return 0, 1, true
			}
			return 0, 1.6 * float64(source.IntN(2)), true
		},
	}
	for seed := range uint64(20) {
		if got := p.Learn(learn.Config{Gamma: 1, Epsilon: 0.2}, random.New(seed, 0)).Action(0); got != "keep" {
			t.Errorf("seed %d: %s", seed, got)
		}
	}
}

func TestARewardWithoutBoundEndsUnsettled(t *testing.T) {
	p := learn.Problem[int, string]{
		Starts:  []int{0},
		Actions: []string{"leave", "collect"},
		Step:    func(_ int, action string, _ *random.Source) (int, float64, bool) { return 0, 1, action == "leave" },
	}
	if p.Learn(learn.Config{Method: learn.Sweeping, Gamma: 1}, random.New(1, 0)).Settled {
		t.Error("it settled")
	}
}
