// Package board holds a map of one terrain as bits, so that a straight line is scanned 64 tiles at a time.
// It also has the geometry of eight moves, which jump point search and the jump point graph share.
//
// A corner is a free tile that lies diagonally next to the tip of a wall. A shortest path needs to turn only
// at corners, apart from its bends from diagonal to straight.
package board

import (
	"iter"
	"math/bits"
	"slices"

	"pathlab/sim/grid"
)

// Board is a graph with its walls as bits, and its corners numbered in reading order. It never changes.
type Board struct {
	*grid.Graph
	Views [4]View // by straight direction

	corners       Bits    // in the view to the east
	cornersBefore []int32 // by word of corners
}

// View is the map turned so that a step in one straight direction leads to the next bit.
// So one scan serves all four directions. A margin of walls ends every line.
type View struct {
	Walls Bits

	rowWords     int
	origin       int // the bit of tile (0,0)
	xStep, yStep int
}

// Bit returns the index of a tile's bit.
func (v *View) Bit(p grid.Pos) int { return v.origin + v.Step(p) }

// Step returns what an offset adds to the index of a bit.
func (v *View) Step(offset grid.Pos) int { return offset.X*v.xStep + offset.Y*v.yStep }

// New makes the board of a graph.
func New(g *grid.Graph) *Board {
	const margins = 2
	wordsWide := (g.W + margins + wordBits - 1) / wordBits
	wordsHigh := (g.H + margins + wordBits - 1) / wordBits
	width, height := wordsWide*wordBits, wordsHigh*wordBits
	rows := wallsByRow(g, wordsWide, height)
	columns := rows.transposed(wordsWide, wordsHigh)

	b := &Board{Graph: g}
	b.Views[grid.East] = View{Walls: rows, rowWords: wordsWide, origin: width + 1, xStep: 1, yStep: width}
	b.Views[grid.South] = View{Walls: columns, rowWords: wordsHigh, origin: height + 1, xStep: height, yStep: 1}
	b.Views[grid.West] = b.Views[grid.East].opposite()
	b.Views[grid.North] = b.Views[grid.South].opposite()

	b.corners = b.Views[grid.East].corners()
	b.cornersBefore = make([]int32, len(b.corners)+1)
	for i, word := range b.corners {
		b.cornersBefore[i+1] = b.cornersBefore[i] + int32(bits.OnesCount64(word))
	}
	return b
}

func wallsByRow(g *grid.Graph, rowWords, rows int) Bits {
	walls := make(Bits, rows*rowWords+1)
	for y := range g.H {
		row := walls[(y+1)*rowWords:]
		beforeRow := grid.Cell(y*g.W - 1)
		for first := 0; first <= g.W; first += wordBits {
			var free uint64
			for x := min(first+wordBits-1, g.W); x >= max(first, 1); x-- {
				free = free<<1 | freeKinds>>(g.Tile(beforeRow+grid.Cell(x))&7)&1
			}
			row[first/wordBits] = free
		}
		row[0] <<= 1 // the margin
	}
	for i := range walls {
		walls[i] = ^walls[i]
	}
	return walls
}

// freeKinds has a bit for each kind of tile that is free, so that testing a tile needs no branch.
const freeKinds = ^uint64(1 << grid.Obstacle)

func (v *View) opposite() View {
	lastBit := (len(v.Walls)-1)*wordBits - 1
	return View{
		Walls:    v.Walls.reversed(),
		rowWords: v.rowWords,
		origin:   lastBit - v.origin,
		xStep:    -v.xStep,
		yStep:    -v.yStep,
	}
}

// Stops returns the tiles at which a straight jump ends. They are the walls, and the tiles at which a wall beside
// the line has just ended: the tile to one side is free, and the one behind that is not.
func (v *View) Stops() Bits {
	stops := slices.Clone(v.Walls)
	for i := v.rowWords; i < len(stops)-1-v.rowWords; i++ {
		for _, side := range [2]int{i - v.rowWords, i + v.rowWords} {
			stops[i] |= ^v.Walls[side] & v.Walls.behind(side)
		}
	}
	return stops
}

// corners returns the free tiles that have a wall diagonally next to them, with both tiles between free.
func (v *View) corners() Bits {
	walls := v.Walls
	corners := make(Bits, len(walls))
	for i := v.rowWords; i < len(corners)-1-v.rowWords; i++ {
		for _, side := range [2]int{i - v.rowWords, i + v.rowWords} {
			diagonal := walls.behind(side)&^walls.behind(i) | walls.ahead(side)&^walls.ahead(i)
			corners[i] |= diagonal &^ walls[side] &^ walls[i]
		}
	}
	return corners
}

// WallsAndCorners returns the tiles that are either.
func (v *View) WallsAndCorners() Bits {
	tiles := v.corners()
	for i, word := range v.Walls {
		tiles[i] |= word
	}
	return tiles
}

// CornerCount is the number of corners.
func (b *Board) CornerCount() int { return int(b.cornersBefore[len(b.corners)]) }

// IsCorner reports whether a tile is a corner.
func (b *Board) IsCorner(p grid.Pos) bool { return b.corners.Has(b.Views[grid.East].Bit(p)) }

// CornerAt returns the number of a corner, by counting the corners before it.
func (b *Board) CornerAt(p grid.Pos) int32 {
	i := b.Views[grid.East].Bit(p)
	earlierInWord := b.corners[i>>6] & (1<<(i&63) - 1)
	return b.cornersBefore[i>>6] + int32(bits.OnesCount64(earlierInWord))
}

// Corners lists the corners, in the order of their numbers.
func (b *Board) Corners() iter.Seq[grid.Pos] {
	east := &b.Views[grid.East]
	return func(yield func(grid.Pos) bool) {
		for i, word := range b.corners {
			for ; word != 0; word &= word - 1 {
				offset := i*wordBits + bits.TrailingZeros64(word) - east.origin
				if !yield(grid.Pos{X: offset % east.yStep, Y: offset / east.yStep}) {
					return
				}
			}
		}
	}
}
