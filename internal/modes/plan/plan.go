// Package plan is the Single mode: one planner finds a path, and one agent walks it.
package plan

import (
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/sprites"
)

// Kind registers the mode.
var Kind = &mode.Kind{
	Schema: &setup.Schema{
		Command: "plan",
		Atlas:   setup.Tiles,
		Declare: func(c *setup.Common) setting.Set { return new(options).declare(c) },
	},
	Summary: "Find a path for one agent",
	Examples: `pathlab plan --map maze --size 63x63 --planner bfs --gif maze.gif
pathlab plan --map floor.png --cell 4 --start 10,70 --goal 190,70 --json
pathlab plan --heuristic squared --compare
pathlab plan --beside dijkstra,bfs,heuristic=squared --png race.png
pathlab plan --map arena.map --scen arena.map.scen --planner jps
pathlab plan --print-program bfs > mine.pl
pathlab plan --program mine.pl --compare`,
	Tabs: []mode.Tab{{
		Title:  "Single",
		Icon:   sprites.IconRoute,
		Help:   "One agent, and the planners that find its path",
		Preset: setting.Values{"compare": "true"},
	}},
	NewRun:   start,
	Results:  []mode.Result{result{}, batchResult{}},
	Printout: func(s setup.Setup) string { return string(optionsOf(s).printed.program) },
}

func start(request mode.Request) (mode.Run, error) {
	o := optionsOf(request.Setup)
	programs, err := o.programs()
	switch {
	case err != nil:
		return nil, err
	case len(programs) > 1 || len(o.beside) > 0 && o.scenario == nil:
		return startRace(request)
	case o.scenario == nil:
		return startRun(request)
	}
	chosen, err := o.chosen()
	if err != nil {
		return nil, err
	}
	b := &batch{planner: chosen, searchers: searchers{}}
	return b, b.Update(request.Setup)
}

func startRun(request mode.Request) (*run, error) {
	chosen, err := optionsOf(request.Setup).chosen()
	if err != nil {
		return nil, err
	}
	r := &run{planner: chosen, searchers: searchers{}, watched: request.Watched}
	return r, r.Update(request.Setup)
}
