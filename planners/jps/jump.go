package jps

import (
	"pathlab/planners/jps/internal/board"
	"pathlab/sim/grid"
)

// This file finds the successors of a jump point.
//
// The textbook steps along a straight line until it meets a wall, the goal, or a tile with a forced neighbour:
// one that can only be reached by turning there, because a wall beside the line has just ended.
// It steps along a diagonal until one of the two straight lines that branch off finds something. The tricks are:
//   - Block scanning. The tiles that stop a straight line are marked in advance, a bit each, and 64 are read at once.
//   - The goal is marked among them for the length of a query, so a scan needs no test for it.
//   - No intermediate jump points. What a branch finds is a successor at once, and the diagonal carries on.
//     So the tile at the bend is never queued. This is the variant that is called JPS2, or JPS (P).

// stops holds, for each straight direction, the tiles at which a jump ends.
type stops struct {
	tiles [4]board.Bits

	goal       grid.Pos
	beforeGoal [4]bool // what its bits were
}

func newStops(b *board.Board) stops {
	var s stops
	for d := range b.Views {
		view := &b.Views[d]
		s.tiles[d] = view.Stops()
		s.beforeGoal[d] = s.tiles[d].Has(view.Bit(s.goal))
	}
	return s
}

// moveGoal unmarks the last goal, and marks another.
func (s *stops) moveGoal(b *board.Board, goal grid.Pos) {
	for d, tiles := range s.tiles {
		view := &b.Views[d]
		tiles.Put(view.Bit(s.goal), s.beforeGoal[d])
		s.beforeGoal[d] = tiles.Has(view.Bit(goal))
		tiles.Put(view.Bit(goal), true)
	}
	s.goal = goal
}

// onward returns the directions to explore after arriving at a tile by a straight move. The natural one carries on.
// The forced ones turn round a wall that has just been passed, since no earlier tile could turn there.
func (s *Search) onward(c grid.Cell, arrival grid.Dir) grid.Dirs {
	return onwardDirs[arrival%4][s.board.Exits(c-s.board.Stride(arrival))&board.Straights]
}

// onwardDirs is by the direction of arrival, and by the straight exits of the tile behind.
var onwardDirs = func() (table [4][16]grid.Dirs) {
	// The straight directions are 0 to 3, clockwise. The diagonal to the right of each is 4 more.
	for arrival := range grid.Dir(4) {
		right, left := (arrival+1)%4, (arrival+3)%4
		for behind := range board.Straights + 1 {
			dirs := grid.Dirs(1) << arrival
			if !behind.Has(right) {
				dirs |= 1<<right | 1<<(arrival+4)
			}
			if !behind.Has(left) {
				dirs |= 1<<left | 1<<(left+4)
			}
			table[arrival][behind] = dirs
		}
	}
	return table
}()

// expand relaxes every successor of a node.
func (s *Search) expand(id int32) {
	from := &s.nodes[id]
	at := from.pos()
	c := s.board.Cell(at)
	dirs := board.AllDirections
	if from.parent != id {
		dirs = s.onward(c, from.arrival)
	}
	dirs &= s.board.Exits(c)
	for straight := dirs & board.Straights; straight != 0; straight &= straight - 1 {
		d := straight.First() % 4
		view := &s.board.Views[d]
		bit := view.Bit(at)
		moves := s.stops.tiles[d].Next(bit)
		if !view.Walls.Has(bit + moves) {
			s.relax(board.Along(at, d, moves), id, from.length+board.StraightLength*int64(moves), d)
		}
	}
	for diagonal := dirs &^ board.Straights; diagonal != 0; diagonal &= diagonal - 1 {
		s.jumpDiagonally(id, c, diagonal.First())
	}
}

// jumpDiagonally follows a diagonal to its end, and scans the two straight lines from each tile of it.
func (s *Search) jumpDiagonally(id int32, c grid.Cell, d grid.Dir) {
	b := s.board
	at := s.nodes[id].pos()
	length := s.nodes[id].length
	left, right := board.Components(d)
	leftView, rightView := &b.Views[left], &b.Views[right]
	leftBit, rightBit := leftView.Bit(at), rightView.Bit(at)
	leftStep, rightStep := leftView.Step(d.Offset()), rightView.Step(d.Offset())
	for b.Exits(c).Has(d) {
		c += b.Stride(d)
		at = at.Add(d.Offset())
		leftBit += leftStep
		rightBit += rightStep
		length += board.DiagonalLength
		if c == s.query.Goal {
			s.relax(at, id, length, d)
			return
		}
		if moves := s.stops.tiles[left].Next(leftBit); !leftView.Walls.Has(leftBit + moves) {
			s.relax(board.Along(at, left, moves), id, length+board.StraightLength*int64(moves), left)
		}
		if moves := s.stops.tiles[right].Next(rightBit); !rightView.Walls.Has(rightBit + moves) {
			s.relax(board.Along(at, right, moves), id, length+board.StraightLength*int64(moves), right)
		}
	}
}
