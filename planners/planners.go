// Package planners finds paths on a [grid.Graph], and measures distances to a goal.
//
// Every planner is a [Search]: it is built once for a graph, answers any number of queries,
// and advances in slices so that a caller can show it at work. [Find] runs one query to its end.
// This package has [AStar] and Dijkstra's algorithm, and the packages below it have the others.
//
// A distance oracle tells how far any tile is from one goal. A [Field] works out every distance
// in advance, and [OnDemand] only as many as it must.
//
// To expand a tile is to look at the moves from it. The frontier, or open list,
// holds the tiles that a search has reached but not yet expanded.
package planners

import (
	"errors"
	"math"

	"pathlab/sim/grid"
)

// Search is a planner that can be stepped. It is not safe for concurrent use.
type Search interface {
	// Use moves the planner to another graph, and keeps what memory it can. It abandons a running query.
	Use(g *grid.Graph)
	// Start begins a query and abandons any earlier one. The trace may be nil, and is otherwise reset.
	// A start or goal off the map ends the query at once, with [ErrOffMap] as the error of Result.
	Start(start, goal grid.Cell, trace *Trace)
	// Advance expands up to n tiles and reports whether the query has ended.
	Advance(n int) (done bool)
	// Result returns the outcome so far, which belongs to the caller. Finding no path is not an error.
	Result() (Result, error)
	// Close abandons a running query, and releases what it holds. The planner can be started again.
	Close()
}

// Result is the outcome of a query.
type Result struct {
	Found bool
	Path  grid.Path
	// Expanded counts the tiles that the planner itself expanded.
	Expanded int
	// OracleExpanded counts those that a distance oracle expanded on its behalf, if it asked one.
	OracleExpanded int
}

var (
	// ErrOffMap is wrapped by the error for a cell that is not a tile of the map.
	ErrOffMap = errors.New("off the map")
	// ErrNoGraph is the error for a nil graph.
	ErrNoGraph = errors.New("the graph is nil")
	// ErrAbandoned is the error of a query that was closed before it ended.
	ErrAbandoned = errors.New("the search was abandoned")
)

// Find runs one query to its end. The result belongs to the caller.
func Find(s Search, start, goal grid.Cell) (Result, error) {
	runToEnd(s, start, goal)
	return s.Result()
}

// FindReusing is [Find] for batches. It saves a copy by reusing the planner's memory for the path,
// which the planner's next query overwrites.
func FindReusing(s Search, start, goal grid.Cell) (Result, error) {
	runToEnd(s, start, goal)
	return ResultReusing(s)
}

// ResultReusing is to the Result method what [FindReusing] is to [Find].
// A planner offers it by having a method of the same name.
func ResultReusing(s Search) (Result, error) {
	if s, ok := s.(reuser); ok {
		return s.ResultReusing()
	}
	return s.Result()
}

type reuser interface {
	ResultReusing() (Result, error)
}

func runToEnd(s Search, start, goal grid.Cell) {
	s.Start(start, goal, nil)
	for !s.Advance(math.MaxInt) {
		continue
	}
}
