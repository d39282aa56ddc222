// Package swarm is the Swarm mode: many agents, each with its own goal, that never share a tile.
package swarm

import (
	"errors"
	"io"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/sim/walk"
	"pathlab/sprites"
)

// MaxAgents is the size of the largest swarm.
const MaxAgents = 20_000

// Kind registers the mode.
func Kind() mode.Kind {
	return mode.Kind{
		Command: "swarm", Summary: "Run many agents, at random or by a plan", New: newMode,
		Examples: `pathlab swarm --agents 40 --beta 5 --gif swarm.gif
pathlab swarm --agents 1 --runs 10000 --exact
pathlab swarm --map maze --size 31x31 --agents 8 --arrival stay --trace moves.csv
pathlab swarm --map warehouse.map --scen warehouse.scen --agents 400 --json
pathlab swarm --agents 200 --coordinator lacam --refine 1 --solution plan.txt`,
		Tabs: []mode.Tab{{
			Title: "Swarm", Icon: sprites.IconSwarm, Help: "Many agents that never share a tile",
			Preset: setting.Values{"beta": "6"},
		}},
	}
}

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
	coordinator       coordinator
	refine, timeLimit float64

	agents    int
	scenario  setting.File
	placed    string
	bias      walk.Bias
	beta      float64
	oracle    oracleKind
	manners   walk.Manners
	maxEvents int
	runs      int
	exact     bool

	heatmap               heatmap
	showTrails, showGoals bool
}

type swarm struct {
	options
	settings setting.Set
}

func newMode() mode.Mode {
	m := &swarm{}
	walking, planning := func() bool { return m.coordinator == stochastic }, func() bool { return m.coordinator == lacam }
	m.settings = setting.Set{
		setting.OneOf(&m.coordinator, "coordinator", []coordinator{stochastic, lacam}, "Agents that walk at random, or every move planned in advance by LaCAM"),
		setting.Int(&m.agents, "agents", 12, 1, MaxAgents, "How many agents. One goes from --start to --goal; more get theirs from the seed, among the tiles connected to --start").Slider(1, 1000).Curved(),
		setting.Path(&m.scenario, "scen", ".scen", "Take starts and goals from the first rows of a Moving AI scenario").Labelled("Scenario").OutdatedBy("map"),
		setting.Text(&m.placed, "place", "", `Every agent's start and goal, in place of --agents, as "1,1:9,4 2,5:0,0"`).As(setting.Command).OutdatedBy("map", "agents", "scen"),
		setting.Float(&m.beta, "beta", 2, 0, 100, "The pull toward the goal. At 0 the walk is plainly random").Labelled("β, the pull").Curved().As(setting.Live).When(walking),
		setting.OneOf(&m.bias, "bias", []walk.Bias{walk.Balanced, walk.Classic}, "Balanced lets the terrain set the pace and counts a step's cost; classic is the original formula").As(setting.Live).When(walking),
		setting.OneOf(&m.oracle, "oracle", []oracleKind{terrainOracle, bfsOracle, astarOracle}, "Distances by terrain cost, by moves, or by cost from A* on demand").When(walking),
		setting.OneOf(&m.manners.Arrival, "arrival", []walk.Arrival{walk.Leave, walk.Stay}, "Whether an agent leaves the grid at its goal, or keeps the tile").When(walking),
		setting.Bool(&m.manners.MakeWay, "make-way", true, "Let a blocked agent ask a parked one to step aside").When(func() bool { return walking() && m.manners.Arrival == walk.Stay }),
		setting.Int(&m.maxEvents, "max-events", 100_000_000, 1, 1e15, "End a run as timeout after this many events").As(setting.Command),
		setting.Int(&m.runs, "runs", 1, 1, 10_000_000, "Repeat the task with fresh randomness, on all cores, for the mean time").As(setting.Command),
		setting.Bool(&m.exact, "exact", false, "Solve for one agent's expected time").As(setting.Command),
		setting.Float(&m.refine, "refine", 0, 0, 86_400, "With lacam, go on lowering the sum of costs for this many seconds").Slider(0, 10).When(planning),
		setting.Float(&m.timeLimit, "time-limit", 30, 0.001, 86_400, "With lacam, give up after this many seconds").Slider(1, 60).When(planning),
		setting.Bool(&m.showGoals, "goals", true, "Draw each agent's goal").As(setting.Layer),
		setting.Bool(&m.showTrails, "trails", true, "Draw fading trails").As(setting.Layer),
		setting.OneOf(&m.heatmap, "heatmap", []heatmap{noHeat, distanceHeat, timeHeat}, "Draw the selected agent's distance field, or the time spent on each tile").As(setting.Layer),
	}
	return m
}

func (m *swarm) Settings() setting.Set { return m.settings }
func (m *swarm) Atlas() mode.Atlas     { return mode.Tiles() }

func (m *swarm) Start(w *mode.World, watched bool) (mode.Run, error) {
	t, err := newTask(&m.options, w)
	if err != nil {
		return nil, err
	}
	if m.coordinator == stochastic {
		return newRun(t, watched)
	}
	if m.exact || m.runs > 1 {
		return nil, &setting.Error{Name: "coordinator", Err: errors.New("a plan has no randomness for --runs or --exact to measure; leave those out")}
	}
	return newPlanned(t, watched)
}

// exporter is what both kinds of run can write.
type exporter interface {
	writeTrace(io.Writer) error
	writeScenario(io.Writer) error
}

func (m *swarm) Exports() []mode.Export {
	return []mode.Export{
		mode.ExportOf("trace", ".csv", "Write every move as CSV: time,agent,x,y", exporter.writeTrace),
		mode.ExportOf("save-scen", ".scen", "Write the starts and goals as a Moving AI scenario", exporter.writeScenario).Offered("Starts and goals"),
		mode.ExportOf("solution", ".txt", "With lacam, write every step's tiles, as mapf-visualizer reads them", (*planned).writeSolution).Offered("Solution"),
	}
}
