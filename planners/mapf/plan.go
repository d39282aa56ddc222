package mapf

import (
	"slices"

	"pathlab/sim/grid"
)

// Plan holds each agent's tile at every step, from its start at step 0 until it reaches its goal for good.
type Plan [][]grid.Cell

// At returns where an agent is at a step. Before its path it is at its start, and afterwards at its goal.
func (p Plan) At(agent, step int) grid.Cell { return p[agent][min(max(step, 0), p.Arrival(agent))] }

// Arrival returns an agent's cost: the step at which it reaches its goal for good.
func (p Plan) Arrival(agent int) int { return len(p[agent]) - 1 }

// SumOfCosts adds up the agents' arrivals.
func (p Plan) SumOfCosts() int { return costsOf(p).Sum }

// Makespan returns the last arrival.
func (p Plan) Makespan() int { return costsOf(p).Makespan }

// Plan returns a copy of the best plan so far, or [ErrNoPlan]. A yield of [Planner.Refine] may call it.
func (p *Planner) Plan() (Plan, error) {
	if p.paths == nil {
		return nil, ErrNoPlan
	}
	plan := make(Plan, len(p.paths))
	for agent, path := range p.paths {
		cells := make([]grid.Cell, len(path))
		for step, v := range path {
			cells[step] = p.cellOf(v)
		}
		plan[agent] = cells
	}
	return plan, nil
}

// Costs sums up a plan. An agent's cost is the step at which it reaches its goal for good.
type Costs struct {
	Sum, Makespan int
	// LowerBound is the sum of the agents' distances, each on its own.
	LowerBound int
}

// Costs returns the costs of the best plan so far, without copying it. If there is none,
// it gives just the bound, over the agents that [Planner.Solve] has measured.
func (p *Planner) Costs() Costs {
	costs := costsOf(p.paths)
	for _, distance := range p.distances {
		costs.LowerBound += int(distance)
	}
	return costs
}

func costsOf[Tile grid.Cell | vertex](paths [][]Tile) (costs Costs) {
	for _, path := range paths {
		arrival := len(path) - 1
		costs.Sum += arrival
		costs.Makespan = max(costs.Makespan, arrival)
	}
	return costs
}

// pathsThrough turns the configuration of each step into the path of each agent, which ends where it arrives for good.
func pathsThrough(steps [][]vertex) [][]vertex {
	goals := steps[len(steps)-1]
	paths := make([][]vertex, len(goals))
	for step, configuration := range slices.Backward(steps) {
		for agent, v := range configuration {
			if paths[agent] == nil && v != goals[agent] { // its last step away from its goal
				paths[agent] = make([]vertex, step+2)
				paths[agent][step+1] = goals[agent]
			}
			if path := paths[agent]; path != nil {
				path[step] = v
			}
		}
	}
	for agent, path := range paths {
		if path == nil { // it never left its goal
			paths[agent] = []vertex{goals[agent]}
		}
	}
	return paths
}
