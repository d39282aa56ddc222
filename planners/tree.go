package planners

import (
	"math"
	"slices"

	"pathlab/sim/grid"
)

// searchTree holds what A* knows about each tile: its g, its parent and whether it is closed.
//
// The textbook sets every g to infinity before a search, which would take longer than a short search does.
// Here a tile stores zero + g, and each search lowers zero by more than any path can cost.
// Whatever earlier searches stored then reads as a g so high that it serves as infinity.
type searchTree struct {
	graph    *grid.Graph
	root     grid.Cell
	zero     grid.Cost
	infinity grid.Cost   // more than any path costs
	costs    []grid.Cost // by cell: zero + g
	states   []tileState // by cell; valid only where the tile has been reached
	// The parents that a direction does not give, because the move from them was through a special tile.
	farParents map[grid.Cell]grid.Cell
}

// tileState packs the direction of the move from a tile's parent with two flags.
type tileState uint8

const (
	directionBits tileState = 0b00111
	closedFlag    tileState = 0b01000
	farParentFlag tileState = 0b10000
)

// reset leaves only the root in the tree, with g = 0.
func (t *searchTree) reset(g *grid.Graph, root grid.Cell) {
	if len(t.costs) != g.Cells() {
		*t = searchTree{
			infinity:   grid.Cost(g.Cells()+1) * grid.Trap.EntryCost(grid.SouthEast),
			costs:      make([]grid.Cost, g.Cells()),
			states:     make([]tileState, g.Cells()),
			farParents: map[grid.Cell]grid.Cell{},
		}
	}
	t.zero -= t.infinity
	if t.zero < math.MinInt64/2 { // long before it could overflow
		clear(t.costs)
		t.zero = -t.infinity
	}
	clear(t.farParents)
	t.graph = g
	t.root = root
	t.costs[root] = t.zero
	t.states[root] = 0
}

// g returns the cost of the best path so far to a tile, or at least t.infinity if there is none.
func (t *searchTree) g(c grid.Cell) grid.Cost { return t.costs[c] - t.zero }

func (t *searchTree) isReached(c grid.Cell) bool { return t.g(c) < t.infinity }

// isClosed reports whether a reached tile has been expanded since its g last fell.
func (t *searchTree) isClosed(c grid.Cell) bool { return t.states[c]&closedFlag != 0 }

func (t *searchTree) close(c grid.Cell) { t.states[c] |= closedFlag }

// arrival returns the direction of the move from a tile's parent.
func (t *searchTree) arrival(c grid.Cell) grid.Dir { return grid.Dir(t.states[c] & directionBits) }

// setParent records the last move of a cheaper path to a tile. The tile is then open.
func (t *searchTree) setParent(last grid.Move, g grid.Cost) {
	t.costs[last.To] = t.zero + g
	t.states[last.To] = tileState(last.Dir)
	if last.To != last.Via {
		t.states[last.To] |= farParentFlag
		t.farParents[last.To] = last.From
	}
}

// pathTo follows the parents from a tile back to the root. It returns the moves in forward order, in memory.
func (t *searchTree) pathTo(c grid.Cell, memory []grid.Move) []grid.Move {
	moves := memory[:0]
	for c != t.root {
		d := t.arrival(c)
		parent := c - t.graph.Stride(d)
		if t.states[c]&farParentFlag != 0 {
			parent = t.farParents[c]
		}
		moves = append(moves, grid.Move{From: parent, Via: parent + t.graph.Stride(d), To: c, Dir: d})
		c = parent
	}
	slices.Reverse(moves)
	return moves
}

// moveCost is [grid.Graph.Cost], from a table for speed.
func moveCost(g *grid.Graph, m grid.Move) grid.Cost { return entryCosts[g.Tile(m.Via)&7][m.Dir] }

// entryCosts is by tile and direction. With eight rows, an index masked by 7 needs no bounds check.
var entryCosts = func() (table [8][8]grid.Cost) {
	for tile := range grid.Obstacle {
		for d := range grid.Dir(8) {
			table[tile][d] = tile.EntryCost(d)
		}
	}
	return table
}()
