// Package mapf is multi-agent path finding: it plans for many agents at once, in unit steps with four moves
// and waiting. No two agents share a tile or swap tiles, and each stays at its goal.
//
// [Planner.Solve] finds a first plan by Okumura's LaCAM, with PIBT and its swap rule for corridors.
// [Planner.Refine] then lowers the sum of costs by large neighbourhood search, and in tight places by joint A*.
// [Planner.Plan] returns the best plan so far.
package mapf

import (
	"context"
	"errors"
	"fmt"

	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/pebble"
	"pathlab/sim/random"
	"pathlab/sim/work"
)

// Trip is one agent's task.
type Trip = pebble.Trip

// Outcome is how a search ended.
type Outcome int

// The outcomes.
const (
	Solved Outcome = iota
	// Impossible means that there is no solution: some goal cannot be reached at all, the agents have too little room
	// to pass each other, or every configuration was tried.
	Impossible
	// GaveUp means that the context ended, or that the search reached its limit of memory.
	GaveUp
)

func (o Outcome) String() string {
	switch o {
	case Solved:
		return "solved"
	case Impossible:
		return "impossible"
	case GaveUp:
		return "gave up"
	}
	return fmt.Sprintf("Outcome(%d)", int(o))
}

// ErrNoPlan is the error for asking about a plan before [Planner.Solve] has found one.
var ErrNoPlan = errors.New("no plan has been found")

// Planner holds a task and its best plan so far. It is not safe for concurrent use,
// but a yield may call [Planner.Plan] and [Planner.Costs].
type Planner struct {
	instance
	// By agent, its vertex at each step until it arrives for good. It is nil until there is a plan.
	paths   [][]vertex
	refiner *refiner
	noRoom  bool // some agents can never get past each other
}

// instance is the problem, as every part of the planner sees it. Its slices are by agent.
type instance struct {
	lattice
	source        *random.Source
	starts, goals []vertex
	toGoal        []distanceTable
	distances     []int32 // from the start to the goal, with no one in the way
}

// nobody takes the place of an agent's number.
const nobody = -1

// Suits says why a graph cannot be planned on, or returns nil.
func Suits(g *grid.Graph) error {
	switch {
	case g == nil:
		return planners.ErrNoGraph
	case g.Moves() != grid.Four:
		return errors.New("lacam plans with four moves; use --moves 4")
	case g.PortalCount() > 0:
		return errors.New("lacam cannot plan with teleports or jumps, since its agents pass in corridors " +
			"by backing up, and those are one-way; paint over them, or use the stochastic swarm")
	}
	return nil
}

// Bytes estimates the memory that the distance tables take: one bit for each tile and agent.
func Bytes(size grid.Size, agents int) int64 {
	const bytesPerBlock = 8
	across := int64(size.W/blockSide + 3) // a part block, and the margins
	down := int64(size.H/blockSide + 3)
	return int64(agents) * across * down * bytesPerBlock
}

// New prepares a task. The agents need distinct starts and distinct goals, all on free tiles.
// A cell off the map gives an error that wraps [planners.ErrOffMap].
func New(g *grid.Graph, trips []Trip, source *random.Source) (*Planner, error) {
	if err := Suits(g); err != nil {
		return nil, err
	}
	if source == nil {
		return nil, errors.New("the random source is nil")
	}
	if err := checkTrips(g, trips); err != nil {
		return nil, err
	}
	unsolvable, err := pebble.Unsolvable(g, trips, pebble.Together)
	if err != nil {
		return nil, err
	}
	p := &Planner{instance: instance{lattice: newLattice(g), source: source}, noRoom: len(unsolvable) > 0}
	for _, trip := range trips {
		p.starts = append(p.starts, p.vertexOf(trip.Start))
		p.goals = append(p.goals, p.vertexOf(trip.Goal))
	}
	return p, nil
}

func checkTrips(g *grid.Graph, trips []Trip) error {
	claim := func(agent int, role string, c grid.Cell, taken map[grid.Cell]bool) error {
		if err := planners.CheckCell(g, role, c); err != nil {
			return fmt.Errorf("agent %d: %w", agent, err)
		}
		if taken[c] || g.Tile(c) == grid.Obstacle {
			return fmt.Errorf("agent %d needs %v, which is blocked or another's", agent, g.Pos(c))
		}
		taken[c] = true
		return nil
	}
	starts := map[grid.Cell]bool{}
	goals := map[grid.Cell]bool{}
	for agent, trip := range trips {
		if err := claim(agent, "start", trip.Start, starts); err != nil {
			return err
		}
		if err := claim(agent, "goal", trip.Goal, goals); err != nil {
			return err
		}
	}
	return nil
}

// Solve looks for a first plan, unless it has one. It yields often, and after each yield gives up if ctx has ended.
func (p *Planner) Solve(ctx context.Context, yield work.Yield) Outcome {
	if p.paths != nil {
		return Solved
	}
	bfs := newBlockBFS(&p.lattice)
	for agent := len(p.toGoal); agent < len(p.goals); agent++ { // an earlier call may have made some tables
		table, distance := bfs.measure(p.goals[agent], p.starts[agent])
		if distance == unreachable {
			return Impossible
		}
		p.toGoal = append(p.toGoal, table)
		p.distances = append(p.distances, distance)
		if !mayContinue(ctx, yield) {
			return GaveUp
		}
	}
	if p.noRoom {
		return Impossible
	}
	var outcome Outcome
	p.paths, outcome = p.firstPaths(ctx, yield)
	return outcome
}

// firstPaths runs LaCAM. The paths are nil unless the outcome is Solved.
func (p *Planner) firstPaths(ctx context.Context, yield work.Yield) ([][]vertex, Outcome) {
	last, outcome := newLaCAM(&p.instance).search(ctx, yield)
	if outcome != Solved {
		return nil, outcome
	}
	steps := stepsTo(last)
	if worthTightening(steps, &p.lattice) {
		return tighten(steps, len(p.adjacent), yield), Solved
	}
	return pathsThrough(steps), Solved
}

// Refine improves the plan that [Planner.Solve] found, until ctx ends or the plan is known to be optimal. In a crowd
// that is seldom known, so give ctx an end. That end is no error, and a later call carries on from there.
//
// At every yield the plan is whole and valid, and costs no more than at the yield before.
func (p *Planner) Refine(ctx context.Context, yield work.Yield) error {
	if p.paths == nil {
		return ErrNoPlan
	}
	if p.refiner == nil {
		p.refiner = newRefiner(&p.instance, p.paths)
	}
	for p.refiner.reserveNext() {
		if !mayContinue(ctx, yield) {
			return nil
		}
	}
	costs := p.Costs()
	delay := costs.Sum - costs.LowerBound
	for delay > 0 && !p.refiner.optimal && mayContinue(ctx, yield) {
		if p.refiner.isAtLocalOptimum() {
			p.restart(ctx, yield)
		} else {
			gain := p.refiner.improve()
			p.refiner.totalDelay -= gain
		}
		if p.refiner.totalDelay < delay {
			delay = p.refiner.totalDelay
			p.paths = p.refiner.paths
		}
	}
	return nil
}

func mayContinue(ctx context.Context, yield work.Yield) bool {
	yield.Now()
	return ctx.Err() == nil
}
