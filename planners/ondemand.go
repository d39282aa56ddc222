package planners

import "pathlab/sim/grid"

// OnDemand is the A* oracle: it gives the same distances as a [grid.TerrainCost] field, but searches
// only from the tiles that it is asked about, and remembers them. It is not safe for concurrent use.
type OnDemand struct {
	search *AStar
	goal   grid.Cell
	known  map[grid.Cell]grid.Cost
}

// NewOnDemand returns an oracle for one goal. Oracles may share a searcher, whose heuristic must be admissible.
func NewOnDemand(search *AStar, goal grid.Cell) *OnDemand {
	return &OnDemand{search: search, goal: goal, known: map[grid.Cell]grid.Cost{goal: 0}}
}

// Distance returns the least cost from c to the goal, or [grid.Unreachable].
func (o *OnDemand) Distance(c grid.Cell) grid.Cost {
	if distance, ok := o.known[c]; ok {
		return distance
	}
	result, _ := Find(o.search, c, o.goal) // A* never fails
	if !result.Found {
		o.known[c] = grid.Unreachable
		return grid.Unreachable
	}
	// Every tail of a cheapest path is a cheapest path too.
	total := result.Path.Cost(o.search.graph)
	left := total
	for _, m := range result.Path.Moves {
		o.known[m.From] = left
		left -= o.search.graph.Cost(m)
	}
	return total
}
