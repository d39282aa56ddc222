package jumpgraph

import (
	"pathlab/planners/jps/internal/board"
	"pathlab/planners/jps/internal/ch"
	"pathlab/sim/grid"
)

// appendArrivals appends the corners from which a jump may end at a tile.
//
// Seen from its end, a jump goes straight and then diagonally. So this walks out along the four straight lines,
// and follows the diagonals that branch off them. The trick is that both are looked up:
// the marks say which diagonals lead to a corner, and the clearances how far it is.
func (g *Graph) appendArrivals(links []ch.Link, goal grid.Pos) []ch.Link {
	b := g.board
	origin := b.Cell(goal)
	links = g.appendDiagonals(links, goal, goal, g.marks[origin]&finds(^board.Straights))
	for d := range grid.Dir(4) {
		branches := finds(only(grid.SouthEast+d) | only(grid.SouthEast+(d+3)%4)) // the diagonals beside d
		for c, bend := origin, goal; b.Exits(c).Has(d); {
			var moves int
			c, moves = g.skip(c, d, branches|halts(only(d)))
			bend = board.Along(bend, d, moves)
			links = g.appendDiagonals(links, goal, bend, g.marks[c]&branches)
			lines := lookouts[b.Exits(c)]
			if lines != 0 {
				links = append(links, g.link(bend, goal))
			}
			if lines.Has(d) {
				break // a jump from farther out would end here
			}
		}
	}
	return links
}

// appendDiagonals appends the corners from which a jump comes along the marked lines to a bend, and on to the goal.
func (g *Graph) appendDiagonals(links []ch.Link, goal, bend grid.Pos, lines mark) []ch.Link {
	clearances := &g.clearances[g.board.Cell(bend)]
	for dirs := grid.Dirs(lines); dirs != 0; dirs &= dirs - 1 {
		d := dirs.First()
		moves := int(clearances[d%4])
		links = append(links, g.link(board.Along(bend, d, moves), goal))
	}
	return links
}
