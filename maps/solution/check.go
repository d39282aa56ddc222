package solution

import (
	"errors"
	"fmt"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// A plan for another map may have millions of conflicts, so what [Plan.Check] describes is bounded.
const (
	MaxListed = 10_000 // conflicts
	MaxNamed  = 64     // agents in one conflict
)

// Trip is where an agent should start and end.
type Trip struct{ Start, Goal grid.Pos }

// Conflicts is what a check found. The plan is valid if the count is 0.
type Conflicts struct {
	Count int
	// Listed holds the earliest, up to [MaxListed], in order of time.
	Listed []Conflict
}

// Check finds the plan's conflicts on a map, where every tile but an obstacle counts as plain floor.
// With a trip for each agent, it checks their ends too; trips may be nil.
// An agent may move onto a tile in the same step as another leaves it, as long as they do not swap.
//
// Its time follows the sum of costs.
func (p Plan) Check(g *grid.Grid, trips []Trip, yield work.Yield) (Conflicts, error) {
	if g == nil {
		return Conflicts{}, errors.New("the map is nil")
	}
	if trips != nil && len(trips) != p.Agents() {
		return Conflicts{}, fmt.Errorf("the plan has %d agents, and there are %d trips", p.Agents(), len(trips))
	}
	c := checker{
		plan:      p,
		grid:      g,
		trips:     trips,
		at:        make([]tile, p.Agents()),
		occupants: map[tile]int{},
		sharedAt:  map[tile]int{},
		crossing:  map[edge]int{},
	}
	c.checkStarts()
	for step, moves := range p.Steps() {
		c.checkStep(step, moves)
		yield.Now()
	}
	return c.found, nil
}

// checker plays a plan. It looks only at the agents that move, since every conflict begins with a move.
type checker struct {
	plan  Plan
	grid  *grid.Grid
	trips []Trip
	found Conflicts

	at        []tile       // by agent
	occupants map[tile]int // how many agents are on a tile
	sharedAt  map[tile]int // the last step at which a tile was reported as shared
	crossing  map[edge]int // the agent that makes a move in this step
}

type edge struct{ from, to tile }

func (c *checker) checkStarts() {
	for agent, path := range c.plan.paths {
		c.enter(agent, path[0])
	}
	for agent := range c.plan.paths {
		start := c.plan.Start(agent)
		if c.trips != nil && start != c.trips[agent].Start {
			c.report(WrongStart, 0, c.trips[agent].Start, agent)
		}
		c.checkTile(0, agent)
	}
}

// checkStep makes all the moves before it looks at any, since they happen at once.
func (c *checker) checkStep(step int, moves []Move) {
	for _, m := range moves {
		e := c.edgeOf(m.Agent, step)
		c.leave(e.from)
		c.enter(m.Agent, e.to)
		c.crossing[e] = m.Agent
	}
	for _, m := range moves {
		gap := m.To.Sub(m.From)
		if isNeighbour := max(gap.X, -gap.X)+max(gap.Y, -gap.Y) == 1; !isNeighbour {
			c.report(Jump, step, m.From, m.Agent)
		}
		e := c.edgeOf(m.Agent, step)
		if other, swaps := c.crossing[edge{from: e.to, to: e.from}]; swaps && m.Agent < other {
			c.report(Swap, step, m.From, m.Agent, other)
		}
		c.checkTile(step, m.Agent)
	}
	for _, m := range moves {
		delete(c.crossing, c.edgeOf(m.Agent, step))
	}
}

func (c *checker) edgeOf(agent, step int) edge {
	path := c.plan.paths[agent]
	return edge{from: path[step-1], to: path[step]}
}

func (c *checker) enter(agent int, t tile) {
	c.at[agent] = t
	c.occupants[t]++
}

func (c *checker) leave(t tile) {
	c.occupants[t]--
	if c.occupants[t] == 0 {
		delete(c.occupants, t)
	}
}

// checkTile looks at the tile on which an agent has just arrived.
func (c *checker) checkTile(step, agent int) {
	here := c.at[agent]
	if c.grid.At(here.pos()) == grid.Obstacle {
		c.report(Wall, step, here.pos(), agent)
	}
	if c.occupants[here] > 1 {
		c.reportShared(step, here)
	}
	if c.trips != nil && step == c.plan.Arrival(agent) && here.pos() != c.trips[agent].Goal {
		c.report(WrongGoal, step, c.trips[agent].Goal, agent)
	}
}

// reportShared makes one conflict of a tile, however many agents arrive on it together.
func (c *checker) reportShared(step int, t tile) {
	if last, reported := c.sharedAt[t]; reported && last == step {
		return
	}
	c.sharedAt[t] = step
	var agents []int
	if c.lists() { // the search for them takes time
		for agent, at := range c.at {
			if at == t && len(agents) < MaxNamed {
				agents = append(agents, agent)
			}
		}
	}
	c.report(Shared, step, t.pos(), agents...)
}

// lists reports whether there is room to describe another conflict.
func (c *checker) lists() bool { return len(c.found.Listed) < MaxListed }

func (c *checker) report(kind Kind, step int, other grid.Pos, agents ...int) {
	c.found.Count++
	if c.lists() {
		conflict := Conflict{Kind: kind, Step: step, Tile: c.at[agents[0]].pos(), Agents: agents, Other: other}
		c.found.Listed = append(c.found.Listed, conflict)
	}
}
