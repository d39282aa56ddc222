package rl

import (
	"cmp"
	"math"

	"pathlab/internal/modes/beside"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/sim/walk"
)

// learning holds the settings whose change gives the agent something new to learn.
type learning struct {
	config           learn.Config
	reward           gridworld.Reward
	bias             walk.Bias
	beta, actionBias float64
	reviews          bool
	starts           starts
}

var methods = []learn.Method{
	learn.QLearning, learn.Sarsa, learn.SarsaExpected, learn.DynaQ, learn.Sweeping, learn.ByValueIteration,
}

var methodTitles = map[string]string{
	"q": "Q-learning", "sarsa": "SARSA", "expected-sarsa": "Expected SARSA", "dyna-q": "Dyna-Q",
}

// starts says where episodes begin.
type starts string

const (
	anywhere starts = "anywhere"
	atStart  starts = "start"
)

func (l learning) trainerConfig() learn.Config {
	c := l.config
	c.NoReviews = !l.reviews
	c.OwnStartOnly = l.starts == atStart
	if exactTargets := !c.Noisy && (c.Method == learn.QLearning || c.Method == learn.DynaQ); exactTargets {
		c.Alpha = cmp.Or(c.Alpha, 1)
	}
	return c
}

type options struct {
	learning
	beside       []setting.Values
	load         *setting.File
	slips        bool
	initialValue float64

	showValues, showArrows, showPaths bool
}

func (o *options) declare(*setup.Common) setting.Set {
	c := &o.config
	slipping := setting.Needs("--stochastic", func() bool { return c.Noisy })
	// In the window, moving one of these trains a loaded table further.
	training := setting.Condition{
		Needs:      "training; with --load, add --episodes",
		Holds:      func() bool { return o.load == nil || c.Episodes > 0 },
		StillShown: true,
	}
	method := setting.OneOf(&c.Method, "method", methods,
		"The learning rule. Dyna-Q and prioritised sweeping also plan on what they remember, and cannot learn slips. "+
			"Value iteration is told how the world works, and plays no episodes").
		Titled(methodTitles).When(training)
	playing := setting.Needs("a method that plays episodes", func() bool { return c.Plays() || o.beside != nil })
	return setting.Set{
		setting.Bool(&c.Noisy, "stochastic", false,
			"Make each action one step of the random walk, with the chosen direction boosted"),
		method,
		beside.Declare(&o.beside, method, "epsilon=0"),
		setting.Bool(&o.reviews, "reviews", true,
			"Between episodes, try every action once in every state. Textbook Q-learning does not").
			When(setting.Needs("--method q", func() bool { return c.Method == learn.QLearning }), training),
		setting.OneOf(&o.starts, "starts", []starts{anywhere, atStart},
			"Begin three episodes in four on a random tile, or every one at the start").
			Labelled("Episodes begin").Titled(map[string]string{"start": "At start"}).When(playing, training),
		setting.Float(&o.initialValue, "initial-value", gridworld.GoalReward, -1e6, 1e6,
			"What every action is thought to be worth at first. A high value makes the agent try them all").
			Slider(0, gridworld.GoalReward).When(setting.Needs("a new table", func() bool { return o.load == nil })),
		setting.Float(&c.Alpha, "alpha", 0, 0.001, 1,
			"The learning rate. Auto is 1, or with slipping, halved each time the values stop drifting. "+
				"For SARSA, and for slipping without reviews, it falls from 0.5 over the episodes").
			Labelled("α, learning rate").As(setting.Live).When(playing, training),
		setting.Float(&c.Gamma, "gamma", 1, 0, 1,
			"The discount. Below 1, the best policy is often not the cheapest path").
			Labelled("γ, discount").Slider(0.5, 1).As(setting.Live).When(training),
		setting.Float(&c.Epsilon, "epsilon", 0.2, 0, 1, "The share of an episode's actions that are random").
			Labelled("ε, exploration").As(setting.Live).When(playing, training),
		setting.OneOf(&o.bias, "bias", []walk.Bias{walk.Balanced, walk.Classic},
			"With slipping, the walk's formula. Balanced counts a step's cost, and classic only the distance gained").
			As(setting.Live).When(slipping),
		setting.Float(&o.beta, "beta", 2, 0, 100, "With slipping, the walk's own pull toward the goal").
			Labelled("β, the pull").Curved().As(setting.Live).When(slipping),
		setting.Float(&o.actionBias, "action-bias", math.Log(12), 0, 30,
			"With slipping, the logarithm of the boost for the chosen direction").
			Slider(0, 8).As(setting.Live).When(slipping),
		setting.OneOf(&o.reward, "reward", []gridworld.Reward{gridworld.Cost, gridworld.Classic},
			"Minus each move's cost, or classically, minus that of the tile left").
			As(setting.Live),
		setting.Bool(&o.slips, "slips", false,
			"With slipping, show the playback as one run of the policy, slips and all").
			Labelled("Replay with slips").As(setting.Live).When(slipping),
		setting.Int(&c.Episodes, "episodes", 0, 1, 1e15,
			"Stop after this many episodes, or passes of value iteration. Auto trains until the values settle, "+
				"or without reviews, for ten episodes a tile").
			NoSlider().As(setting.Live),
		setting.Input(&o.load, "load", tableExt,
			"Play a saved table, on its own map and settings. With --episodes, train it further first").
			Labelled("Table").OutdatedBy(setting.NewMap, setting.Edit).Holding("the loaded table"),
		setting.Bool(&o.showValues, "heatmap", true, "Draw each tile's learned value").As(setting.Layer),
		setting.Bool(&o.showArrows, "arrows", true, "Draw the greedy policy").As(setting.Layer),
		setting.Bool(&o.showPaths, "paths", true, "Draw the learned path beside A*'s").As(setting.Layer),
	}
}

func optionsOf(s setup.Setup) *options {
	o := &options{}
	s.Bind(o.declare)
	return o
}
