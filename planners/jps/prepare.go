package jps

import (
	"pathlab/planners/jps/internal/ch"
	"pathlab/planners/jps/internal/jumpgraph"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/work"
)

const (
	mostSamples = 32

	// Work is estimated in steps of about a nanosecond.
	stepsPerExpansion = 250
	stepsPerAnswer    = 2500 // about the least, once prepared
)

// Ends are the start and the goal of a query.
type Ends struct{ Start, Goal grid.Cell }

// Prepare builds a jump point graph with a contraction hierarchy, and reports whether it did. From then on,
// a query without a trace is answered from that, and expands no jump point. Paths still have the least cost.
//
// That keeps 11 bytes a tile, up to 32 MB for a table, and 28 bytes for each edge between corners.
// Queries go on searching on a map that has over a million corners or 8 million edges, or would take minutes.
// They also do on a large map so open that searching is the quicker way.
func (s *Search) Prepare(yield work.Yield) bool {
	const (
		manyQueries = 1 << 24
		mostDraws   = 1000
	)
	if !s.mayPrepare() {
		return s.prepared != nil
	}
	g := s.graph
	source := random.New(1, 0)
	var sample []Ends
	for draws := 0; draws < mostDraws && len(sample) < mostSamples; draws++ {
		ends := Ends{Start: grid.Cell(source.IntN(g.Cells())), Goal: grid.Cell(source.IntN(g.Cells()))}
		if g.Reachable(ends.Start, ends.Goal) {
			sample = append(sample, ends)
		}
	}
	perQuery := stepsPerAnswer + s.meanSteps(sample, yield) // a tie goes to preparing, which was asked for
	s.prepared = jumpgraph.New(s.board, ch.NewBudget(manyQueries, perQuery, yield))
	return s.prepared != nil
}

// PrepareFor is [Search.Prepare] if that is likely to save more time on these queries than it takes.
// To find out, it searches for a few of them.
func (s *Search) PrepareFor(queries []Ends, yield work.Yield) bool {
	const queriesPerSample = 16
	if !s.mayPrepare() || len(queries) < queriesPerSample {
		return s.prepared != nil
	}
	// Scenarios are often sorted by length, so this takes the middle one of each stretch.
	sample := make([]Ends, min(len(queries)/queriesPerSample, mostSamples))
	for i := range sample {
		sample[i] = queries[(2*i+1)*len(queries)/(2*len(sample))]
	}
	perQuery := s.meanSteps(sample, yield) - stepsPerAnswer
	s.prepared = jumpgraph.New(s.board, ch.NewBudget(int64(len(queries)), perQuery, yield))
	return s.prepared != nil
}

// mayPrepare reports whether there is anything to prepare, within the limit on corners.
func (s *Search) mayPrepare() bool {
	return s.prepared == nil && Suits(s.graph) == nil && s.board.CornerCount() <= ch.MaxNodes
}

// meanSteps measures the work of searching. It uses a search of its own, which leaves a running query alone.
func (s *Search) meanSteps(sample []Ends, yield work.Yield) int64 {
	const expansionsPerYield = 2048
	trial := Search{graph: s.graph, board: s.board, stops: newStops(s.board)}
	var expanded int64
	for _, ends := range sample {
		trial.Start(ends.Start, ends.Goal, nil)
		for done := false; !done; yield.Now() {
			done = trial.Advance(expansionsPerYield)
		}
		expanded += int64(trial.query.Result.Expanded)
	}
	return stepsPerExpansion * expanded / int64(max(len(sample), 1))
}

func (s *Search) answerFromPrepared() {
	start, goal := s.graph.Pos(s.query.Start), s.graph.Pos(s.query.Goal)
	s.waypoints = s.prepared.AppendWaypoints(s.waypoints[:0], start, goal)
	if len(s.waypoints) == 0 {
		s.query.End(nil)
		return
	}
	s.succeed()
}
