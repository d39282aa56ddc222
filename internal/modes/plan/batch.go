package plan

import (
	"fmt"
	"math"

	"pathlab/internal/mode"
	"pathlab/maps"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// A scenario file's lengths are rounded, some to two decimals.
const lengthTolerance = 0.01

const queriesPerSecond = 8

// batch answers every query of a Moving AI scenario.
type batch struct {
	world   *mode.World
	graph   *grid.Graph
	queries []maps.Query
	job     *mode.Job
	garage  garage
	due     float64 // how many queries should have been answered by now
	latest  grid.Path
	result  batchResult
}

type batchResult struct {
	Status         string     `json:"status"`
	Queries        int        `json:"queries"`
	Matched        int        `json:"matched"`
	Seconds        float64    `json:"seconds"`
	PrepareSeconds float64    `json:"prepare_seconds"`
	Lengths        []*float64 `json:"lengths"`
}

func (r batchResult) Succeeded() bool { return r.Matched == r.Queries }

// preparer is a planner that can trade time up front for quicker queries.
type preparer interface{ Prepare(pause func()) bool }

// With fewer queries than this, preparing would take longer than it saves.
const worthPreparing = 50

func newBatch(o *options, p *planner, w *mode.World) (*batch, error) {
	queries, err := mode.ReadScenario(o.scenario, w.Grid)
	if err != nil {
		return nil, err
	}
	b := &batch{world: w, queries: queries, garage: garage{}, graph: grid.NewGraph(w.Grid, grid.Eight), result: batchResult{Queries: len(queries)}}
	b.job = mode.NewJob(func(pause func()) error {
		var preparation mode.Stopwatch
		stop := preparation.Start()
		b.graph.Reachable(b.graph.Cell(queries[0].Start), b.graph.Cell(queries[0].Goal)) // labels the regions
		search, err := b.garage.searcher(p, b.graph, o)
		if err != nil {
			return err
		}
		if s, ok := search.(preparer); ok && len(queries) >= worthPreparing {
			s.Prepare(pause)
		}
		stop()
		b.result.PrepareSeconds = preparation.Seconds
		return b.answerAll(search, pause)
	})
	return b, p.check(b.graph)
}

func (b *batch) answerAll(search planners.Search, pause func()) error {
	var watch mode.Stopwatch
	for i, q := range b.queries {
		for pause(); float64(i) >= b.due; {
			b.job.Yield()
		}
		var found planners.Result
		if err := (query{start: b.graph.Cell(q.Start), goal: b.graph.Cell(q.Goal)}).answer(search, &found, &watch, pause); err != nil {
			return err
		}
		var length *float64
		if found.Found {
			length = new(found.Path.Length())
		}
		if matches(length, q) {
			b.result.Matched++
		}
		b.latest = grid.Path{Start: found.Path.Start, Moves: append(b.latest.Moves[:0], found.Path.Moves...)}
		b.result.Lengths, b.result.Seconds = append(b.result.Lengths, length), watch.Seconds
	}
	return nil
}

func matches(length *float64, q maps.Query) bool {
	return length != nil && math.Abs(*length-q.Length) <= lengthTolerance
}

func (b *batch) answered() int { return len(b.result.Lengths) }

func (b *batch) Advance(seconds float64, slice mode.Slice) error {
	b.due += seconds * queriesPerSecond
	err := b.job.Advance(slice)
	b.due = min(b.due, float64(b.answered()+1))
	return err
}

func (b *batch) Step() error {
	b.due = float64(b.answered() + 1)
	return nil
}

func (b *batch) Status() mode.Status {
	return mode.Status{
		Phase: "Answering queries", Progress: float64(b.answered()) / float64(len(b.queries)),
		Done: b.job.Done(), Busy: !b.job.Done() && float64(b.answered()) < b.due,
	}
}

func (b *batch) Draw(v *mode.View) {
	v.Map(b.world, nil)
	if b.answered() > 0 {
		v.Track(mode.NewTrack(b.graph, b.latest), sprites.Route, 1)
		q := b.queries[b.answered()-1]
		v.Ends(q.Start, q.Goal)
	}
}

func (b *batch) Report() mode.Report {
	report := mode.Report{Headline: fmt.Sprintf("%s of %s lengths match", mode.Count(b.result.Matched), mode.Count(len(b.queries)))}
	if b.result.Matched < b.answered() {
		i := 0
		for matches(b.result.Lengths[i], b.queries[i]) {
			i++
		}
		report.Tone = mode.Failure
		report.Detail = fmt.Sprintf("The first that differs is query %d, from %v to %v.", i+1, b.queries[i].Start, b.queries[i].Goal)
	} else if b.job.Done() {
		report.Tone = mode.Success
	}
	report.Add(mode.TimeLabel, mode.Duration(b.result.Seconds))
	report.Add("Prepared in", mode.Duration(b.result.PrepareSeconds))
	return report
}

func (b *batch) Result() mode.Result {
	if b.result.Status = "mismatched"; b.result.Succeeded() {
		b.result.Status = "matched"
	}
	return b.result
}

func (b *batch) Close() {
	b.job.Stop()
	b.garage.release()
}
