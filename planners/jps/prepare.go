package jps

import (
	"pathlab/planners/jps/internal/ch"
	"pathlab/planners/jps/internal/subgoal"
	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// Work is estimated in steps of about a nanosecond.
const (
	// mostWorth refuses a map that would take over half a minute or so to prepare.
	mostWorth = 30_000_000_000

	stepsPerExpansion = 200
	stepsPerAnswer    = 3000 // once prepared
)

// Ends are the start and the goal of a query.
type Ends struct{ Start, Goal grid.Cell }

// Prepare builds a subgoal graph with a contraction hierarchy, and reports whether it could. From then on,
// a query without a trace is answered from that, and expands no jump point. Paths still have the least cost.
//
// That takes 8 bytes a tile, up to 32 MB for a table, and 28 bytes for each edge between corners.
// It refuses a map with over a million corners or 8 million edges, or one that would take minutes.
// Queries then go on searching.
func (s *Search) Prepare(yield work.Yield) bool { return s.prepare(mostWorth, yield) }

// PrepareFor is [Search.Prepare] if that is likely to save more time on these queries than it takes.
// To find out, it searches for a few of them. So it abandons a running query, and forgets the last result.
func (s *Search) PrepareFor(queries []Ends, yield work.Yield) bool {
	const (
		queriesPerSample   = 16
		mostSamples        = 32
		expansionsPerYield = 2048
	)
	samples := min(len(queries)/queriesPerSample, mostSamples)
	if s.subgoals != nil || samples == 0 {
		return s.subgoals != nil
	}
	var saved int64
	spacing := len(queries) / samples
	for i := range samples {
		sample := queries[i*len(queries)/samples+spacing/2]
		s.Start(sample.Start, sample.Goal, nil)
		for done := false; !done; yield.Now() {
			done = s.Advance(expansionsPerYield)
		}
		saved += stepsPerExpansion*int64(s.query.Result.Expanded) - stepsPerAnswer
	}
	return s.prepare(min(saved/int64(samples)*int64(len(queries)), mostWorth), yield)
}

func (s *Search) prepare(worth int64, yield work.Yield) bool {
	if s.subgoals == nil && Suits(s.graph) == nil {
		yield.Now()
		s.subgoals = subgoal.New(s.board, ch.NewBudget(worth, yield))
	}
	return s.subgoals != nil
}

func (s *Search) answerFromSubgoals() {
	start, goal := s.graph.Pos(s.query.Start), s.graph.Pos(s.query.Goal)
	s.waypoints = s.subgoals.AppendWaypoints(s.waypoints[:0], start, goal)
	if len(s.waypoints) == 0 {
		s.query.End(nil)
		return
	}
	s.succeed()
}
