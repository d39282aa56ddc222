package jumpgraph

import (
	"pathlab/planners/jps/internal/board"
	"pathlab/planners/jps/internal/ch"
	"pathlab/sim/grid"
)

// appendJumps appends the jumps that leave a tile in some directions.
//
// These are the successors of jump point search, with one change: a diagonal ends at a corner that it brushes past.
// So a jump never passes a corner from which another could set out the same way.
// The trick is that the marks say which of the straight lines are worth a scan.
func (g *Graph) appendJumps(links []ch.Link, from grid.Pos, dirs grid.Dirs) []ch.Link {
	b := g.board
	origin := b.Cell(from)
	links = g.appendStraights(links, from, from, g.marks[origin]&finds(dirs&board.Straights))
	for dirs &= b.Exits(origin) &^ board.Straights; dirs != 0; dirs &= dirs - 1 {
		d := dirs.First()
		left, right := board.Components(d)
		branches := finds(only(left) | only(right))
		for c, bend := origin, from; b.Exits(c).Has(d); {
			var moves int
			c, moves = g.skip(c, d, branches|halts(only(d)))
			bend = board.Along(bend, d, moves)
			if lookouts[b.Exits(c)].Has(d) {
				links = append(links, g.link(bend, from))
				break
			}
			links = g.appendStraights(links, from, bend, g.marks[c]&branches)
		}
	}
	return links
}

// appendStraights appends the jumps that leave one tile, and go on from a bend along the marked lines.
func (g *Graph) appendStraights(links []ch.Link, from, bend grid.Pos, lines mark) []ch.Link {
	for dirs := grid.Dirs(lines); dirs != 0; dirs &= dirs - 1 {
		d := dirs.First() % 4
		moves := g.stops[d].Next(g.board.Views[d].Bit(bend))
		links = append(links, g.link(board.Along(bend, d, moves), from))
	}
	return links
}

// appendJumpsFrom appends the jumps by which a shortest path may leave a corner.
func (g *Graph) appendJumpsFrom(links []ch.Link, corner grid.Pos) []ch.Link {
	return g.appendJumps(links, corner, board.Straights|lookouts[g.board.Exits(g.board.Cell(corner))])
}
