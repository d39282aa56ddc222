package jumpgraph

import (
	"pathlab/planners/jps/internal/board"
	"pathlab/planners/jps/internal/ch"
	"pathlab/sim/grid"
)

// A mark says at a glance whether a walk along a line has anything to do at a tile. It holds two sets of directions.
type mark uint16

// finds marks the directions in which a line from the tile leads to a corner. For a straight line,
// that is one at which a jump ends. For a diagonal, it is one that the line brushes past.
func finds(dirs grid.Dirs) mark { return mark(dirs) }

// halts marks the directions in which a walk may have to end here: those that are illegal, or all at a corner.
func halts(dirs grid.Dirs) mark { return mark(dirs) << 8 }

// markTiles walks backward from every corner, along the lines that would find it.
func (g *Graph) markTiles(budget *ch.Budget) {
	b := g.board
	g.clearances = make([][4]uint16, b.Cells())
	marks := make([]mark, b.Cells())
	for first := 0; first < len(marks); first += b.W {
		for c := first; c < first+b.W; c++ {
			marks[c] = halts(^b.Exits(grid.Cell(c)))
		}
		budget.Spend(b.W)
	}
	for _, at := range g.places {
		corner := b.Cell(at.pos())
		marks[corner] |= halts(board.AllDirections)
		for dirs := lookouts[b.Exits(corner)]; dirs != 0; dirs &= dirs - 1 {
			out := dirs.First()
			back := opposite(out)
			c := corner
			for moves := uint16(1); b.Exits(c).Has(out); moves++ {
				c += b.Stride(out)
				marks[c] |= finds(only(back))
				if back.Diagonal() {
					g.clearances[c][back%4] = moves
				}
				budget.Spend(2 * stepsPerTile)
				if lookouts[b.Exits(c)].Has(out) {
					break
				}
			}
		}
		budget.Spend(stepsPerTile)
	}
	g.marks = marks
}

// skip walks from c in one direction, and returns the first tile that has any of the wanted marks,
// with the number of moves to it. The wanted marks must include a halt in that direction.
func (g *Graph) skip(c grid.Cell, d grid.Dir, wanted mark) (grid.Cell, int) {
	marks := g.marks
	stride := g.board.Stride(d)
	for moves := 1; ; moves++ {
		c += stride
		if marks[c]&wanted != 0 {
			return c, moves
		}
	}
}
