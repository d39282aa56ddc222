package swarm

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// The streams of a seed. Run i of an ensemble takes firstRunStream + i.
const (
	taskStream = iota
	firstRunStream
)

type trip struct{ start, goal grid.Pos }

// task is who goes where. It outlives edits of the map and of the agents.
type task struct {
	*options
	world *mode.World
	graph *grid.Graph
	// wanted includes the trips that sit out because a wall was painted over one of their ends.
	wanted, trips []trip
	selected      int
}

func newTask(o *options, w *mode.World) (*task, error) {
	t := &task{options: o, world: w, graph: grid.NewGraph(w.Grid, w.Moves)}
	var err error
	switch {
	case o.placed != "":
		if t.wanted, err = parseTrips(o.placed, w.Grid); err != nil {
			err = &setting.Error{Name: "place", Err: err}
		}
	case o.scenario.Given():
		t.wanted, err = t.readTrips()
	case o.agents == 1:
		t.wanted = []trip{{w.Start, w.Goal}}
	default:
		t.wanted, err = t.drawTrips()
	}
	if t.trips = t.wanted; err == nil {
		o.agents = len(t.trips)
		err = t.checkDistinct(false)
	}
	return t, err
}

// ShowsEnds reports whether the one agent uses the world's own start and goal.
func (t *task) ShowsEnds() bool { return t.placed == "" && !t.scenario.Given() && len(t.wanted) == 1 }

func (t *task) drawTrips() ([]trip, error) {
	land, n := t.graph.Region(t.graph.Cell(t.world.Start)), t.agents
	if n > len(land) {
		return nil, &setting.Error{Name: "agents", Err: fmt.Errorf("%s do not fit on the %s connected tiles around the start; use fewer, or a larger map",
			mode.Plural(n, "agent"), mode.Count(len(land)))}
	}
	// Each agent draws its start and then its goal, so that adding agents keeps those already there.
	source, trips := rand.New(random.New(uint64(t.world.Seed), taskStream)), make([]trip, n)
	starts, goals := land, slices.Clone(land)
	for i := range trips {
		for _, tiles := range [][]grid.Cell{starts, goals} {
			j := i + source.IntN(len(land)-i)
			tiles[i], tiles[j] = tiles[j], tiles[i]
		}
		if last := len(land) - 1; starts[i] == goals[i] {
			goals[i], goals[last] = goals[last], goals[i]
		}
		trips[i] = trip{t.graph.Pos(starts[i]), t.graph.Pos(goals[i])}
	}
	return trips, nil
}

func (t *task) readTrips() ([]trip, error) {
	queries, err := mode.ReadScenario(t.scenario, t.world.Grid)
	if err != nil {
		return nil, err
	}
	if len(queries) < t.agents {
		return nil, &setting.Error{Name: "agents", Err: fmt.Errorf("%s has only %s, not %d", t.scenario.Base(), mode.Plural(len(queries), "row"), t.agents)}
	}
	trips := make([]trip, t.agents)
	for i := range trips {
		trips[i] = trip{queries[i].Start, queries[i].Goal}
	}
	return trips, nil
}

func parseTrips(text string, g *grid.Grid) ([]trip, error) {
	var trips []trip
	for field := range strings.FieldsSeq(text) {
		from, to, _ := strings.Cut(field, ":")
		start, startErr := setting.ParsePair(from)
		goal, goalErr := setting.ParsePair(to)
		if startErr != nil || goalErr != nil {
			return nil, fmt.Errorf("write each agent as X,Y:X,Y, not %.40q", field)
		}
		if err := errors.Join(g.CheckEnd(start), g.CheckEnd(goal)); err != nil {
			return nil, err
		}
		if trips = append(trips, trip{start, goal}); len(trips) > MaxAgents {
			return nil, fmt.Errorf("the limit is %s", mode.Plural(MaxAgents, "agent"))
		}
	}
	return trips, nil
}

// checkDistinct refuses two agents with one start, or with one goal if they stay there.
func (t *task) checkDistinct(goals bool) error {
	first := make(map[grid.Pos]int, len(t.trips))
	for i, trip := range t.trips {
		end, clash := trip.start, "both start on %v; give each its own start"
		if goals {
			end, clash = trip.goal, "cannot both stay on %v; give each its own goal"
		}
		if other, taken := first[end]; taken {
			return fmt.Errorf("agents %d and %d "+clash, other, i, end)
		}
		first[end] = i
	}
	return nil
}

// ends returns an agent's start and goal as cells.
func (t *task) ends(agent int) (start, goal grid.Cell) {
	return t.graph.Cell(t.trips[agent].start), t.graph.Cell(t.trips[agent].goal)
}
