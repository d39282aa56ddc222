// Package sandbox runs a user's Prolog planner in a child, with limits on time and memory. The child is a process
// on the desktop, and a Web Worker in a browser. A runaway program can overflow Go's stack past recovery, so only
// something that can be killed contains it.
package sandbox

import (
	"errors"
	"fmt"
	"time"

	"pathlab/planners"
	"pathlab/sim/grid"
)

// Limits bound one query.
type Limits struct {
	Seconds   float64
	Megabytes int
}

// Search is a [planners.Search] whose program runs in a child.
// The child lasts until a query is abandoned or the graph changes.
type Search struct {
	name, program string
	limits        Limits
	graph         *grid.Graph
	child         *child
	transcript    *transcript
	query         planners.Query
	deadline      time.Time
}

// New returns a searcher for a program. Its errors begin with the name.
func New(g *grid.Graph, name, program string, limits Limits) *Search {
	return &Search{name: name, program: program, limits: limits, graph: g, transcript: &transcript{}}
}

// Use implements [planners.Search].
func (s *Search) Use(g *grid.Graph) {
	s.Close()
	if g != s.graph {
		s.Release()
		s.graph = g
	}
}

// Start implements [planners.Search].
func (s *Search) Start(start, goal grid.Cell, trace *planners.Trace) {
	s.Close()
	s.transcript.forgetQuery()
	if !s.query.Begin(s.graph, start, goal, trace) {
		return
	}
	if s.child == nil {
		s.transcript = &transcript{}
		child, err := spawn(newAssignment(s.graph, s.program, s.limits), s.transcript)
		if err != nil {
			s.query.End(err)
			return
		}
		s.child = child
	}
	s.deadline = time.Now().Add(time.Duration(s.limits.Seconds * float64(time.Second)))
	_ = s.child.requests.Encode(request{Start: start, Goal: goal, Traced: trace != nil}) // a failure shows in Advance
}

// Advance implements [planners.Search]. The child works on its own, so this only waits a moment for it.
func (s *Search) Advance(int) bool {
	if !s.query.Running {
		return true
	}
	select {
	case a, alive := <-s.child.answers:
		if alive {
			s.query.End(s.accept(a))
		} else {
			s.query.End(s.child.ending.cause(s.limits))
			s.child = nil
		}
	case <-time.After(time.Millisecond):
		if time.Now().After(s.deadline) {
			s.query.End(fmt.Errorf("it was stopped after %v s, and may be in an endless loop; "+
				"if it only needs longer, raise --time-limit", s.limits.Seconds))
			s.Release()
		}
	}
	return !s.query.Running
}

// accept checks the path again on this side, which the program could not touch.
func (s *Search) accept(a answer) error {
	if a.Failure != "" {
		return errors.New(a.Failure)
	}
	q := &s.query
	for _, visit := range a.Visits {
		q.Trace.Open(visit.Cell, visit.Opened)
		if visit.Closed >= 0 {
			q.Trace.Close(visit.Cell, visit.Closed)
		}
	}
	q.Result.Expanded = a.Expanded
	q.Result.OracleExpanded = a.OracleExpanded
	if !s.graph.Reachable(q.Start, q.Goal) {
		return nil
	}
	path, err := s.graph.Join(q.Start, q.Goal, a.Path)
	if err == nil {
		q.Succeed(path.Moves)
	}
	return err
}

// Result implements [planners.Search].
func (s *Search) Result() (planners.Result, error) {
	result, err := s.query.Outcome()
	if err != nil {
		err = fmt.Errorf("%s: %w", s.name, err)
	}
	return result, err
}

// Close implements [planners.Search].
func (s *Search) Close() {
	if s.query.Running {
		s.Release()
	}
}

// Release ends the child, and abandons any query.
func (s *Search) Release() {
	s.query.End(planners.ErrAbandoned)
	if s.child != nil {
		s.child.kill()
		s.child = nil
	}
}
