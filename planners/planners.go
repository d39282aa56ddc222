// Package planners finds paths on a [grid.Graph], and measures distances to a goal.
//
// Every planner is a [Search]: it is built once for a graph, answers any number of queries,
// and advances in slices so that a caller can show it at work.
package planners

import (
	"math"

	"pathlab/sim/grid"
)

// Search is a planner that can be stepped. It is not safe for concurrent use.
type Search interface {
	// Use moves the searcher to another graph, and keeps what memory it can.
	Use(g *grid.Graph)
	// Start begins a query and abandons any earlier one. The trace may be nil.
	Start(start, goal grid.Cell, trace *Trace)
	// Advance expands up to n tiles and reports whether the search has ended.
	Advance(n int) (done bool)
	// Result is the outcome so far. Its path is valid until the next Start.
	Result() (Result, error)
	// Close releases a search that has not ended.
	Close()
}

// Result is the outcome of a query.
type Result struct {
	Found    bool
	Path     grid.Path
	Expanded int
}

// Find runs one query to its end.
func Find(s Search, start, goal grid.Cell) (Result, error) {
	s.Start(start, goal, nil)
	for !s.Advance(math.MaxInt) {
		continue
	}
	return s.Result()
}

// Trace records when a search reached each tile, so that any moment of it can be drawn again.
// Time is the number of tiles expanded.
type Trace struct {
	times []struct{ opened, closed int32 } // the time plus one, and 0 for never
}

// Reset empties the trace and fits it to a map.
func (t *Trace) Reset(size grid.Size) { t.times = cleared(t.times, size.Cells()) }

// Open records that c joined the frontier. A nil trace records nothing.
func (t *Trace) Open(c grid.Cell, time int) {
	if t != nil && t.times[c].opened == 0 {
		t.times[c].opened = int32(time + 1)
	}
}

// Close records that c was expanded. A nil trace records nothing.
func (t *Trace) Close(c grid.Cell, time int) {
	if t != nil && t.times[c].closed == 0 {
		t.times[c].closed = int32(time + 1)
	}
}

// Times returns when c joined the frontier and when it was expanded, or -1 for never.
func (t *Trace) Times(c grid.Cell) (opened, closed int) {
	return int(t.times[c].opened) - 1, int(t.times[c].closed) - 1
}

// cleared returns n zero values, in s's memory where they fit.
func cleared[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}
