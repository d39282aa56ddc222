package board

import (
	"math/bits"
	"slices"

	"pathlab/sim/grid"
)

// Lengths are whole numbers in this ratio, which is so near √2 that it orders paths of 470,000 diagonals exactly.
const (
	StraightLength = 470_832
	DiagonalLength = 665_857
)

// Sets of directions.
const (
	Straights     grid.Dirs = 0x0F
	AllDirections grid.Dirs = 0xFF
)

// Components returns the two straight directions that make up a diagonal. The second is to the right of the first.
func Components(diagonal grid.Dir) (grid.Dir, grid.Dir) { return diagonal % 4, (diagonal + 1) % 4 }

// Along returns the tile that lies a number of moves from p in one direction.
func Along(p grid.Pos, d grid.Dir, moves int) grid.Pos {
	step := d.Offset()
	return grid.Pos{X: p.X + moves*step.X, Y: p.Y + moves*step.Y}
}

// Octile is the length of the shortest way between two tiles if nothing is in the way.
func Octile(from, to grid.Pos) int64 {
	dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
	return StraightLength*int64(max(dx, dy)) + (DiagonalLength-StraightLength)*int64(min(dx, dy))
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

func abs(n int) int      { return max(n, -n) }
func signBit(n int) uint { return uint(n) >> (bits.UintSize - 1) }

// Bend returns the tile at which the way between two tiles changes from diagonal to straight.
func Bend(from, to grid.Pos) grid.Pos {
	dx, dy := to.X-from.X, to.Y-from.Y
	diagonals := min(abs(dx), abs(dy))
	return grid.Pos{X: from.X + min(max(dx, -diagonals), diagonals), Y: from.Y + min(max(dy, -diagonals), diagonals)}
}

// IsDirect reports whether going diagonally and then straight leads from one free tile to another.
func (b *Board) IsDirect(from, to grid.Pos) bool {
	way := legsBetween(from, to)
	c := b.Cell(from)
	for range way.diagonals {
		if !b.Exits(c).Has(way.diagonal) {
			return false
		}
		c += b.Stride(way.diagonal)
	}
	view := &b.Views[way.straight]
	return view.Walls.Next(view.Bit(Bend(from, to))) > way.straights
}

// AppendMoves appends every move of a path, given waypoints of which each leads directly to the next.
func (b *Board) AppendMoves(moves []grid.Move, waypoints []grid.Pos) []grid.Move {
	here := waypoints[0]
	c := b.Cell(here)
	for _, there := range waypoints[1:] {
		way := legsBetween(here, there)
		begin := len(moves)
		bend := begin + way.diagonals
		end := bend + way.straights
		moves = slices.Grow(moves, end-begin)[:end]
		c = b.fillLine(moves[begin:bend], c, way.diagonal)
		c = b.fillLine(moves[bend:], c, way.straight)
		here = there
	}
	return moves
}

// fillLine writes moves that go from c in one direction, and returns where they end.
func (b *Board) fillLine(moves []grid.Move, c grid.Cell, d grid.Dir) grid.Cell {
	stride := b.Stride(d)
	for i := range moves {
		// Field by field, which is quicker than building a Move and copying it.
		m := &moves[i]
		m.From = c
		c += stride
		m.Via = c
		m.To = c
		m.Dir = d
	}
	return c
}
