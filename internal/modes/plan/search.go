package plan

import (
	"pathlab/internal/job"
	"pathlab/internal/modes/plan/sandbox"
	"pathlab/planners"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// searchers holds each planner's search, which is built once and moved from map to map.
type searchers map[*planner]planners.Search

func (all searchers) on(g *grid.Graph, p *planner, o *options) (search planners.Search, err error) {
	if err := p.check(g); err != nil {
		return nil, err
	}
	if built := all[p]; built != nil {
		built.Use(g)
		return built, nil
	}
	if p.build == nil {
		search, err = prolog.New(g, p.program)
	} else {
		search, err = p.build(g, o)
	}
	if err == nil {
		all[p] = search
	}
	return search, err
}

// release ends any child process.
func (all searchers) release() {
	for _, search := range all {
		if child, ok := search.(*sandbox.Search); ok {
			child.Release()
		}
	}
}

// query is one search to run in slices.
type query struct {
	start, goal grid.Cell
	trace       *planners.Trace
}

// answer is the outcome of a query so far, with the time of the search alone.
type answer struct {
	planners.Result
	job.Stopwatch
}

// tiles counts all the work of the search, its oracle's included.
func (a *answer) tiles() int { return a.Expanded + a.OracleExpanded }

// run takes the query to its end, and keeps the answer up to date as it goes.
func (q query) run(search planners.Search, into *answer, yield work.Yield) (err error) {
	const tilesPerSlice = 256
	defer search.Close()
	stop := into.Start()
	search.Start(q.start, q.goal, q.trace)
	for {
		done := search.Advance(tilesPerSlice)
		stop()
		into.Result, err = search.Result()
		if done {
			return err
		}
		yield.Now()
		stop = into.Start()
	}
}
