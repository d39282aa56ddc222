package jps

import (
	"slices"

	"pathlab/sim/grid"
)

// A clearance says how far one can go straight from a tile, up to the first corner or else to a wall.
// It holds twice the number of moves, plus one if they end on a corner.
type clearance uint16

const (
	endsOnCorner clearance = 1
	oneMove      clearance = 2
	unlimited              = ^clearance(0)
)

func (c clearance) moves() int     { return int(c / oneMove) }
func (c clearance) onCorner() bool { return c&endsOnCorner != 0 }

// beforeCorner returns the clearance of the farthest corner that a parallel line could have
// without passing the wall, or drawing level with the corner, at which this line ends.
func (c clearance) beforeCorner() clearance { return (c - oneMove*(c&endsOnCorner)) | endsOnCorner }

// jumpTable holds the clearance of every tile in the four straight directions, so that a straight jump is one look-up.
type jumpTable struct {
	*grid.Graph
	clearances [][4]clearance
}

func (t *jumpTable) clearance(c grid.Cell, straight grid.Dir) clearance {
	return t.clearances[c][straight%4]
}

func (t *jumpTable) build(g *grid.Graph) {
	t.Graph = g
	if len(t.clearances) != g.Cells() {
		t.clearances = make([][4]clearance, g.Cells())
	}
	measure := func(c grid.Cell, d grid.Dir) {
		next := c + g.Stride(d)
		switch {
		case !g.Exits(c).Has(d):
			t.clearances[c][d%4] = 0
		case isCorner(g.Exits(next)):
			t.clearances[c][d%4] = oneMove | endsOnCorner
		default:
			t.clearances[c][d%4] = oneMove + t.clearance(next, d)
		}
	}
	// A clearance follows from that of the next tile, so each direction is measured from its far end.
	last := grid.Cell(g.Cells() - 1)
	for c := range last + 1 {
		measure(c, grid.West)
		measure(c, grid.North)
		measure(last-c, grid.East)
		measure(last-c, grid.South)
	}
}

// A jump leads to a corner, by going diagonally and then straight.
type jump struct {
	to      grid.Cell
	arrival grid.Dir // the direction of its last move
	length  int64
}

// cornerFilter says which jumps are wanted.
type cornerFilter bool

const (
	everyCorner cornerFilter = false
	// nearestCorners leaves out the corners that could be reached as cheaply by way of another.
	nearestCorners cornerFilter = true
)

// appendJumps appends the first corner on each line from a tile in the given directions,
// and on each straight line that branches off a diagonal one.
func (t *jumpTable) appendJumps(jumps []jump, from grid.Cell, dirs grid.Dirs, filter cornerFilter) []jump {
	for dirs &= t.Exits(from); dirs != 0; dirs &= dirs - 1 {
		d := dirs.First()
		if d.Diagonal() {
			jumps = t.appendDiagonalJumps(jumps, from, d, filter)
		} else if ahead := t.clearance(from, d); ahead.onCorner() {
			jumps = append(jumps, t.straightJump(from, d, ahead.moves(), 0))
		}
	}
	return jumps
}

func (t *jumpTable) appendDiagonalJumps(jumps []jump, c grid.Cell, d grid.Dir, filter cornerFilter) []jump {
	first, second := components(d)
	// How far out a corner may lie, on the lines that branch off to each side.
	firstLimit, secondLimit := unlimited, unlimited
	toFirst, toSecond := t.clearance(c, first), t.clearance(c, second)
	stride := t.Stride(d)
	for length := int64(diagonalLength); t.Exits(c).Has(d); length += diagonalLength {
		if filter == nearestCorners {
			firstLimit = min(firstLimit, toFirst.beforeCorner())
			secondLimit = min(secondLimit, toSecond.beforeCorner())
		}
		c += stride
		if isCorner(t.Exits(c)) {
			return append(jumps, jump{to: c, arrival: d, length: length})
		}
		toFirst, toSecond = t.clearance(c, first), t.clearance(c, second)
		if toFirst.onCorner() && toFirst <= firstLimit {
			jumps = append(jumps, t.straightJump(c, first, toFirst.moves(), length))
		}
		if toSecond.onCorner() && toSecond <= secondLimit {
			jumps = append(jumps, t.straightJump(c, second, toSecond.moves(), length))
		}
	}
	return jumps
}

func (t *jumpTable) straightJump(from grid.Cell, d grid.Dir, moves int, lengthSoFar int64) jump {
	return jump{
		to:      from + t.Stride(d)*grid.Cell(moves),
		arrival: d,
		length:  lengthSoFar + straightLength*int64(moves),
	}
}

// isDirect reports whether going diagonally and then straight leads from one tile to another.
func (t *jumpTable) isDirect(from, to grid.Cell) bool {
	way := legsBetween(t.Pos(from), t.Pos(to))
	c := from
	for range way.diagonals {
		if !t.Exits(c).Has(way.diagonal) {
			return false
		}
		c += t.Stride(way.diagonal)
	}
	for left := way.straights; left > 0; {
		moves := min(t.clearance(c, way.straight).moves(), left)
		if moves == 0 {
			return false
		}
		c += t.Stride(way.straight) * grid.Cell(moves)
		left -= moves
	}
	return true
}

// appendMoves appends every move of a path, given waypoints of which each leads directly to the next.
func (t *jumpTable) appendMoves(moves []grid.Move, waypoints []grid.Cell) []grid.Move {
	c := waypoints[0]
	here := t.Pos(c)
	for _, waypoint := range waypoints[1:] {
		there := t.Pos(waypoint)
		way := legsBetween(here, there)
		begin := len(moves)
		bend := begin + way.diagonals
		end := bend + way.straights
		moves = slices.Grow(moves, end-begin)[:end]
		c = t.fillLine(moves[begin:bend], c, way.diagonal)
		c = t.fillLine(moves[bend:], c, way.straight)
		here = there
	}
	return moves
}

// fillLine writes moves that go from c in one direction, and returns where they end.
func (t *jumpTable) fillLine(moves []grid.Move, c grid.Cell, d grid.Dir) grid.Cell {
	stride := t.Stride(d)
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
