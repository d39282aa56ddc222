package planners

import (
	"cmp"
	"fmt"
	"slices"

	"pathlab/sim/grid"
)

// Query is the bookkeeping that every [Search] does for its current query. Only the author of a planner needs it.
type Query struct {
	Start, Goal grid.Cell
	Trace       *Trace
	Running     bool
	Result      Result
	Err         error
}

// Begin forgets the last query, keeping the memory of its path, and starts another.
// It returns false if that one has failed already, because an end is off the map.
func (q *Query) Begin(g *grid.Graph, start, goal grid.Cell, trace *Trace) bool {
	*q = Query{
		Start:  start,
		Goal:   goal,
		Trace:  trace,
		Result: Result{Path: grid.Path{Start: start, Moves: q.Result.Path.Moves[:0]}},
		Err:    cmp.Or(CheckCell(g, "start", start), CheckCell(g, "goal", goal)),
	}
	if trace != nil && g != nil {
		trace.Reset(g.Size)
	}
	q.Running = q.Err == nil
	return q.Running
}

// NoteOpened traces that a tile joined the frontier.
func (q *Query) NoteOpened(c grid.Cell) {
	if q.Trace != nil {
		q.Trace.Open(c, q.Result.Expanded)
	}
}

// NoteExpanded counts and traces the expansion of a tile.
func (q *Query) NoteExpanded(c grid.Cell) {
	q.Result.Expanded++
	q.Trace.Close(c, q.Result.Expanded)
}

// Succeed ends the query with a path. A query that has ended already keeps its outcome.
func (q *Query) Succeed(moves []grid.Move) {
	if q.Running {
		q.Running = false
		q.Result.Found = true
		q.Result.Path.Moves = moves
	}
}

// End ends the query without a path. The error is nil if that is because no path exists.
// A query that has ended already keeps its outcome.
func (q *Query) End(err error) {
	if q.Running {
		q.Running = false
		q.Err = err
	}
}

// Outcome returns a copy of the result, and the error.
func (q *Query) Outcome() (Result, error) {
	result := q.Result
	result.Path.Moves = slices.Clone(result.Path.Moves)
	return result, q.Err
}

// CheckCell returns an error unless c is a tile of g. The message calls c by its role, such as "goal".
func CheckCell(g *grid.Graph, role string, c grid.Cell) error {
	if g == nil {
		return ErrNoGraph
	}
	return checkOnMap(g.Size, role, c)
}

func checkOnMap(size grid.Size, role string, c grid.Cell) error {
	if c < 0 || int(c) >= size.Cells() {
		return fmt.Errorf("the %s, cell %d, is %w, which is %v", role, c, ErrOffMap, size)
	}
	return nil
}
