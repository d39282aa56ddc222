package jumpgraph

import (
	"pathlab/planners/jps/internal/board"
	"pathlab/sim/grid"
)

func only(d grid.Dir) grid.Dirs    { return 1 << (d & 7) }
func opposite(d grid.Dir) grid.Dir { return d ^ 2 }

// lookouts is by a tile's exits, and is empty unless the tile is a corner. It has the directions from which
// a line ends there. Each tip of a wall gives the two straight lines along its sides, since the wall beside them
// ends at the corner. It also gives the two diagonals that brush past it, at a right angle to the tip.
var lookouts = func() (table [256]grid.Dirs) {
	for i := range table {
		exits := grid.Dirs(i)
		for tip := grid.SouthEast; tip <= grid.NorthEast; tip++ {
			left, right := board.Components(tip)
			if exits.Has(left) && exits.Has(right) && !exits.Has(tip) {
				brushing := tip ^ 1
				table[i] |= only(left) | only(right) | only(brushing) | only(opposite(brushing))
			}
		}
	}
	return table
}()
