// Package swarm is the Swarm mode: many agents, each with its own goal, that never share a tile.
package swarm

import (
	"io"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/maps/solution"
	"pathlab/sprites"
)

// MaxAgents is the size of the largest swarm.
const MaxAgents = solution.MaxAgents

// Kind registers the mode.
var Kind = &mode.Kind{
	Schema: &setup.Schema{
		Command:   "swarm",
		Atlas:     setup.Tiles,
		Declare:   func(c *setup.Common) setting.Set { return new(options).declare(c) },
		MapNamers: map[string]setup.MapNamer{"replay": mapOfPlan},
	},
	Summary: "Run many agents, at random or by a plan, or check another solver's plan",
	Examples: `pathlab swarm --agents 40 --beta 5 --gif swarm.gif
pathlab swarm --agents 1 --runs 10000 --exact
pathlab swarm --map maze --size 31x31 --agents 8 --arrival stay --trace moves.csv
pathlab swarm --map warehouse.map --scen warehouse.scen --agents 400 --json
pathlab swarm --agents 200 --coordinator lacam --refine 1 --solution plan.txt
pathlab swarm --replay plan.txt`,
	Tabs: []mode.Tab{{
		Title:  "Swarm",
		Icon:   sprites.IconSwarm,
		Help:   "Many agents that never share a tile",
		Preset: setting.Values{"beta": "6", "skip-blocked": "true"},
	}},
	NewRun:  start,
	Results: []mode.Result{result{}, plannedResult{}, replayResult{}},
	Exports: []mode.Export{
		mode.ExportOf("trace", ".csv", "Write every move as CSV: time,agent,x,y", exporter.writeTrace),
		mode.ExportOf("save-scen", ".scen", "Write the starts and goals as a Moving AI scenario",
			exporter.writeScenario).Offered("Starts and goals"),
		mode.ExportOf(
			"solution",
			".txt",
			"With lacam or --replay, write every step's tiles, as mapf-visualizer reads them",
			planExporter.writeSolution,
		).Offered(
			"Solution",
		),
	},
}

// exporter is what every kind of run can write.
type exporter interface {
	writeTrace(io.Writer) error
	writeScenario(io.Writer) error
}

// planExporter is a run that has a plan to write.
type planExporter interface{ writeSolution(io.Writer) error }

func start(request mode.Request) (mode.Run, error) {
	t := &task{watched: request.Watched}
	if request.File("replay") != nil {
		r := &replay{playback: playback{task: t}}
		return r, r.Update(request.Setup)
	}
	if _, err := t.update(request.Setup); err != nil {
		return nil, err
	}
	if t.coordinator == stochastic {
		r := &run{task: t}
		return r, r.begin()
	}
	if t.exact || t.runs > 1 {
		return nil, setting.Errorf("coordinator",
			"a plan has no randomness for --runs or --exact to measure; leave those out")
	}
	p := &planned{playback: playback{task: t}}
	return p, p.begin()
}
