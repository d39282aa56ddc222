package planners

import "pathlab/sim/grid"

// dominated[d][exits] lists the steps that need no look after arriving in direction d, from a tile
// with those exits, where all terrain costs the same. A step is dominated when the earlier tile
// reaches its end directly, or as cheaply by going diagonally first.
var dominated = func() (table [8][256]grid.Dirs) {
	for arrival := range grid.Dir(8) {
		for exits := range 256 {
			for next := range grid.Dir(8) {
				if isDominated(arrival, next, grid.Dirs(exits)) {
					table[arrival][exits] |= 1 << next
				}
			}
		}
	}
	return table
}()

func isDominated(arrival, next grid.Dir, exits grid.Dirs) bool {
	end := arrival.Offset().Add(next.Offset())
	for ; exits != 0; exits &= exits - 1 {
		first := exits.First()
		diagonalFirst := first == next && next.Diagonal() && !arrival.Diagonal() &&
			max(end.X, -end.X, end.Y, -end.Y) == 2
		// Two diagonals at a right angle end two straight steps away, past tiles that they need free.
		straightTwice := arrival.Diagonal() && next.Diagonal() && first.Offset().Add(first.Offset()) == end && !first.Diagonal()
		if first.Offset() == end || diagonalFirst || straightTwice {
			return true
		}
	}
	return end == grid.Pos{}
}
