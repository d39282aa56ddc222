package planners

import (
	"fmt"
	"math"

	"pathlab/sim/grid"
)

// An estimator evaluates a heuristic on one graph, for one goal at a time.
type estimator interface {
	setGoal(goal grid.Cell)
	// estimate returns h for a tile.
	estimate(from grid.Cell) grid.Cost
}

// estimator returns the quickest way to evaluate h, times weight, on g.
func (h Heuristic) estimator(g *grid.Graph, weight float64) estimator {
	diagonals := h == Octile || h == Safe && g.Moves() == grid.Eight
	ground := newOpenGround(g, diagonals)
	var portals []grid.Cell
	if h == Safe {
		portals = g.Portals()
	}
	switch {
	case weight == 0:
		return zeroEstimator{}
	case weight == 1 && len(portals) == 0 && h != Euclidean && h != Squared:
		return newGroundEstimator(g.Size, ground)
	}
	return &weightedEstimator{graph: g, kind: h, weight: weight, ground: ground, portals: portals}
}

// zeroEstimator turns A* into Dijkstra's algorithm.
type zeroEstimator struct{}

func (zeroEstimator) setGoal(grid.Cell)            {}
func (zeroEstimator) estimate(grid.Cell) grid.Cost { return 0 }

// groundEstimator is the usual case: the cost over open ground, in whole numbers.
type groundEstimator struct {
	width      int
	reciprocal int64 // 2³⁶/width, rounded up
	ground     openGround
	goal       grid.Pos
}

// reciprocalBits is enough to divide exactly: a cell has at most 24 bits, and a width is at most 2¹².
const reciprocalBits = 36

func newGroundEstimator(size grid.Size, ground openGround) *groundEstimator {
	return &groundEstimator{width: size.W, reciprocal: 1<<reciprocalBits/int64(size.W) + 1, ground: ground}
}

func (e *groundEstimator) setGoal(goal grid.Cell) { e.goal = e.pos(goal) }

func (e *groundEstimator) estimate(from grid.Cell) grid.Cost {
	return e.ground.cost(e.pos(from), e.goal)
}

// pos is [grid.Size.Pos]. It multiplies by the reciprocal of the width, which is quicker than dividing.
func (e *groundEstimator) pos(c grid.Cell) grid.Pos {
	y := int(int64(c) * e.reciprocal >> reciprocalBits)
	return grid.Pos{X: int(c) - y*e.width, Y: y}
}

// weightedEstimator evaluates any built-in heuristic, with any weight.
type weightedEstimator struct {
	graph   *grid.Graph
	kind    Heuristic
	weight  float64
	ground  openGround
	portals []grid.Cell // those that the heuristic allows for

	goal   grid.Pos
	bounds portalBounds
}

func (e *weightedEstimator) setGoal(goal grid.Cell) {
	e.goal = e.graph.Pos(goal)
	e.bounds.reset(e.graph, e.portals, e.ground, e.goal)
}

func (e *weightedEstimator) estimate(c grid.Cell) grid.Cost {
	from := e.graph.Pos(c)
	var cost float64
	switch e.kind {
	case Euclidean:
		cost = math.Sqrt(squaredDistance(from, e.goal)) * float64(e.ground.straight)
	case Squared:
		cost = squaredDistance(from, e.goal) * float64(unitCost)
	default:
		cost = float64(e.bounds.costToGoal(from))
	}
	return toEstimate(cost * e.weight)
}

func squaredDistance(a, b grid.Pos) float64 {
	offset := a.Sub(b)
	return float64(offset.X*offset.X + offset.Y*offset.Y)
}

// funcEstimator asks the caller's own heuristic.
type funcEstimator struct {
	size      grid.Size
	heuristic HeuristicFunc
	fail      func(error)
	goal      grid.Pos
}

func (e *funcEstimator) setGoal(goal grid.Cell) { e.goal = e.size.Pos(goal) }

func (e *funcEstimator) estimate(c grid.Cell) grid.Cost {
	from := e.size.Pos(c)
	h := e.heuristic(from, e.goal)
	if math.IsNaN(h) {
		e.fail(fmt.Errorf("the heuristic from %v to %v is NaN", from, e.goal))
		return 0
	}
	return toEstimate(max(h, 0) * float64(unitCost))
}

// unitCost is the cost whose Float is 1.
const unitCost = 10 * grid.Tenth

// toEstimate rounds down, and leaves room to add g without overflow.
func toEstimate(cost float64) grid.Cost { return grid.Cost(min(cost, 1<<61)) }

// openGround is the map as it would be with no obstacles and only its cheapest terrain.
// Costs on it are Manhattan distances, or with diagonals octile distances.
type openGround struct {
	straight grid.Cost // the cost of a straight move
	saving   grid.Cost // by making one diagonal move in place of two straight ones
}

func newOpenGround(g *grid.Graph, diagonals bool) openGround {
	straight, _ := g.EntryCosts()
	if !diagonals {
		return openGround{straight: straight}
	}
	diagonal := straight / grid.Tenth * grid.DiagonalTenth
	return openGround{straight: straight, saving: 2*straight - diagonal}
}

func (o openGround) cost(a, b grid.Pos) grid.Cost {
	offset := a.Sub(b)
	dx := grid.Cost(max(offset.X, -offset.X))
	dy := grid.Cost(max(offset.Y, -offset.Y))
	return o.straight*(dx+dy) - o.saving*min(dx, dy)
}
