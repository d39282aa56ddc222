package planners

import "pathlab/sim/grid"

// OnDemand is the A* oracle. It gives the same distances as a [grid.TerrainCost] field, but searches
// only from the tiles that it is asked about. It caches what it finds, so it is not safe for concurrent use.
type OnDemand struct {
	search   *AStar
	goal     grid.Cell
	cache    map[grid.Cell]grid.Cost
	expanded int
}

// NewOnDemand returns an oracle for one goal.
func NewOnDemand(g *grid.Graph, goal grid.Cell) (*OnDemand, error) {
	return newOnDemand(NewAStar(g, Safe, 1), goal)
}

// ForGoal returns an oracle for another goal on the same graph. The two share the nine bytes a tile
// that a search takes, so they must be used on the same goroutine.
func (o *OnDemand) ForGoal(goal grid.Cell) (*OnDemand, error) { return newOnDemand(o.search, goal) }

func newOnDemand(search *AStar, goal grid.Cell) (*OnDemand, error) {
	if err := CheckCell(search.graph, "goal", goal); err != nil {
		return nil, err
	}
	o := &OnDemand{search: search, goal: goal, cache: map[grid.Cell]grid.Cost{}}
	if search.graph.Tile(goal) != grid.Obstacle {
		o.cache[goal] = 0
	}
	return o, nil
}

// Distance returns the least cost from c to the goal. It is [grid.Unreachable] if there is no path,
// as from a cell off the map.
func (o *OnDemand) Distance(c grid.Cell) grid.Cost {
	if distance, ok := o.cache[c]; ok {
		return distance
	}
	distance, _ := o.searchFrom(c) // on an error, it is Unreachable
	return distance
}

// Lookup is Distance with an error for a cell off the map.
func (o *OnDemand) Lookup(c grid.Cell) (grid.Cost, error) {
	if distance, ok := o.cache[c]; ok {
		return distance, nil
	}
	return o.searchFrom(c)
}

// Expanded returns the number of tiles that the oracle's searches have expanded so far.
func (o *OnDemand) Expanded() int { return o.expanded }

func (o *OnDemand) searchFrom(c grid.Cell) (grid.Cost, error) {
	result, err := FindReusing(o.search, c, o.goal)
	if err != nil {
		return grid.Unreachable, err
	}
	o.expanded += result.Expanded
	if !result.Found {
		o.cache[c] = grid.Unreachable
		return grid.Unreachable, nil
	}
	// Every tail of a cheapest path is a cheapest path too.
	total := result.Path.Cost(o.search.graph)
	left := total
	for _, m := range result.Path.Moves {
		o.cache[m.From] = left
		left -= o.search.graph.Cost(m)
	}
	return total, nil
}
