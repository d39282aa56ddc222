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
	case len(g.Portals()) > 0: // a teleport can beat any distance
		return false
	}
	return h != Manhattan || g.Moves() == grid.Four // a diagonal beats two straight moves
}

const (
	// unitCost is the cost whose Float is 1.
	unitCost = 10 * grid.Tenth
	// maxEstimate leaves room to add g without overflow.
	maxEstimate = 1 << 61
)

// estimator evaluates a heuristic for one goal.
type estimator struct {
	kind   Heuristic
	custom HeuristicFunc // if set, it takes the place of kind
	weight float64

	size       grid.Size
	goal       grid.Pos
	ground     openGround
	groundOnly bool // the estimate is just the cost over open ground, which is the usual case
	portals    portalBounds
	err        error // set if custom has returned NaN
}

func (e *estimator) knownAdmissible(g *grid.Graph) bool {
	return e.custom == nil && e.kind.Admissible(g, e.weight)
}

func (e *estimator) setGoal(g *grid.Graph, goal grid.Cell) {
	e.size = g.Size
	e.goal = g.Pos(goal)
	e.err = nil
	if e.custom != nil {
		return
	}
	if e.weight == 0 {
		e.ground = openGround{}
		e.groundOnly = true
		return
	}
	diagonals := e.kind == Octile || e.kind == Safe && g.Moves() == grid.Eight
	e.ground = newOpenGround(g, diagonals)

	var portals []grid.Cell
	if e.kind == Safe {
		portals = g.Portals()
	}
	e.portals.reset(g, portals, e.ground, e.goal)
	e.groundOnly = e.weight == 1 && len(portals) == 0 && e.kind != Euclidean && e.kind != Squared
}

// estimate returns h for a tile.
func (e *estimator) estimate(c grid.Cell) grid.Cost {
	from := e.size.Pos(c)
	if e.groundOnly {
		return e.ground.cost(from, e.goal)
	}
	return e.weightedEstimate(from)
}

func (e *estimator) weightedEstimate(from grid.Pos) grid.Cost {
	offset := from.Sub(e.goal)
	squared := float64(offset.X*offset.X + offset.Y*offset.Y)
	var cost float64
	switch {
	case e.custom != nil:
		cost = e.askCustom(from) * float64(unitCost)
	case e.kind == Euclidean:
		cost = math.Sqrt(squared) * float64(e.ground.straight)
	case e.kind == Squared:
		cost = squared * float64(unitCost)
	default:
		cost = float64(e.portals.costToGoal(from))
	}
	return grid.Cost(min(cost*e.weight, maxEstimate))
}

func (e *estimator) askCustom(from grid.Pos) float64 {
	estimate := e.custom(from, e.goal)
	if math.IsNaN(estimate) {
		e.err = fmt.Errorf("the heuristic from %v to %v is NaN", from, e.goal)
		return 0
	}
	return max(estimate, 0)
}

// openGround is the map as it would be with no obstacles and only its cheapest terrain.
// Costs on it are Manhattan distances, or with diagonals octile distances.
type openGround struct {
	straight grid.Cost // a move along the longer axis
	sideways grid.Cost // what it adds to move along the shorter axis as well
}

func newOpenGround(g *grid.Graph, diagonals bool) openGround {
	straight, _ := g.EntryCosts()
	if !diagonals {
		return openGround{straight: straight, sideways: straight}
	}
	diagonal := straight / grid.Tenth * grid.DiagonalTenth
	return openGround{straight: straight, sideways: diagonal - straight}
}

func (o openGround) cost(a, b grid.Pos) grid.Cost {
	dx := grid.Cost(max(a.X-b.X, b.X-a.X))
	dy := grid.Cost(max(a.Y-b.Y, b.Y-a.Y))
	return o.straight*max(dx, dy) + o.sideways*min(dx, dy)
}
