// Package mapf plans for many agents at once, in unit steps with four moves and waiting.
// No two agents share a tile or swap tiles, and each stays at its goal.
//
// [Planner.Solve] is Okumura's LaCAM, with PIBT and its swap rule for corridors.
// [Planner.Refine] then lowers the sum of costs by large neighbourhood search.
package mapf

import (
	"errors"
	"fmt"

	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// Trip is one agent's task.
type Trip struct{ Start, Goal grid.Cell }

// Outcome is how a search ended.
type Outcome int

// The outcomes.
const (
	Solved Outcome = iota
	// Impossible means that every configuration was tried, or that some goal cannot be reached at all.
	Impossible
	// GaveUp means that the caller said to stop, or that the search reached its limit of memory.
	GaveUp
)

// Planner holds a task and its best plan so far. It is not safe for concurrent use.
type Planner struct {
	*lattice
	source        *random.Source
	starts, goals []vertex
	compasses     []compass
	distances     []int32    // from each start to its goal
	paths         [][]vertex // each ends as its agent arrives for good
	refiner       *refiner
}

// Suits says why a graph cannot be planned on, or returns nil.
func Suits(g *grid.Graph) error {
	if g.Moves() != grid.Four {
		return errors.New("lacam plans with four moves; use --moves 4")
	} else if len(g.Portals()) > 0 {
		return errors.New("lacam cannot plan with teleports or jumps, since its agents pass in corridors by backing up, and those are one-way; paint over them, or use the stochastic swarm")
	}
	return nil
}

// Bytes estimates the memory that the distance tables take: one bit for each tile and agent.
func Bytes(size grid.Size, agents int) int64 {
	return int64(agents) * int64(size.W/8+3) * int64(size.H/8+3) * 8
}

// New prepares a task. The agents need distinct starts and distinct goals, all on free tiles.
func New(g *grid.Graph, trips []Trip, source *random.Source) (*Planner, error) {
	if err := Suits(g); err != nil {
		return nil, err
	}
	p, taken := &Planner{lattice: newLattice(g), source: source}, map[[2]grid.Cell]bool{}
	for i, trip := range trips {
		for end, c := range [2]grid.Cell{trip.Start, trip.Goal} {
			if key := [2]grid.Cell{grid.Cell(end), c}; taken[key] || g.Tile(c) == grid.Obstacle {
				return nil, fmt.Errorf("agent %d needs %v, which is blocked or another's", i, g.Pos(c))
			}
			taken[[2]grid.Cell{grid.Cell(end), c}] = true
		}
		p.starts, p.goals = append(p.starts, p.vertexOf(trip.Start)), append(p.goals, p.vertexOf(trip.Goal))
	}
	return p, nil
}

// Solve looks for a first plan. It calls proceed often, and gives up when that returns false.
func (p *Planner) Solve(proceed func() bool) Outcome {
	flood := newFlood(p.lattice)
	for agent := len(p.compasses); agent < len(p.goals); agent++ {
		compass, distance := flood.from(p.goals[agent], p.starts[agent])
		if distance < 0 {
			return Impossible
		}
		if p.compasses, p.distances = append(p.compasses, compass), append(p.distances, distance); !proceed() {
			return GaveUp
		}
	}
	return p.search(proceed)
}

// Costs sums up the plan. An agent's cost is the step at which it reaches its goal for good.
type Costs struct {
	Sum, Makespan int
	// LowerBound is the sum of the agents' distances, each on its own.
	LowerBound int
}

// Costs returns the costs of the plan, or just the bound if there is none.
func (p *Planner) Costs() (c Costs) {
	for _, distance := range p.distances {
		c.LowerBound += int(distance)
	}
	for _, path := range p.paths {
		c.Sum, c.Makespan = c.Sum+len(path)-1, max(c.Makespan, len(path)-1)
	}
	return c
}

// At returns where an agent is at a step of the plan.
func (p *Planner) At(agent, step int) grid.Cell {
	return p.cellOf(p.paths[agent][min(step, len(p.paths[agent])-1)])
}

// Arrival returns an agent's cost in the plan.
func (p *Planner) Arrival(agent int) int { return len(p.paths[agent]) - 1 }
