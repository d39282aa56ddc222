package jumpgraph

import (
	"pathlab/planners/jps/internal/board"
	"pathlab/planners/jps/internal/ch"
	"pathlab/sim/grid"
)

// subgoalEdges finds the edges of a simple subgoal graph (Uras, Koenig and Hernández), whose subgoals are the corners.
// Two are joined if the shortest ways between them, which fill a parallelogram, meet no wall and no other corner.
// Any shortest path can be cut at corners into such edges, so they can stand in for the jumps.
type subgoalEdges struct {
	*Graph
	ends [4]board.Bits // by straight direction: the walls and the corners
}

func newSubgoalEdges(g *Graph, budget *ch.Budget) *subgoalEdges {
	s := &subgoalEdges{Graph: g}
	for d := range s.ends {
		s.ends[d] = g.board.Views[d].WallsAndCorners()
		budget.Spend(stepsPerTile * len(s.ends[d]))
	}
	return s
}

// appendFrom appends a corner's edges that lead south or due east. The others are found from their far ends.
//
// It walks along the diagonals, and scans the straight lines that branch off them, 64 tiles at once.
// No line may reach as far as the one before it did.
func (s *subgoalEdges) appendFrom(links []ch.Link, from grid.Pos) []ch.Link {
	b := s.board
	var reach [4]int // by straight direction
	for _, d := range [...]grid.Dir{grid.East, grid.South} {
		links, reach[d] = s.appendLine(links, from, from, d, grid.MaxSide+1)
	}
	_, reach[grid.West] = s.appendLine(links, from, from, grid.West, grid.MaxSide+1)
	for _, d := range [...]grid.Dir{grid.SouthEast, grid.SouthWest} {
		left, right := board.Components(d)
		leftReach, rightReach := reach[left], reach[right]
		for bend := from; b.Exits(b.Cell(bend)).Has(d); {
			bend = bend.Add(d.Offset())
			if b.IsCorner(bend) {
				links = append(links, s.link(bend, from))
				break
			}
			links, leftReach = s.appendLine(links, from, bend, left, leftReach)
			links, rightReach = s.appendLine(links, from, bend, right, rightReach)
		}
	}
	return links
}

// appendLine appends the corner on a line from a bend, if it is nearer than reach. It returns the next line's reach.
func (s *subgoalEdges) appendLine(links []ch.Link, from, bend grid.Pos, d grid.Dir, reach int) ([]ch.Link, int) {
	view := &s.board.Views[d]
	moves := s.ends[d].Next(view.Bit(bend))
	if moves < reach && !view.Walls.Has(view.Bit(bend)+moves) {
		links = append(links, s.link(board.Along(bend, d, moves), from))
	}
	return links, min(reach, moves)
}
