// Package jps is jump point search (Harabor and Grastien), for maps of one terrain with eight moves.
//
// On such a map, many shortest paths differ only in the order of their moves. Jump point search is A* that
// follows just the one which takes its diagonals first. That path turns only at the corners of walls, apart
// from its bends from diagonal to straight. So the search jumps from corner to corner, its jump points,
// and never queues the tiles between.
//
// A table of straight jumps replaces the usual scanning. For many queries on one map,
// [Search.Prepare] adds hub labels, which answer without a search.
package jps

import (
	"errors"
	"slices"

	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/queue"
	"pathlab/sim/work"
)

// Suits says why jump point search cannot run on a graph, or returns nil.
func Suits(g *grid.Graph) error {
	if g == nil {
		return planners.ErrNoGraph
	}
	cheapest, dearest := g.EntryCosts()
	switch {
	case cheapest != dearest:
		return errors.New("jps needs a map of one terrain, and this has several; use --planner astar")
	case g.Has(grid.Special):
		return errors.New("jps cannot follow teleports or jumps; use --planner astar")
	case g.Moves() != grid.Eight:
		return errors.New("jps needs eight moves; add --moves 8")
	}
	return nil
}

// Search finds the least cost. It takes 24 bytes a tile. Among equal estimates, the newest jump point goes first.
type Search struct {
	graph    *grid.Graph
	unsuited error
	table    jumpTable
	labels   *hubLabels // nil unless prepared

	query      planners.Query
	nodes      []node // by cell
	generation uint16 // counts the queries, so that nodes need not be cleared for each
	open       queue.Heap[grid.Cell]

	// Memory that one query leaves for the next.
	successors []jump
	waypoints  []grid.Cell
}

// node is what the search knows about a jump point.
type node struct {
	length     int64 // of the shortest path to it so far: A*'s g
	parent     grid.Cell
	generation uint16    // of the query that last reached it
	onward     grid.Dirs // the directions to explore from it
	explored   grid.Dirs // those that have been explored
}

// New returns a planner for g, or the reason that [Suits] gives.
func New(g *grid.Graph) (*Search, error) {
	s := &Search{}
	s.Use(g)
	if s.unsuited != nil {
		return nil, s.unsuited
	}
	return s, nil
}

// Use implements [planners.Search]. It drops all that was prepared, so an edit never leaves anything stale.
// On a graph that does not suit it, every query fails with the reason.
func (s *Search) Use(g *grid.Graph) {
	s.Close()
	s.graph = g
	s.labels = nil
	s.unsuited = Suits(g)
	if s.unsuited == nil {
		s.table.build(g)
	}
}

// Prepare spends up to about a second on hub labels, and reports whether that was enough.
// If not, as on a large map of scattered obstacles, queries go on searching.
func (s *Search) Prepare(yield work.Yield) bool {
	if Suits(s.graph) == nil {
		s.labels = newHubLabels(&s.table, yield)
	}
	return s.labels != nil
}

// Start implements [planners.Search].
func (s *Search) Start(start, goal grid.Cell, trace *planners.Trace) {
	if !s.query.Begin(s.graph, start, goal, trace) {
		return
	}
	switch {
	case s.unsuited != nil:
		s.query.End(s.unsuited)
	case s.graph.Tile(start) == grid.Obstacle || s.graph.Tile(goal) == grid.Obstacle:
		s.query.End(nil)
	case s.labels != nil && trace == nil: // a trace asks to see a search
		s.answerFromLabels(start, goal)
	case !s.graph.Reachable(start, goal):
		s.query.End(nil)
	default:
		s.forgetNodes()
		s.open.Clear()
		s.relax(start, start, 0, allDirections)
	}
}

func (s *Search) answerFromLabels(start, goal grid.Cell) {
	if s.table.isDirect(start, goal) {
		s.waypoints = append(s.waypoints[:0], start, goal)
	} else {
		s.waypoints = s.labels.appendWaypoints(s.waypoints[:0], start, goal)
	}
	if len(s.waypoints) == 0 {
		s.query.End(nil)
		return
	}
	s.succeed()
}

func (s *Search) forgetNodes() {
	s.generation++
	if s.generation == 0 || len(s.nodes) != s.graph.Cells() {
		s.nodes = make([]node, s.graph.Cells())
		s.generation = 1
	}
}

// Advance implements [planners.Search]. It is the loop of A*, over jump points.
func (s *Search) Advance(n int) (done bool) {
	for n > 0 && s.query.Running {
		_, c := s.open.Pop()
		from := &s.nodes[c]
		unexplored := from.onward &^ from.explored
		if unexplored == 0 {
			continue // an older entry for a jump point that has been expanded
		}
		from.explored = from.onward
		s.query.NoteExpanded(c)
		n--
		// This estimate is the least in the open list, so if it can be walked, nothing is shorter.
		if s.table.isDirect(c, s.query.Goal) {
			s.finishFrom(c)
			break
		}
		s.successors = s.table.appendJumps(s.successors[:0], c, unexplored, everyCorner)
		for _, j := range s.successors {
			s.relax(j.to, c, from.length+j.length, s.onward(j.to, j.arrival))
		}
	}
	return !s.query.Running
}

// relax records a way to a jump point if it is the shortest so far.
// An equally short one may add directions to explore from there.
func (s *Search) relax(c, parent grid.Cell, length int64, onward grid.Dirs) {
	n := &s.nodes[c]
	switch {
	case n.generation != s.generation || length < n.length:
		*n = node{length: length, parent: parent, generation: s.generation, onward: onward}
	case length == n.length && onward&^n.onward != 0:
		n.onward |= onward
	default:
		return
	}
	estimate := octileLength(s.graph.Pos(c), s.graph.Pos(s.query.Goal))
	s.open.Push(length+estimate, c)
	s.query.NoteOpened(c)
}

// onward returns the directions to explore after arriving at a tile. The natural ones carry on the same way.
// The forced ones turn round a wall that has just been passed, since no earlier tile could turn there.
func (s *Search) onward(c grid.Cell, arrival grid.Dir) grid.Dirs {
	dirs := only(arrival)
	if arrival.Diagonal() {
		first, second := components(arrival)
		return dirs | only(first) | only(second)
	}
	behind := s.graph.Exits(c - s.graph.Stride(arrival))
	if right := turnRight(arrival); !behind.Has(right) {
		dirs |= only(right) | only(diagonalRightOf(arrival))
	}
	if left := turnLeft(arrival); !behind.Has(left) {
		dirs |= only(left) | only(diagonalRightOf(left))
	}
	return dirs
}

// finishFrom ends the search with the path through the last jump point before the goal.
func (s *Search) finishFrom(last grid.Cell) {
	s.waypoints = append(s.waypoints[:0], s.query.Goal, last)
	for c := last; c != s.query.Start; {
		c = s.nodes[c].parent
		s.waypoints = append(s.waypoints, c)
	}
	slices.Reverse(s.waypoints)
	s.succeed()
}

func (s *Search) succeed() {
	memory := s.query.Result.Path.Moves
	s.query.Succeed(s.table.appendMoves(memory, s.waypoints))
}

// Result implements [planners.Search].
func (s *Search) Result() (planners.Result, error) { return s.query.Outcome() }

// ResultReusing is Result with a path that the next query overwrites.
func (s *Search) ResultReusing() (planners.Result, error) { return s.query.Result, s.query.Err }

// Close implements [planners.Search].
func (s *Search) Close() { s.query.End(planners.ErrAbandoned) }
