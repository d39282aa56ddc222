package swarm

import (
	"errors"
	"fmt"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/spell"
	"pathlab/maps"
	"pathlab/maps/solution"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// replay checks a plan from a file, and plays it.
type replay struct {
	playback
	job *job.Job
	// expected is where the agents should start and end, or nil if the setup does not say.
	expected []trip

	checked    bool
	conflicts  solution.Conflicts
	marks      mode.Marks
	lowerBound *int // nil until it is known, and where some agent has no path
}

func mapOfPlan(data []byte) string {
	header, _ := solution.ReadHeader(data) // the run reports any error
	return header.Map
}

// Update checks the plan again if the map has changed. It does not read the file again, and the clock stays.
func (r *replay) Update(next setup.Setup) (err error) {
	before := r.setup
	r.setup = next
	next.Bind(r.declare)
	r.oracle = bfsOracle // a plan's distances count moves
	if next.Tiles == before.Tiles && next.Value("place") == before.Value("place") {
		return nil
	}
	if _, err := solution.ReadHeader(r.replayed.Data); err != nil {
		return r.replayed.Blame(err)
	}
	r.expected, err = r.expectedTrips()
	if err != nil {
		return err
	}
	r.graph = grid.NewGraph(next.Tiles, grid.Four)
	r.lowerBound = nil
	r.job.Stop()
	r.job = job.New(r.examine)
	return nil
}

// expectedTrips may have more than the plan has agents. A blocked end is no error here, but a conflict.
func (r *replay) expectedTrips() ([]trip, error) {
	if r.placed != nil || r.scenario == nil {
		return r.placed, nil
	}
	scenario, err := r.readScenario()
	return tripsOf(scenario.Queries), err
}

func (r *replay) examine(yield work.Yield) error {
	plan := r.plan
	if !r.hasPlan() {
		var err error
		plan, err = solution.Read(r.replayed.Data, yield)
		if err != nil {
			return r.replayed.Blame(err)
		}
	}
	ends, err := r.endsFor(plan)
	if err != nil {
		return err
	}
	r.takeAgents(plan, ends)
	conflicts, err := plan.Check(r.setup.Tiles, ends, yield)
	if err != nil {
		return err
	}
	r.setConflicts(conflicts)
	return r.measureLowerBound(ends, yield)
}

// endsFor returns where each agent should start and end. If the setup does not say, the plan's own ends stand.
func (r *replay) endsFor(plan solution.Plan) ([]solution.Trip, error) {
	has := fmt.Sprintf("%s has %s", r.replayed.Name(), spell.Plural(plan.Agents(), "agent"))
	switch {
	case r.placed != nil && len(r.placed) != plan.Agents():
		return nil, setting.Errorf("place", "%s, not %d", has, len(r.placed))
	case r.expected != nil && len(r.expected) < plan.Agents():
		return nil, fmt.Errorf("%s, and %s only %s", has, r.scenario.Name(), spell.Plural(len(r.expected), "row"))
	}
	ends := make([]solution.Trip, plan.Agents())
	for agent := range ends {
		ends[agent] = solution.Trip{Start: plan.Start(agent), Goal: plan.End(agent)}
		if r.expected != nil {
			ends[agent] = solution.Trip(r.expected[agent])
		}
	}
	return ends, nil
}

// takeAgents makes the plan's agents those of the task, which draws them.
func (r *replay) takeAgents(plan solution.Plan, ends []solution.Trip) {
	r.trips = make([]trip, len(ends))
	for agent, one := range ends {
		r.trips[agent] = trip{Start: r.onMap(one.Start), Goal: r.onMap(one.Goal)}
	}
	r.colours = coloursInTurn(len(ends))
	r.resetShow(false, 1)
	r.setPlan(plan)
}

// measureLowerBound adds up the lengths of the agents' shortest paths, each on its own.
func (r *replay) measureLowerBound(ends []solution.Trip, yield work.Yield) error {
	plain := grid.BuildGraph(maps.Plain(r.setup.Tiles), grid.Four, yield)
	search := planners.NewAStar(plain, planners.Safe, 1)
	sum := 0
	for _, one := range ends {
		start, goal := plain.Cell(one.Start), plain.Cell(one.Goal)
		if !plain.Reachable(start, goal) {
			return nil
		}
		const tilesPerYield = 4096
		search.Start(start, goal, nil)
		for !search.Advance(tilesPerYield) {
			yield.Now()
		}
		found, err := planners.ResultReusing(search)
		if err != nil {
			return err
		}
		sum += len(found.Path.Moves)
		yield.Now()
	}
	r.lowerBound = &sum
	return nil
}

func (r *replay) Advance(seconds float64, slice job.Slice) error {
	if err := r.job.Advance(slice); err != nil || !r.checked {
		return err
	}
	r.play(seconds)
	return r.focusJob().Advance(slice)
}

func (r *replay) Status() mode.Status {
	if !r.checked {
		return mode.Status{Phase: "Checking the plan", Progress: mode.Unknown, Busy: true}
	}
	return mode.Status{Phase: "Walking", Progress: mode.Unknown, Done: r.played(), Busy: job.Busy(r.job, r.focus.job)}
}

func (r *replay) Close() {
	r.job.Stop()
	r.focus.job.Stop()
}

// The file decides where the agents go, so the user can select them, but not move them.

var errFromFile = errors.New("these agents come from a plan; stop using its file to place your own")

func (*replay) Pin() setting.Values { return nil }

func (*replay) Toggle(grid.Pos) (setting.Values, error) { return nil, errFromFile }

func (r *replay) Grab(at grid.Pos) func(grid.Pos) (setting.Values, error) {
	if !r.checked || r.agentAt(at) < 0 {
		return nil
	}
	r.selected = r.agentAt(at)
	return r.Toggle
}
