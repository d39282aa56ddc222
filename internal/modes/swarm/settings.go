package swarm

import (
	"slices"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/sim/walk"
)

type oracleKind string

const (
	terrainOracle oracleKind = "terrain"
	bfsOracle     oracleKind = "bfs"
	astarOracle   oracleKind = "astar"
)

type coordinator string

const (
	stochastic coordinator = "stochastic"
	lacam      coordinator = "lacam"
)

type heatmap string

const (
	noHeat       heatmap = "off"
	distanceHeat heatmap = "distance"
	timeHeat     heatmap = "time"
)

type options struct {
	coordinator coordinator
	agents      int
	scenario    *setting.File
	placed      []setting.Trip
	colourList  string
	skipBlocked bool
	replayed    *setting.File

	bias      walk.Bias
	beta      float64
	oracle    oracleKind
	config    walk.SwarmConfig
	maxEvents int
	runs      int
	exact     bool

	refine, timeLimit float64

	heatmap               heatmap
	showTrails, showGoals bool
}

func (o *options) declare(common *setup.Common) setting.Set {
	ownRun := setting.Needs("a run without --replay", func() bool { return o.replayed == nil })
	common.Settings.Find("start").When(ownRun, setting.Needs("a run without --scen or --place", o.drawsTrips))
	common.Settings.Find("goal").When(ownRun, setting.Needs("--agents 1, without --scen or --place", o.usesEnds))
	common.Settings.Find("moves").When(ownRun)
	common.Settings.Find(
		"seed",
	).When(
		ownRun,
	).OrWhen(
		func() bool { return common.Settings.Find("map-seed").Lacks() == "" },
	)
	walking := setting.Needs("--coordinator stochastic", o.walks)
	planning := setting.Needs("--coordinator lacam", func() bool { return o.coordinator == lacam })
	return slices.Concat(
		o.taskSettings(ownRun),
		o.walkSettings().When(ownRun, walking),
		o.planSettings().When(ownRun, planning),
		o.layerSettings(),
	)
}

// walks reports whether the agents move at random, and not by a plan.
func (o *options) walks() bool { return o.coordinator == stochastic && o.replayed == nil }

// drawsTrips reports whether the seed chooses the agents' starts and goals.
func (o *options) drawsTrips() bool { return o.placed == nil && o.scenario == nil && o.replayed == nil }

// usesEnds reports whether there is one agent, which goes from the setup's start to its goal.
func (o *options) usesEnds() bool { return o.drawsTrips() && o.agents == 1 }

func (o *options) taskSettings(ownRun setting.Condition) setting.Set {
	isPlaced := func() bool { return o.placed != nil }
	newAgents := []string{setting.NewMap, "agents", "scen", "replay"}
	return setting.Set{
		setting.OneOf(&o.coordinator, "coordinator", []coordinator{stochastic, lacam},
			"Agents that walk at random, or every move planned in advance by LaCAM").
			Titled(map[string]string{"lacam": "LaCAM"}).When(ownRun),
		setting.Int(&o.agents, "agents", 12, 1, MaxAgents,
			"How many agents. One goes from --start to --goal; more get theirs from the seed, "+
				"among the tiles connected to --start").
			Slider(1, 1000).Curved().When(ownRun, setting.Unless("--place", isPlaced)),
		setting.Input(
			&o.scenario,
			setup.ScenarioInput,
			".scen",
			"Take starts and goals from the first rows of a Moving AI scenario. "+
				"Without --map, its map is read from beside it").
			Labelled("Scenario").OutdatedBy(setting.NewMap).When(setting.Unless("--place", isPlaced)),
		setting.Trips(&o.placed, &o.agents, "place", MaxAgents,
			`Every agent's start and goal, in place of --agents, as "1,1:9,4 2,5:0,0"`).
			As(setting.NoControl).OutdatedBy(newAgents...).Holding("the agents that you placed"),
		setting.Text(
			&o.colourList,
			"colours",
			"",
			`Each placed agent's colour, by its number in the palette, as "0 2 3". By default they go in turn`).
			As(
				setting.NoControl,
			).OutdatedBy(append(newAgents, "place")...).When(ownRun, setting.Needs("--place", isPlaced)),
		setting.Bool(&o.skipBlocked, "skip-blocked", false,
			"Leave out a placed agent whose start or goal is a wall, instead of refusing to run").
			As(setting.NoControl).When(ownRun, setting.Needs("--place", isPlaced)),
		setting.Input(&o.replayed, "replay", ".txt",
			"Check and play a plan from a solver such as LaCAM, EECBS or MAPF-LNS2. With --scen, check its ends too").
			OutdatedBy(setting.NewMap),
	}
}

func (o *options) walkSettings() setting.Set {
	return setting.Set{
		setting.Float(&o.beta, "beta", 2, 0, 100, "The pull toward the goal. At 0 the walk is plainly random").
			Labelled("β, the pull").Curved().As(setting.Live),
		setting.OneOf(&o.bias, "bias", []walk.Bias{walk.Balanced, walk.Classic},
			"Balanced lets the terrain set the pace and counts a step's cost; classic is the original formula").
			As(setting.Live),
		setting.OneOf(&o.oracle, "oracle", []oracleKind{terrainOracle, bfsOracle, astarOracle},
			"Distances by terrain cost, by moves, or by cost from A* on demand").
			Titled(map[string]string{"bfs": "BFS", "astar": "A*"}),
		setting.OneOf(&o.config.Arrival, "arrival", []walk.Arrival{walk.Leave, walk.Stay},
			"Whether an agent leaves the grid at its goal, or keeps the tile"),
		setting.Bool(&o.config.MakeWay, "make-way", true, "Let a blocked agent ask a parked one to step aside").
			When(setting.Needs("--arrival stay", func() bool { return o.config.Arrival == walk.Stay })),
		setting.Int(&o.maxEvents, "max-events", 100_000_000, 1, 1e15, "End a run as timeout after this many events").
			As(setting.NoControl),
		setting.Int(&o.runs, "runs", 1, 1, 10_000_000,
			"Repeat the task with fresh randomness, on all cores, for the mean time").
			As(setting.NoControl),
		setting.Bool(&o.exact, "exact", false, "Solve for one agent's expected time").
			As(setting.NoControl),
	}
}

func (o *options) planSettings() setting.Set {
	return setting.Set{
		setting.Float(&o.refine, "refine", 0, 0, 86_400,
			"With lacam, go on lowering the sum of costs for this many seconds").
			Slider(0, 10),
		setting.Float(&o.timeLimit, "time-limit", 30, 0.001, 86_400, "With lacam, give up after this many seconds").
			Slider(1, 60),
	}
}

func (o *options) layerSettings() setting.Set {
	return setting.Set{
		setting.Bool(&o.showGoals, "goals", true, "Draw each agent's goal").As(setting.Layer),
		setting.Bool(&o.showTrails, "trails", true, "Draw fading trails").As(setting.Layer),
		setting.OneOf(&o.heatmap, "heatmap", []heatmap{noHeat, distanceHeat, timeHeat},
			"Draw the selected agent's distance field, or the time spent on each tile").
			As(setting.Layer),
	}
}
