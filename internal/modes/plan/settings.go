package plan

import (
	"pathlab/internal/modes/beside"
	"pathlab/internal/modes/plan/sandbox"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/planners"
	"pathlab/sim/grid"
)

type options struct {
	planner   *planner
	heuristic planners.Heuristic
	weight    float64
	compare   bool
	beside    []setting.Values
	scenario  *setting.File
	program   *setting.File
	limits    sandbox.Limits
	printed   *planner

	showSearch, showPath, showHeatmap bool
}

func optionsOf(s setup.Setup) *options {
	o := &options{}
	s.Bind(o.declare)
	return o
}

var heuristics = []planners.Heuristic{
	planners.Safe, planners.Manhattan, planners.Euclidean, planners.Octile, planners.Squared,
}

func (o *options) declare(common *setup.Common) setting.Set {
	guided := setting.Needs("--planner astar or --compare", func() bool {
		return o.planner == astar && o.program == nil || (o.compare || o.beside != nil) && o.scenario == nil
	})
	ownProgram := setting.Needs("--program", func() bool { return o.program != nil })
	oneQuery := setting.Needs("a run without --scen", func() bool { return o.scenario == nil })
	common.SeedOnlyMakesMaps()
	for _, name := range []string{"start", "goal"} {
		common.Settings.Find(name).When(oneQuery)
	}
	common.Settings.Find("moves").When(setting.Needs("a run without --scen, which takes eight", func() bool {
		return o.scenario == nil || common.Moves == grid.Eight
	}))

	planner := setting.OneOf(&o.planner, "planner", allPlanners, "How to search: "+describePlanners()).
		Titled(plannerTitles()).When(setting.Unless("--program", ownProgram.Holds))
	return setting.Set{
		planner,
		beside.Declare(&o.beside, planner, "weight=3").When(oneQuery),
		setting.OneOf(&o.heuristic, "heuristic", heuristics,
			"A*'s estimate of the cost to go. Only safe never overestimates on any map").
			When(guided),
		setting.Float(&o.weight, "weight", 1, 0, 1000,
			"Scales A*'s heuristic. Above 1 the search is quicker, and its path may cost more").
			Slider(0, 5).When(guided),
		setting.Bool(&o.compare, "compare", false, "Run every planner on the same problem, and show a table").
			Labelled("Compare planners").When(oneQuery),
		setting.Input(&o.scenario, "scen", ".scen",
			"Answer every query of a Moving AI scenario, with eight moves, and check the lengths").
			Labelled("Scenario").OutdatedBy(setting.NewMap),
		setting.Input(&o.program, "program", programExt,
			"Your own planner in Prolog, in place of --planner. Give several, or a .zip of them, to race them").
			Several().Watched().OutdatedBy("planner"),
		setting.Float(&o.limits.Seconds, "time-limit", 10, 0.01, 86_400,
			"The seconds that your program may take for one query").
			Slider(1, 60).When(ownProgram),
		setting.Int(&o.limits.Megabytes, "memory-limit", 1024, 64, 1<<20, "The megabytes that your program may take").
			As(setting.NoControl).When(ownProgram),
		setting.OneOf(&o.printed, "print-program", printablePlanners(),
			"Print a built-in Prolog planner, as a start for your own").
			As(setting.Output),
		setting.Bool(&o.showSearch, "search", true, "Draw the frontier and the visited tiles").
			As(setting.Layer).When(oneQuery),
		setting.Bool(&o.showPath, "path", true, "Draw the path").
			As(setting.Layer).When(oneQuery),
		setting.Bool(&o.showHeatmap, "heatmap", false, "Draw each tile's least cost to the goal").
			As(setting.Layer).When(oneQuery),
	}
}
