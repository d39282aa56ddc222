// Package rl is the two Q-learning modes: RL Agent, and RL Stochastic, in which actions slip.
package rl

import (
	"errors"
	"fmt"
	"math"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/sprites"
)

// Kind registers the mode.
func Kind() mode.Kind {
	return mode.Kind{
		Command: "learn", Summary: "Learn a path by Q-learning, and compare it with the best", New: newMode,
		Examples: `pathlab learn --map maze --gif learning.gif
pathlab learn --gamma 0.95 --history curve.csv
pathlab learn --stochastic --size 32x32 --json
pathlab learn --size 256x256 --method sweeping --save big.qtable`,
		Tabs: []mode.Tab{
			{Title: "RL Agent", Icon: sprites.IconTable, Help: "Q-learning, where every action succeeds", Fixed: setting.Values{"stochastic": "false"}},
			{Title: "RL Stochastic", Icon: sprites.IconDice, Help: "Q-learning, where actions slip", Fixed: setting.Values{"stochastic": "true"}},
		},
	}
}

// dynamics are the settings that make the environment.
type dynamics struct {
	reward           gridworld.Reward
	beta, actionBias float64
}

type options struct {
	config learn.Config
	dynamics
	load  setting.File
	slips bool

	showValues, showArrows, showPaths bool
}

type learner struct {
	options
	settings setting.Set
}

func newMode() mode.Mode {
	m := &learner{}
	c := &m.config
	slipping := func() bool { return c.Noisy }
	m.settings = setting.Set{
		setting.Bool(&c.Noisy, "stochastic", false, "Make each action one step of the random walk, with the chosen direction boosted"),
		setting.OneOf(&c.Method, "method", []learn.Method{learn.QLearning, learn.Sweeping}, "Plain Q-learning, or prioritised sweeping on a model that it learns").When(func() bool { return !c.Noisy }),
		setting.Float(&c.Alpha, "alpha", 0, 0.001, 1, "The learning rate. Auto is 1, or with slipping, halved each time the values stop drifting").Labelled("α, learning rate").As(setting.Live),
		setting.Float(&c.Gamma, "gamma", 1, 0, 1, "The discount. Below 1, the best policy is often not the cheapest path").Labelled("γ, discount").Slider(0.5, 1).As(setting.Live),
		setting.Float(&c.Epsilon, "epsilon", 0.2, 0, 1, "The share of an episode's actions that are random").Labelled("ε, exploration").As(setting.Live),
		setting.Float(&m.beta, "beta", 2, 0, 100, "With slipping, the walk's own pull toward the goal").Labelled("β, the pull").Curved().As(setting.Live).When(slipping),
		setting.Float(&m.actionBias, "action-bias", math.Log(12), 0, 30, "With slipping, the logarithm of the boost for the chosen direction").Slider(0, 8).As(setting.Live).When(slipping),
		setting.OneOf(&m.reward, "reward", []gridworld.Reward{gridworld.Cost, gridworld.Classic}, "Minus each move's cost, or classically, minus that of the tile left").As(setting.Live),
		setting.Bool(&m.slips, "slips", false, "With slipping, show the playback as one run of the policy, slips and all").Labelled("Replay with slips").As(setting.Live).When(slipping),
		setting.Int(&c.Episodes, "episodes", 0, 1, 1e15, "Stop after this many episodes. Auto trains until the values settle").Slider(0, 0).As(setting.Live),
		setting.Path(&m.load, "load", tableExt, "Play a saved table. With --episodes, train it further first").Labelled("Table").OutdatedBy("map"),
		setting.Bool(&m.showValues, "heatmap", true, "Draw each tile's learned value").As(setting.Layer),
		setting.Bool(&m.showArrows, "arrows", true, "Draw the greedy policy").As(setting.Layer),
		setting.Bool(&m.showPaths, "paths", true, "Draw the learned path beside A*'s").As(setting.Layer),
	}
	return m
}

func (m *learner) Settings() setting.Set { return m.settings }
func (m *learner) Atlas() mode.Atlas     { return mode.Tiles() }

func (m *learner) Start(w *mode.World, watched bool) (mode.Run, error) {
	if m.config.Noisy && m.config.Method == learn.Sweeping {
		return nil, &setting.Error{Name: "method", Err: errors.New("sweeping remembers one outcome for each action, so it cannot learn slips; use q")}
	}
	what := fmt.Sprintf("learning a %v map with %d moves", w.Grid.Size, w.Moves)
	if err := mode.CheckMemory(int64(w.Grid.Cells())*int64(w.Moves)*gridworld.BytesPerPair, what, "use a smaller map"); err != nil {
		return nil, err
	}
	return newRun(&m.options, w, watched)
}

func (m *learner) Exports() []mode.Export {
	return []mode.Export{
		mode.ExportOf("save", tableExt, "Keep the table", (*run).writeTable).Offered("Q-table"),
		mode.ExportOf("history", ".csv", "Write the learning curve as CSV", (*run).writeHistory).Offered("Learning curve"),
	}
}
