package jps

import (
	"math/bits"
	"slices"

	"pathlab/sim/grid"
)

// A corner is a free tile diagonally next to a convex corner of a wall. Every jump point is one,
// and some shortest path turns only at corners, apart from its bends from diagonal to straight.

// A leap says how far one can go straight from a tile, up to the first corner or else to a wall.
// Its lowest bit is set where it ends on a corner.
type leap uint16

func (l leap) steps() int     { return int(l >> 1) }
func (l leap) onCorner() bool { return l&1 != 0 }

// table holds the leaps from every tile, in the four straight directions.
type table struct {
	*grid.Graph
	leaps [][4]leap
}

// sides returns the two straight directions that make up a diagonal.
func sides(d grid.Dir) (grid.Dir, grid.Dir) { return d & 3, (d + 1) & 3 }

// isCorner holds where both sides of some diagonal are open and the diagonal is not.
func isCorner(exits grid.Dirs) bool {
	straight := exits & 0xF
	return straight&(straight>>1|straight<<3)&^(exits>>4)&0xF != 0
}

func (t *table) build(g *grid.Graph) {
	if t.Graph = g; len(t.leaps) != g.Cells() {
		t.leaps = make([][4]leap, g.Cells())
	}
	measure := func(c grid.Cell, d grid.Dir) {
		switch next := c + g.Stride(d); {
		case !g.Exits(c).Has(d):
			t.leaps[c][d&3] = 0
		case isCorner(g.Exits(next)):
			t.leaps[c][d&3] = 1<<1 | 1
		default:
			t.leaps[c][d&3] = t.leaps[next][d&3] + 1<<1
		}
	}
	for c, last := grid.Cell(0), grid.Cell(g.Cells()-1); c <= last; c++ {
		measure(c, grid.West)
		measure(c, grid.North)
		measure(last-c, grid.East)
		measure(last-c, grid.South)
	}
}

// Lengths are whole numbers in this ratio, a convergent of √2 that orders paths of up to 470,000 diagonals exactly.
const (
	straightLength = 470_832
	diagonalLength = 665_857
)

// A hop is a corner that can be reached by going diagonally and then straight.
type hop struct {
	to     grid.Cell
	dir    grid.Dir // of its last step
	length int64
}

// hops appends the first corner on each line from a tile in the given directions, and on each
// straight line that branches off a diagonal one. With direct, it leaves out those
// that could be reached as cheaply by way of another corner.
func (t *table) hops(dst []hop, from grid.Cell, dirs grid.Dirs, direct bool) []hop {
	for dirs &= t.Exits(from); dirs != 0; dirs &= dirs - 1 {
		d := dirs.First()
		if !d.Diagonal() {
			if l := t.leaps[from][d&3]; l.onCorner() {
				dst = append(dst, hop{from + t.Stride(d)*grid.Cell(l.steps()), d, straightLength * int64(l.steps())})
			}
			continue
		}
		a, b := sides(d)
		reach := [2]leap{^leap(0), ^leap(0)}
		if direct {
			reach = [2]leap{t.leaps[from][a].clear(), t.leaps[from][b].clear()}
		}
		for c, length := from, int64(diagonalLength); t.Exits(c).Has(d); length += diagonalLength {
			if c += t.Stride(d); isCorner(t.Exits(c)) {
				dst = append(dst, hop{c, d, length})
				break
			}
			for i, side := range [2]grid.Dir{a, b} {
				l := t.leaps[c][side&3]
				if l.onCorner() && l <= reach[i] {
					dst = append(dst, hop{c + t.Stride(side)*grid.Cell(l.steps()), side, length + straightLength*int64(l.steps())})
				}
				if direct {
					reach[i] = min(reach[i], l.clear())
				}
			}
		}
	}
	return dst
}

// clear is the longest leap onto a corner that stays within the open tiles of this one.
func (l leap) clear() leap { return (l - l&1<<1) | 1 }

// legs splits the way between two tiles into a diagonal and then a straight part.
func legs(from, to grid.Pos) (diagonal, straight grid.Dir, diagonals, straights int) {
	d := to.Sub(from)
	across, down, west, north := max(d.X, -d.X), max(d.Y, -d.Y), uint(d.X)>>(bits.UintSize-1), uint(d.Y)>>(bits.UintSize-1)
	diagonal = [4]grid.Dir{grid.SouthEast, grid.SouthWest, grid.NorthEast, grid.NorthWest}[west|north<<1]
	if straight = grid.East + grid.Dir(2*west); down > across {
		straight = grid.South + grid.Dir(2*north)
	}
	return diagonal, straight, min(across, down), max(across, down) - min(across, down)
}

func octile(from, to grid.Pos) int64 {
	_, _, diagonals, straights := legs(from, to)
	return diagonalLength*int64(diagonals) + straightLength*int64(straights)
}

// inSight reports whether going diagonally and then straight leads from one tile to another.
func (t *table) inSight(from, to grid.Cell) bool {
	diagonal, straight, diagonals, straights := legs(t.Pos(from), t.Pos(to))
	for ; diagonals > 0; diagonals, from = diagonals-1, from+t.Stride(diagonal) {
		if !t.Exits(from).Has(diagonal) {
			return false
		}
	}
	for straights > 0 {
		steps := t.leaps[from][straight&3].steps()
		if steps == 0 {
			return false
		}
		straights, from = straights-steps, from+t.Stride(straight)*grid.Cell(min(steps, straights))
	}
	return true
}

// walk appends every move of a path given by its turning points.
func (t *table) walk(moves []grid.Move, points []grid.Cell) []grid.Move {
	at, here := points[0], t.Pos(points[0])
	for _, point := range points[1:] {
		there := t.Pos(point)
		diagonal, straight, diagonals, straights := legs(here, there)
		first := len(moves)
		moves, here = slices.Grow(moves, diagonals+straights)[:first+diagonals+straights], there
		at = line(moves[first:][:diagonals], at, diagonal, t.Stride(diagonal))
		at = line(moves[first+diagonals:], at, straight, t.Stride(straight))
	}
	return moves
}

func line(moves []grid.Move, at grid.Cell, d grid.Dir, stride grid.Cell) grid.Cell {
	for i := range moves {
		m := &moves[i]
		m.From, m.Via, m.To, m.Dir = at, at+stride, at+stride, d
		at += stride
	}
	return at
}
