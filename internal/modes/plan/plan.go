// Package plan is the Single mode: one planner finds a path, and one agent walks it.
package plan

import (
	"pathlab/internal/mode"
	"pathlab/internal/modes/plan/sandbox"
	"pathlab/internal/setting"
	"pathlab/planners"
	"pathlab/sprites"
)

// Kind registers the mode.
func Kind() mode.Kind {
	return mode.Kind{
		Command: "plan", Summary: "Find a path for one agent", New: newMode,
		Examples: `pathlab plan --map maze --size 63x63 --planner bfs --gif maze.gif
pathlab plan --map floor.png --cell 4 --start 10,70 --goal 190,70 --json
pathlab plan --heuristic squared --compare
pathlab plan --map arena.map --scen arena.map.scen --planner jps
pathlab plan --print-program bfs > mine.pl
pathlab plan --program mine.pl --compare`,
		Tabs: []mode.Tab{{
			Title: "Single", Icon: sprites.IconRoute, Help: "One agent, and the planners that find its path",
			Preset: setting.Values{"compare": "true"},
		}},
	}
}

type options struct {
	planner   *planner
	heuristic planners.Heuristic
	weight    float64
	compare   bool
	scenario  setting.File
	program   setting.File
	limits    sandbox.Limits
	printed   *planner

	showSearch, showPath, showHeatmap bool
}

type single struct {
	options
	settings setting.Set
}

func newMode() mode.Mode {
	m := &single{}
	guided := func() bool { return m.planner == astar && !m.program.Given() }
	sources := []*planner{{name: "none"}}
	for _, p := range allPlanners {
		if p.program != "" {
			sources = append(sources, p)
		}
	}
	heuristics := []planners.Heuristic{planners.Safe, planners.Manhattan, planners.Euclidean, planners.Octile, planners.Squared}
	m.settings = setting.Set{
		setting.OneOf(&m.planner, "planner", allPlanners, "How to search: "+describePlanners()),
		setting.OneOf(&m.heuristic, "heuristic", heuristics, "A*'s estimate of the cost to go. Only safe never overestimates on any map").When(guided),
		setting.Float(&m.weight, "weight", 1, 0, 1000, "Scales A*'s heuristic. Above 1 the search is quicker, and its path may cost more").Slider(0, 5).When(guided),
		setting.Bool(&m.compare, "compare", false, "Run every planner on the same problem, and show a table").Labelled("Compare planners"),
		setting.Path(&m.scenario, "scen", ".scen", "Answer every query of a Moving AI scenario, with eight moves, and check the lengths").Labelled("Scenario").OutdatedBy("map"),
		setting.Path(&m.program, "program", ".pl", "Your own planner in Prolog, in place of --planner").OutdatedBy("planner"),
		setting.Float(&m.limits.Seconds, "time-limit", 10, 0.01, 86_400, "The seconds that your program may take for one query").Slider(1, 60).When(func() bool { return m.program.Given() }),
		setting.Int(&m.limits.Megabytes, "memory-limit", 1024, 64, 1<<20, "The megabytes that your program may take").As(setting.Command),
		setting.OneOf(&m.printed, "print-program", sources, "Print a built-in Prolog planner, as a start for your own").As(setting.Output),
		setting.Bool(&m.showSearch, "search", true, "Draw the frontier and the visited tiles").As(setting.Layer),
		setting.Bool(&m.showPath, "path", true, "Draw the path").As(setting.Layer),
		setting.Bool(&m.showHeatmap, "heatmap", false, "Draw each tile's least cost to the goal").As(setting.Layer),
	}
	return m
}

func (m *single) Settings() setting.Set { return m.settings }
func (m *single) Atlas() mode.Atlas     { return mode.Tiles() }

func (m *single) Start(w *mode.World, watched bool) (mode.Run, error) {
	chosen, err := m.chosen()
	if err != nil {
		return nil, err
	} else if m.scenario.Given() {
		return newBatch(&m.options, chosen, w)
	}
	r := newRun(&m.options, chosen, w, watched)
	return r, chosen.check(r.graph)
}

func (m *single) Printout() string { return string(m.printed.program) }
