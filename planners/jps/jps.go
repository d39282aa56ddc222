// Package jps is jump point search (Harabor and Grastien), for maps of one terrain with eight moves.
//
// On such a map, many shortest paths differ only in the order of their moves. Jump point search is A* that
// follows just the one which takes its diagonals first. That path turns only at the corners of walls, apart
// from its bends from diagonal to straight. So the search jumps from corner to corner, its jump points,
// and never queues the tiles between.
//
// For many queries on one map, [Search.Prepare] and [Search.PrepareFor] change to another method:
// a jump point graph with a contraction hierarchy (Harabor, Uras, Stuckey and Koenig).
package jps

import (
	"errors"
	"slices"

	"pathlab/planners"
	"pathlab/planners/jps/internal/board"
	"pathlab/planners/jps/internal/jumpgraph"
	"pathlab/sim/grid"
	"pathlab/sim/queue"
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

// Search finds the least cost. It takes about a byte a tile, and 24 for each corner of a wall.
// Among equal estimates, the newest jump point goes first.
type Search struct {
	graph    *grid.Graph
	unsuited error
	board    *board.Board
	stops    stops
	prepared *jumpgraph.Graph // nil unless prepared

	query      planners.Query
	nodes      []node // by the number of the corner, and then the start and the goal
	generation uint32 // counts the queries, so that nodes need not be cleared for each
	open       queue.Heap[int32]
	waypoints  []grid.Pos // kept for its memory
}

// node is what the search knows about a jump point.
type node struct {
	length     int64  // of the shortest path to it so far: A*'s g
	parent     int32  // the start is its own
	generation uint32 // of the query that last reached it
	x, y       uint16
	arrival    grid.Dir // the last move of that path
	closed     bool
}

func (n *node) pos() grid.Pos { return grid.Pos{X: int(n.x), Y: int(n.y)} }

func (s *Search) startID() int32 { return int32(len(s.nodes) - 2) }
func (s *Search) goalID() int32  { return int32(len(s.nodes) - 1) }

// idOf returns the node of a corner, or of the goal.
func (s *Search) idOf(at grid.Pos) int32 {
	if at == s.stops.goal {
		return s.goalID()
	}
	return s.board.CornerAt(at)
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
	s.prepared = nil
	s.unsuited = Suits(g)
	if s.unsuited == nil {
		s.board = board.New(g)
		s.stops = newStops(s.board)
	}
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
	case s.prepared != nil && trace == nil: // a trace asks to see a search
		s.answerFromPrepared()
	case !s.graph.Reachable(start, goal):
		s.query.End(nil)
	default:
		s.beginSearch()
	}
}

func (s *Search) beginSearch() {
	s.generation++
	count := s.board.CornerCount() + 2
	if s.generation == 0 || count > cap(s.nodes) {
		s.nodes = make([]node, count)
		s.generation = 1
	}
	s.nodes = s.nodes[:count]
	s.stops.moveGoal(s.board, s.graph.Pos(s.query.Goal))
	start := s.graph.Pos(s.query.Start)
	id := s.startID()
	if start == s.stops.goal || s.board.IsCorner(start) {
		id = s.idOf(start)
	}
	s.nodes[id] = node{parent: id, generation: s.generation, x: uint16(start.X), y: uint16(start.Y)}
	s.open.Clear()
	s.open.Push(0, id)
	s.query.NoteOpened(s.query.Start)
}

// Advance implements [planners.Search]. It is the loop of A*, over jump points.
func (s *Search) Advance(n int) (done bool) {
	for n > 0 && s.query.Running {
		_, id := s.open.Pop()
		current := &s.nodes[id]
		if current.closed {
			continue // an older entry for a jump point that has been expanded
		}
		current.closed = true
		s.query.NoteExpanded(s.graph.Cell(current.pos()))
		n--
		if id == s.goalID() {
			s.finish()
			break
		}
		s.expand(id)
	}
	return !s.query.Running
}

// relax records a way to a jump point if it is the shortest so far.
func (s *Search) relax(at grid.Pos, parent int32, length int64, arrival grid.Dir) {
	id := s.idOf(at)
	n := &s.nodes[id]
	if n.generation == s.generation && n.length <= length {
		return
	}
	n.length = length
	n.parent = parent
	n.generation = s.generation
	n.x, n.y = uint16(at.X), uint16(at.Y)
	n.arrival = arrival
	n.closed = false
	s.open.Push(length+board.Octile(at, s.stops.goal), id)
	if s.query.Trace != nil {
		s.query.NoteOpened(s.graph.Cell(at))
	}
}

// finish ends the search with the path that the parents give.
func (s *Search) finish() {
	s.waypoints = append(s.waypoints[:0], s.stops.goal)
	for id := s.goalID(); id != s.nodes[id].parent; {
		id = s.nodes[id].parent
		s.waypoints = append(s.waypoints, s.nodes[id].pos())
	}
	slices.Reverse(s.waypoints)
	s.succeed()
}

func (s *Search) succeed() {
	memory := s.query.Result.Path.Moves
	s.query.Succeed(s.board.AppendMoves(memory, s.waypoints))
}

// Result implements [planners.Search].
func (s *Search) Result() (planners.Result, error) { return s.query.Outcome() }

// ResultReusing is Result with a path that the next query overwrites.
func (s *Search) ResultReusing() (planners.Result, error) { return s.query.Result, s.query.Err }

// Close implements [planners.Search].
func (s *Search) Close() { s.query.End(planners.ErrAbandoned) }
