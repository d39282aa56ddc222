package swarm

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// The streams of a seed. Run i of an ensemble takes firstRunStream + i.
const (
	taskStream = iota
	firstRunStream
)

type trip = setting.Trip

// task is who goes where, and what every kind of run shows of it.
type task struct {
	options
	setup   setup.Setup
	watched bool
	graph   *grid.Graph
	// wanted includes the trips that are left out because one of their ends is a wall.
	wanted, trips []trip
	// Each of those trips has a colour, which is a number for [sprites.Series].
	wantedColours, colours []int

	selected int
	toSelect int // an agent that is about to be added, or 0
	crowd    *crowd
	focus    focusField
	dwell    dwell
}

// update takes a setup, and reports whether its map or its agents differ from the last one's.
func (t *task) update(next setup.Setup) (changed bool, err error) {
	before := t.setup
	t.setup = next
	next.Bind(t.declare)
	samePlacing := next.Value("place") == before.Value("place") && next.Value("colours") == before.Value("colours")
	if next.SameTask(before) && samePlacing {
		return false, nil
	}
	if next.Tiles != before.Tiles {
		t.graph, _, _ = next.Graph(nil)
	}
	t.wanted, err = t.wantedTrips()
	if err != nil {
		return true, err
	}
	t.wantedColours, err = t.readColours()
	if err != nil {
		return true, err
	}
	if err := t.keepPossibleTrips(); err != nil {
		return true, err
	}
	t.selected = min(cmp.Or(t.toSelect, t.selected), len(t.trips)-1)
	t.toSelect = 0
	return true, t.checkDistinct(startOf, "both start on %v; give each its own start")
}

func (t *task) wantedTrips() ([]trip, error) {
	switch {
	case t.placed != nil:
		return t.placed, nil
	case t.scenario != nil:
		return t.readTrips()
	case t.agents == 1:
		return []trip{{Start: t.setup.Start, Goal: t.setup.Goal}}, nil
	}
	return t.drawTrips()
}

func (t *task) keepPossibleTrips() error {
	tiles := t.setup.Tiles
	t.trips = nil
	t.colours = nil
	for i, one := range t.wanted {
		err := cmp.Or(tiles.CheckEnd(one.Start), tiles.CheckEnd(one.Goal))
		onMap := tiles.Contains(one.Start) && tiles.Contains(one.Goal)
		if err == nil {
			t.trips = append(t.trips, one)
			t.colours = append(t.colours, t.wantedColours[i])
		} else if !t.skipBlocked || !onMap {
			return &setting.Error{Name: "place", Err: err}
		}
	}
	if len(t.trips) == 0 {
		return errors.New("every agent's start or goal is under a wall")
	}
	return nil
}

func (t *task) source(stream int) *random.Source {
	return random.New(uint64(t.setup.Seed), uint64(stream))
}

// drawTrips shuffles the tiles around the start twice, once for starts and once for goals, as far as it needs.
// Each agent draws its start and then its goal, so that adding agents keeps those already there.
func (t *task) drawTrips() ([]trip, error) {
	starts := t.graph.Region(t.graph.Cell(t.setup.Start))
	if t.agents > len(starts) {
		return nil, setting.Errorf("agents",
			"%s do not fit on the %s connected tiles around the start; use fewer, or a larger map",
			spell.Plural(t.agents, "agent"), spell.Count(len(starts)))
	}
	goals := slices.Clone(starts)
	source := rand.New(t.source(taskStream))
	trips := make([]trip, t.agents)
	for i := range trips {
		for _, tiles := range [][]grid.Cell{starts, goals} {
			j := i + source.IntN(len(tiles)-i)
			tiles[i], tiles[j] = tiles[j], tiles[i]
		}
		if starts[i] == goals[i] {
			last := len(goals) - 1
			goals[i], goals[last] = goals[last], goals[i]
		}
		trips[i] = trip{Start: t.graph.Pos(starts[i]), Goal: t.graph.Pos(goals[i])}
	}
	return trips, nil
}

func (t *task) readTrips() ([]trip, error) {
	scenario, err := t.readScenario()
	if err != nil {
		return nil, err
	}
	if rows := len(scenario.Queries); rows < t.agents {
		return nil, t.tooFewRows(rows)
	}
	queries, err := scenario.First(t.agents, t.setup.Tiles)
	return tripsOf(queries), t.scenario.Blame(err)
}

// readScenario does not look for blocked ends, since those matter only in the rows that are used.
func (t *task) readScenario() (maps.Scenario, error) {
	scenario, err := maps.ParseScenario(t.scenario.Data)
	if err == nil {
		err = scenario.CheckSize(t.setup.Tiles.Size)
	}
	return scenario, t.scenario.Blame(err)
}

func (t *task) tooFewRows(rows int) error {
	hasOnly := t.scenario.Name() + " has only " + spell.Plural(rows, "row")
	return &mode.Misfit{
		Err: setting.Errorf("agents", "%s, not %d", hasOnly, t.agents),
		Fit: mode.Action{
			Label:  "Use " + spell.Plural(rows, "agent"),
			Help:   "Agents is set to " + spell.Count(rows) + ", since " + hasOnly + ".",
			Values: setting.Values{"agents": strconv.Itoa(rows)},
		},
	}
}

func tripsOf(queries []maps.Query) []trip {
	trips := make([]trip, len(queries))
	for i, q := range queries {
		trips[i] = trip{Start: q.Start, Goal: q.Goal}
	}
	return trips
}

// end picks a trip's start or its goal.
type end func(*trip) *grid.Pos

func startOf(t *trip) *grid.Pos { return &t.Start }
func goalOf(t *trip) *grid.Pos  { return &t.Goal }

func (t *task) checkDistinct(end end, clash string) error {
	owners := make(map[grid.Pos]int, len(t.trips))
	for agent := range t.trips {
		at := *end(&t.trips[agent])
		if other, taken := owners[at]; taken {
			return fmt.Errorf("agents %d and %d "+clash, other, agent, at)
		}
		owners[at] = agent
	}
	return nil
}

// checkDistinctGoals is for agents that stay at their goals.
func (t *task) checkDistinctGoals() error {
	return t.checkDistinct(goalOf, "cannot both stay on %v; give each its own goal")
}

// ends returns an agent's start and goal as cells.
func (t *task) ends(agent int) (start, goal grid.Cell) {
	return t.graph.Cell(t.trips[agent].Start), t.graph.Cell(t.trips[agent].Goal)
}

// reportBlocked adds a figure for the agents that are left out.
func (t *task) reportBlocked(report *view.Report) {
	if blocked := len(t.wanted) - len(t.trips); blocked > 0 {
		report.Add("Left out, under a wall", spell.Count(blocked))
	}
}
