package subgoal

import (
	"math"
	"slices"

	"pathlab/planners/jps/internal/board"
	"pathlab/planners/jps/internal/ch"
	"pathlab/sim/grid"
)

// A clearance is the number of moves from a tile to the first subgoal in each straight direction.
type clearance [4]uint16

const (
	endsOnWall = math.MaxUint16 // in place of a number of moves
	// stepsPerTile is about what it takes of a [ch.Budget] to visit a tile.
	stepsPerTile = 4
)

// measureClearances walks out from every subgoal, as far as a wall or the next subgoal.
func measureClearances(b *board.Board, subgoals []place, budget *ch.Budget) []clearance {
	clearances := make([]clearance, b.Cells())
	for row := range slices.Chunk(clearances, b.W) {
		for x := range row {
			row[x] = clearance{endsOnWall, endsOnWall, endsOnWall, endsOnWall}
		}
		budget.Spend(stepsPerTile * len(row))
	}
	for _, subgoal := range subgoals {
		for out := range grid.Dir(4) {
			back := (out + 2) % 4
			c := b.Cell(subgoal.pos())
			for moves := uint16(1); b.Exits(c).Has(out); moves++ {
				c += b.Stride(out)
				clearances[c][back] = moves
				budget.Spend(stepsPerTile)
				if isSubgoal[b.Exits(c)] {
					break
				}
			}
		}
	}
	return clearances
}

// isSubgoal is by a tile's exits. It is true if both components of some diagonal are open, and the diagonal is not.
var isSubgoal = func() (table [256]bool) {
	for i := range table {
		exits := grid.Dirs(i)
		for d := grid.SouthEast; d <= grid.NorthEast; d++ {
			left, right := board.Components(d)
			table[i] = table[i] || exits.Has(left) && exits.Has(right) && !exits.Has(d)
		}
	}
	return table
}()
