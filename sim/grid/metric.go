package grid

import "math"

// Metric is what a distance counts.
type Metric int

// The two metrics. A move counts as a cost of 1 under MoveCount.
const (
	TerrainCost Metric = iota
	MoveCount
)

// Onto returns what a step onto a tile adds to a distance.
func (m Metric) Onto(t Tile, d Dir) Cost {
	if m == MoveCount {
		return 10 * Tenth
	}
	return t.EntryCost(d)
}

// Of returns what one move adds to a distance.
func (m Metric) Of(g *Graph, move Move) Cost { return m.Onto(g.tiles[move.Via], move.Dir) }

// Unreachable is the distance from a tile with no path to the goal.
const Unreachable Cost = math.MaxInt64
