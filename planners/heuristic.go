package planners

import (
	"fmt"
	"math"

	"pathlab/sim/grid"
)

// HeuristicFunc estimates the cost from a tile to the goal, in the units of [grid.Cost.Float]: a straight
// move onto floor costs 0.2. A negative estimate counts as 0, and NaN fails the query.
type HeuristicFunc func(from, goal grid.Pos) float64

// Heuristic is a built-in way to estimate the cost from a tile to the goal.
type Heuristic int

// Safe never overestimates, on any terrain and with any specials. The others are the textbook
// distances in tiles: the first three at the map's cheapest entry cost, and Squared as it is.
const (
	Safe Heuristic = iota
	Manhattan
	Euclidean
	Octile
	Squared
)

func (h Heuristic) known() bool { return Safe <= h && h <= Squared }

func (h Heuristic) String() string {
	if !h.known() {
		return fmt.Sprintf("Heuristic(%d)", int(h))
	}
	return [...]string{"safe", "manhattan", "euclidean", "octile", "squared"}[h]
}

func (h Heuristic) check(weight float64) error {
	if !h.known() {
		return fmt.Errorf("%v is not a built-in heuristic", h)
	}
	if weight < 0 || math.IsNaN(weight) || math.IsInf(weight, 0) {
		return fmt.Errorf("the heuristic's weight must be a finite number from 0 up, not %v", weight)
	}
	return nil
}

// Admissible reports whether h, times weight, never overestimates on g. A* then finds the least cost.
func (h Heuristic) Admissible(g *grid.Graph, weight float64) bool {
	switch {
	case g == nil || h.check(weight) != nil:
		return false
	case weight == 0:
		return true
	case weight > 1 || h == Squared:
		return false
	case h == Safe:
		return true
	case g.PortalCount() > 0: // a teleport can beat any distance
		return false
	}
	return h != Manhattan || g.Moves() == grid.Four // a diagonal beats two straight moves
}
