package jps

import (
	"math/bits"

	"pathlab/sim/grid"
)

// Lengths are whole numbers in this ratio, which is so near √2 that it orders paths of 470,000 diagonals exactly.
const (
	straightLength = 470_832
	diagonalLength = 665_857
)

// The straight directions are 0 to 3, clockwise from east. Each diagonal is 4 more than the one to its left.

const allDirections grid.Dirs = 0xFF

func only(d grid.Dir) grid.Dirs { return 1 << (d & 7) }

func turnRight(straight grid.Dir) grid.Dir       { return (straight + 1) % 4 }
func turnLeft(straight grid.Dir) grid.Dir        { return (straight + 3) % 4 }
func diagonalRightOf(straight grid.Dir) grid.Dir { return straight + 4 }

// components returns the two straight directions that make up a diagonal.
func components(diagonal grid.Dir) (grid.Dir, grid.Dir) { return diagonal % 4, (diagonal + 1) % 4 }

// isCorner reports whether a tile with these exits is diagonally next to the convex corner of a wall:
// both components of some diagonal are open, and the diagonal is not. It tests all four at once, a bit each.
func isCorner(exits grid.Dirs) bool {
	firstOpen := exits & 0b1111
	secondOpen := firstOpen>>1 | firstOpen<<3
	diagonalOpen := exits >> 4
	return firstOpen&secondOpen&^diagonalOpen != 0
}

// legs is the way between two tiles that goes diagonally and then straight.
type legs struct {
	diagonal, straight   grid.Dir
	diagonals, straights int // how many moves
}

// diagonalToward is by two bits: 1 for westward and 2 for northward.
var diagonalToward = [4]grid.Dir{grid.SouthEast, grid.SouthWest, grid.NorthEast, grid.NorthWest}

func legsBetween(from, to grid.Pos) legs {
	offset := to.Sub(from)
	dx, dy := abs(offset.X), abs(offset.Y)
	// Sign bits stand in for branches, which the processor could not predict.
	westward, northward := signBit(offset.X), signBit(offset.Y)
	straight := grid.East + grid.Dir(2*westward)
	if dy > dx {
		straight = grid.South + grid.Dir(2*northward)
	}
	return legs{
		diagonal:  diagonalToward[westward|northward<<1],
		straight:  straight,
		diagonals: min(dx, dy),
		straights: max(dx, dy) - min(dx, dy),
	}
}

// octileLength is the length of the shortest way between two tiles if nothing is in the way.
func octileLength(from, to grid.Pos) int64 {
	dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
	diagonals := min(dx, dy)
	straights := max(dx, dy) - diagonals
	return diagonalLength*int64(diagonals) + straightLength*int64(straights)
}

func abs(n int) int      { return max(n, -n) }
func signBit(n int) uint { return uint(n) >> (bits.UintSize - 1) }
