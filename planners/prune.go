package planners

import "pathlab/sim/grid"

// Where all terrain costs the same, most moves from a tile lead somewhere that its parent reaches as cheaply
// by another way. Such a move is dominated, and A* can skip it and still find the least cost.

func canPrune(g *grid.Graph) bool {
	cheapest, dearest := g.EntryCosts()
	return cheapest == dearest && g.PortalCount() == 0
}

// dominatedExits returns the directions that are not worth trying from a tile, given how it was reached.
func dominatedExits(g *grid.Graph, c grid.Cell, arrival grid.Dir) grid.Dirs {
	parent := c - g.Stride(arrival)
	return dominated[arrival][g.Exits(parent)]
}

// dominated holds every answer of isDominated, by the direction of arrival and the parent's exits.
var dominated = func() (table [8][256]grid.Dirs) {
	for arrival := range grid.Dir(8) {
		for parentExits := range 256 {
			for next := range grid.Dir(8) {
				if isDominated(arrival, next, grid.Dirs(parentExits)) {
					table[arrival][parentExits] |= 1 << next
				}
			}
		}
	}
	return table
}()

// isDominated reports whether the parent has a way as good as the two moves arrival and next.
func isDominated(arrival, next grid.Dir, parentExits grid.Dirs) bool {
	end := arrival.Offset().Add(next.Offset()) // as seen from the parent
	if end == (grid.Pos{}) {
		return true // straight back
	}
	twoAway := max(end.X, -end.X, end.Y, -end.Y) == 2
	for ; parentExits != 0; parentExits &= parentExits - 1 {
		first := parentExits.First()
		oneMove := first.Offset() == end
		// The same two moves in the other order cost the same. Only the order with the diagonal first is kept.
		diagonalFirst := first == next && next.Diagonal() && !arrival.Diagonal() && twoAway
		// Two diagonals at a right angle end two straight moves away, past tiles that they need free.
		zigzag := arrival.Diagonal() && next.Diagonal()
		straightTwice := zigzag && !first.Diagonal() && first.Offset().Add(first.Offset()) == end
		if oneMove || diagonalFirst || straightTwice {
			return true
		}
	}
	return false
}
