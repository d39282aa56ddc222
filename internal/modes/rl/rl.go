// Package rl is the two Q-learning modes: RL Agent, and RL Stochastic, in which actions slip.
package rl

import (
	"fmt"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/sprites"
)

// Kind registers the mode.
var Kind = &mode.Kind{
	Schema: &setup.Schema{
		Command: "learn",
		Atlas:   setup.Tiles,
		Declare: func(c *setup.Common) setting.Set { return new(options).declare(c) },
		Saved:   savedSetup,
	},
	Summary: "Learn a path by Q-learning, and compare it with the best",
	Examples: `pathlab learn --map maze --gif learning.gif
pathlab learn --gamma 0.95 --history curve.csv
pathlab learn --map cliff --reviews=false --starts start --beside sarsa --png cliff.png
pathlab learn --stochastic --size 32x32 --json
pathlab learn --size 256x256 --method sweeping --save big.qtable`,
	Tabs: []mode.Tab{
		{
			Title: "RL Agent",
			Icon:  sprites.IconTable,
			Help:  "Q-learning, where every action succeeds",
			Fixed: setting.Values{"stochastic": "false"},
			// As in a textbook: episodes from the start, and nothing else.
			Preset: setting.Values{"reviews": "false", "starts": "start", "initial-value": "0"},
		},
		{
			Title: "RL Stochastic",
			Icon:  sprites.IconDice,
			Help:  "Q-learning, where actions slip",
			Fixed: setting.Values{"stochastic": "true"},
		},
	},
	NewRun:  start,
	Results: []mode.Result{result{}, raceResult{}},
	Exports: []mode.Export{
		mode.ExportOf("save", tableExt, "Keep the table", (*run).writeTable).Offered("Q-table"),
		mode.ExportOf("history", ".csv", "Write the learning curve as CSV", (*run).writeHistory).
			Offered("Learning curve"),
	},
}

func start(request mode.Request) (mode.Run, error) {
	if optionsOf(request.Setup).beside != nil {
		return startRace(request)
	}
	return startRun(request, &pace{})
}

// startRun begins a run that trains at the same pace as the others that have been given it.
func startRun(request mode.Request, shared *pace) (*run, error) {
	r := &run{setup: request.Setup, watched: request.Watched, pace: shared}
	r.setup.Bind(r.declare)
	if r.config.Noisy && r.config.Method.Remembers() {
		return nil, setting.Errorf("method",
			"%v remembers one outcome for each action, so it cannot learn slips; use --method q", r.config.Method)
	}
	tiles := r.setup.Tiles
	what := fmt.Sprintf("learning a %v map with %d moves", tiles.Size, r.setup.Moves)
	pairs := int64(tiles.Cells()) * int64(r.setup.Moves)
	if err := job.CheckMemory(pairs*gridworld.BytesPerPair, what, "use a smaller map"); err != nil {
		return nil, err
	}
	shared.runs = append(shared.runs, r)
	r.begin()
	var err error
	r.table, err = learn.NewTable(r.graph.Cells(), int(r.graph.Moves()), r.initialValue)
	if err != nil || r.load == nil {
		return r, err
	}
	r.loaded = true
	return r, r.load.Blame(r.readTable(r.load.Data))
}
