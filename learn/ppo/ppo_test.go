package ppo

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func mustNew(t *testing.T, config Config, envs ...Env) *Learner {
	t.Helper()
	l, err := New(config, envs...)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestAdvantagesByHand(t *testing.T) {
	l := Learner{config: Config{Discount: 0.5, Lambda: 0.5}}
	r := rollout{actions: make([]int, 1), samples: []sample{
		{value: 1, reward: 1},
		{value: 2, reward: 6},
		{value: 100, reward: 100, status: Terminated},
		{value: 1, reward: 1},
		{value: 6, reward: 100, status: Truncated},
		{value: 2, reward: 0},
		{value: 8},
	}}
	l.estimateAdvantages(&r)
	for i, want := range []float32{1 + 1 - 1 + 4./4, 6 + 0 - 2, 0, 1 + 3 - 1, 0, 0 + 4 - 2} {
		s := r.samples[i]
		if s.advantage != want || s.status == Running && s.target != s.value+want {
			t.Errorf("sample %d is %+v, want the advantage %v", i, s, want)
		}
	}
}

func TestActorLossMatchesFiniteDifferences(t *testing.T) {
	const clip, bonus, action = 0.2, 0.3, 1
	for _, advantage := range []float64{-2, 2} {
		for _, old := range []float64{0.1, 0.2, 0.4} { // the action now has 0.21
			formula := func(logits []float64) float64 {
				var p []float64
				for _, logit := range logits {
					p = append(p, math.Exp(logit-floats.LogSumExp(logits)))
				}
				ratio := p[action] / old
				return -min(ratio*advantage, max(1-clip, min(ratio, 1+clip))*advantage) - bonus*stat.Entropy(p)
			}
			loss := actorLoss{clip: clip, bonus: bonus, probabilities: make([]float32, 3)}
			s := sample{action: action, probability: float32(old), advantage: float32(advantage)}
			slopes := make([]float32, 3)
			loss.differentiate(slopes, []float32{1, 0, 0}, &s, 1)
			for i, want := range fd.Gradient(nil, formula, []float64{1, 0, 0}, &fd.Settings{Formula: fd.Central}) {
				if !(math.Abs(float64(slopes[i])-want) < 1e-4) {
					t.Errorf("%+v: the derivative by logit %d is %v, want %v", s, i, slopes[i], want)
				}
			}
		}
	}
}

func threeEnvs() []Env { return []Env{newCartPoles(5, 1), newCartPoles(3, 2), newCartPoles(7, 3)} }

func TestCoresAndYieldsChangeNothing(t *testing.T) {
	var states []State
	yields := 0
	for _, workers := range []int{1, 2, 5} {
		config := DefaultConfig()
		config.Workers = workers
		l := mustNew(t, config, threeEnvs()...)
		l.Iterate(func() { yields++ })
		l.Iterate(nil)
		states = append(states, l.State())
	}
	if !reflect.DeepEqual(states[0], states[1]) || !reflect.DeepEqual(states[0], states[2]) || yields < 300 {
		t.Errorf("the states differ, or %d yields are too few", yields)
	}
}

func TestRestoredLearnerGoesOnTheSame(t *testing.T) {
	envs := threeEnvs()
	whole := mustNew(t, DefaultConfig(), envs...)
	whole.Iterate(nil)
	var copies []Env
	for _, env := range envs {
		e := env.(*cartPoles)
		copied := cartPoles{carts: slices.Clone(e.carts), statuses: slices.Clone(e.statuses), source: e.source}
		copies = append(copies, &copied)
	}
	restored := mustNew(t, DefaultConfig(), copies...)
	if err := restored.Restore(whole.State()); err != nil {
		t.Fatal(err)
	}
	if whole.Iterate(nil) != restored.Iterate(nil) || !reflect.DeepEqual(whole.State(), restored.State()) {
		t.Error("the restored learner went another way")
	}
}

func TestRestoreRefusesDamage(t *testing.T) {
	l := mustNew(t, DefaultConfig(), threeEnvs()...)
	before := l.State()
	for name, damage := range map[string]func(*State){
		"short":           func(s *State) { s.Mean = s.Mean[1:] },
		"not a number":    func(s *State) { s.Weights[9] = float32(math.NaN()) },
		"negative square": func(s *State) { s.MeanSquare[9] = -1 },
		"negative steps":  func(s *State) { s.Steps = -1 },
	} {
		state := l.State()
		damage(&state)
		if l.Restore(state) == nil || !reflect.DeepEqual(l.State(), before) {
			t.Errorf("%s: it was accepted, or changed the learner", name)
		}
	}
}

func TestNewRefusesWhatItCannotTrain(t *testing.T) {
	for name, damage := range map[string]func(*Config, *[]Env){
		"no environment": func(_ *Config, envs *[]Env) { *envs = nil },
		"no agents":      func(_ *Config, envs *[]Env) { (*envs)[1] = newCartPoles(0, 1) },
		"short outcome":  func(_ *Config, envs *[]Env) { (*envs)[1].(*cartPoles).statuses = nil },
		"no horizon":     func(c *Config, _ *[]Env) { c.Horizon = 0 },
		"NaN rate":       func(c *Config, _ *[]Env) { c.Rate = math.NaN() },
		"empty layer":    func(c *Config, _ *[]Env) { c.Hidden = []int{0} },
		"too large": func(c *Config, envs *[]Env) {
			c.Horizon = 1 << 16
			(*envs)[0] = newCartPoles(2000, 1)
		},
	} {
		config := DefaultConfig()
		envs := threeEnvs()
		damage(&config, &envs)
		if _, err := New(config, envs...); err == nil {
			t.Errorf("%s: it was accepted", name)
		}
	}
}
