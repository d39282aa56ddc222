// Package jps is jump point search (Harabor and Grastien), for maps of one terrain with eight moves.
//
// A table of straight leaps replaces scanning, and the turning points between a diagonal and a straight
// leg are never queued. For many queries on one map, [Search.Prepare] adds hub labels, which answer without a search.
package jps

import (
	"errors"
	"slices"

	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/queue"
)

// Suits says why jump point search cannot run on a graph, or returns nil.
func Suits(g *grid.Graph) error {
	switch least, most := g.EntryCosts(); {
	case g.Moves() != grid.Eight:
		return errors.New("jps needs eight moves; add --moves 8")
	case least != most:
		return errors.New("jps needs a map of one terrain, and this has several; use astar")
	case g.Has(grid.Special):
		return errors.New("jps cannot follow teleports or jumps; use astar")
	}
	return nil
}

// Search finds the least cost. It takes 24 bytes a tile. Among equal estimates, the newest jump point goes first.
type Search struct {
	table
	unsuited error
	labels   *labels

	nodes    []node
	query    uint16
	frontier queue.Heap[grid.Cell]
	found    []hop
	points   []grid.Cell
	trace    *planners.Trace
	goal     grid.Cell
	done     bool
	result   planners.Result
}

type node struct {
	length int64
	parent grid.Cell
	query  uint16 // the one that last reached it
	// The directions to explore from it, and those that have been.
	onward, explored grid.Dirs
}

// New returns a searcher. On a graph that does not suit it, every query fails with the reason.
func New(g *grid.Graph) *Search {
	s := &Search{}
	s.Use(g)
	return s
}

// Use implements [planners.Search]. It drops all that was prepared, so an edit never leaves anything stale.
func (s *Search) Use(g *grid.Graph) {
	if s.labels, s.unsuited = nil, Suits(g); s.unsuited == nil {
		s.build(g)
	}
}

// Prepare spends up to about a second on hub labels, and reports whether that was enough.
// If not, as on a large map of scattered obstacles, queries go on searching. Pause may be nil.
func (s *Search) Prepare(pause func()) bool {
	if s.unsuited == nil {
		s.labels = newLabels(&s.table, pause)
	}
	return s.labels != nil
}

// Start implements [planners.Search].
func (s *Search) Start(start, goal grid.Cell, trace *planners.Trace) {
	s.goal, s.trace, s.done = goal, trace, true
	s.result = planners.Result{Path: grid.Path{Start: start, Moves: s.result.Path.Moves[:0]}}
	switch {
	case s.unsuited != nil || s.Tile(start) == grid.Obstacle || s.Tile(goal) == grid.Obstacle:
	case s.labels != nil && trace == nil:
		if s.points = append(s.points[:0], start, goal); !s.inSight(start, goal) {
			s.points = s.labels.between(s.points[:0], start, goal)
		}
		s.finish()
	case s.Reachable(start, goal):
		if s.query++; s.query == 0 || len(s.nodes) != s.Cells() {
			s.nodes, s.query = make([]node, s.Cells()), 1
		}
		s.frontier.Clear()
		s.done = false
		s.offer(start, start, 0, 0xFF)
	}
}

// offer records a way to a jump point. An equally short one may open further directions from it.
func (s *Search) offer(c, parent grid.Cell, length int64, onward grid.Dirs) {
	switch n := &s.nodes[c]; {
	case n.query != s.query || length < n.length:
		*n = node{length, parent, s.query, onward, 0}
	case length == n.length && onward&^n.onward != 0:
		n.onward |= onward
	default:
		return
	}
	s.frontier.Push(length+octile(s.Pos(c), s.Pos(s.goal)), c)
	s.trace.Open(c, s.result.Expanded)
}

// Advance implements [planners.Search].
func (s *Search) Advance(n int) bool {
	for n > 0 && !s.done {
		_, c := s.frontier.Pop()
		from := s.nodes[c]
		if from.onward == from.explored {
			continue
		}
		s.nodes[c].explored, n = from.onward, n-1
		s.result.Expanded++
		s.trace.Close(c, s.result.Expanded)
		// This estimate is the least in the frontier, so if it can be walked, nothing is shorter.
		if s.inSight(c, s.goal) {
			for s.points = append(s.points[:0], s.goal, c); c != s.result.Path.Start; s.points = append(s.points, c) {
				c = s.nodes[c].parent
			}
			slices.Reverse(s.points)
			s.finish()
			break
		}
		s.found = s.hops(s.found[:0], c, from.onward&^from.explored, false)
		for _, h := range s.found {
			s.offer(h.to, c, from.length+h.length, s.onward(h.to, h.dir))
		}
	}
	return s.done
}

// onward returns the natural directions after arriving at a tile, and those that a wall just passed forces.
func (s *Search) onward(c grid.Cell, arrival grid.Dir) grid.Dirs {
	dirs := grid.Dirs(1) << arrival
	if a, b := sides(arrival); arrival.Diagonal() {
		return dirs | 1<<a | 1<<b
	}
	behind, right, left := s.Exits(c-s.Stride(arrival)), (arrival+1)&3, (arrival+3)&3
	if !behind.Has(right) {
		dirs |= 1<<right | 1<<(grid.SouthEast+arrival)
	}
	if !behind.Has(left) {
		dirs |= 1<<left | 1<<(grid.SouthEast+left)
	}
	return dirs
}

func (s *Search) finish() {
	if s.done, s.result.Found = true, len(s.points) > 0; s.result.Found {
		s.result.Path.Moves = s.walk(s.result.Path.Moves, s.points)
	}
}

// Result implements [planners.Search].
func (s *Search) Result() (planners.Result, error) { return s.result, s.unsuited }

// Close implements [planners.Search].
func (s *Search) Close() {}
