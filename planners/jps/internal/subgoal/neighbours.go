package subgoal

import (
	"pathlab/planners/jps/internal/board"
	"pathlab/planners/jps/internal/ch"
	"pathlab/sim/grid"
)

// appendNeighbours appends the subgoals that are neighbours of a tile.
//
// The shortest ways from the tile to a neighbour fill a parallelogram, which holds no wall and no other subgoal.
// So the textbook walks along each diagonal, and looks along the straight lines that branch off it.
// A subgoal counts if it is nearer to the diagonal than whatever ended the earlier lines. The tricks are:
//   - Lines that end on a wall are ignored. A later line cannot pass that wall without meeting the subgoal at its tip.
//   - Every candidate is written down, and the count moves on only past one that is wanted.
//     That needs no branch, which the processor could not predict.
func (g *Graph) appendNeighbours(links []ch.Link, from grid.Pos) []ch.Link {
	b := g.board
	origin := b.Cell(from)
	g.walked = 0
	count := 0
	for d, moves := range g.clearances[origin] {
		g.found[count] = origin + b.Stride(grid.Dir(d))*grid.Cell(moves)
		count += oneIf(moves != endsOnWall)
	}
	for diagonals := b.Exits(origin) &^ board.Straights; diagonals != 0; diagonals &= diagonals - 1 {
		count += g.scanQuadrant(g.found[count:], origin, diagonals.First())
	}
	for _, c := range g.found[:count] {
		at := b.Pos(c)
		links = append(links, ch.Link{Node: b.CornerAt(at), Length: board.Octile(from, at)})
	}
	return links
}

// scanQuadrant writes down the neighbours on a diagonal, which must be an exit of c, and on its branches.
func (g *Graph) scanQuadrant(found []grid.Cell, c grid.Cell, diagonal grid.Dir) (count int) {
	b := g.board.Graph
	left, right := board.Components(diagonal)
	nearestLeft, nearestRight := g.clearances[c][left], g.clearances[c][right]
	stride := b.Stride(diagonal)
	leftStride, rightStride := b.Stride(left), b.Stride(right)
	for {
		c += stride
		g.walked++
		exits := b.Exits(c)
		if isSubgoal[exits] {
			found[count] = c
			return count + 1
		}
		here := &g.clearances[c]
		found[count] = c + leftStride*grid.Cell(here[left])
		count += oneIf(here[left] < nearestLeft)
		nearestLeft = min(nearestLeft, here[left])
		found[count] = c + rightStride*grid.Cell(here[right])
		count += oneIf(here[right] < nearestRight)
		nearestRight = min(nearestRight, here[right])
		if !exits.Has(diagonal) {
			return count
		}
	}
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
