package plan

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/maps"
	"pathlab/planners"
	"pathlab/planners/jps"
	"pathlab/sim/grid"
	"pathlab/sim/work"
	"pathlab/sprites"
)

const (
	// A scenario file's lengths are rounded, some to two decimals.
	lengthTolerance  = 0.01
	queriesPerSecond = 8
	// preparedMethod stands for a jump point graph with a contraction hierarchy.
	preparedMethod = "jump-graph-ch"
)

// batch answers every query of a Moving AI scenario. That format's lengths know only free and blocked tiles,
// so the batch ignores terrain and specials.
type batch struct {
	planner    *planner
	searchers  searchers
	tiles      *grid.Grid
	hasTerrain bool // or specials
	graph      *grid.Graph
	queries    []maps.Query

	job    *job.Job
	due    float64 // how many queries should have been answered by now
	latest grid.Path
	result batchResult
}

type batchResult struct {
	Status         string     `json:"status"`
	Method         string     `json:"method"` // the planner's name, or preparedMethod
	Queries        int        `json:"queries"`
	Matched        int        `json:"matched"`
	Skipped        int        `json:"skipped"` // because an end is blocked
	Seconds        float64    `json:"seconds"`
	PrepareSeconds float64    `json:"prepare_seconds"`
	Lengths        []*float64 `json:"lengths"`
}

func (r batchResult) Succeeded() bool { return r.Matched+r.Skipped == r.Queries }

// Update starts the batch again if the tiles have changed.
func (b *batch) Update(next setup.Setup) error {
	if next.Tiles == b.tiles {
		return nil
	}
	o := optionsOf(next)
	queries, err := readQueries(o.scenario.Data, next.Tiles)
	if err != nil {
		return o.scenario.Blame(err)
	}
	b.Close()
	plain := maps.Plain(next.Tiles)
	*b = batch{
		planner:    b.planner,
		searchers:  b.searchers,
		tiles:      next.Tiles,
		hasTerrain: !plain.Equal(next.Tiles),
		graph:      grid.NewGraph(plain, grid.Eight),
		queries:    queries,
		result:     batchResult{Method: b.planner.name, Queries: len(queries)},
	}
	b.job = job.New(func(yield work.Yield) error {
		search, err := b.prepare(o, yield)
		if err != nil {
			return err
		}
		return b.answerAll(search, yield)
	})
	return b.planner.check(b.graph)
}

// readQueries keeps the rows that have a blocked end, as some published scenarios do.
func readQueries(data []byte, tiles *grid.Grid) ([]maps.Query, error) {
	scenario, err := maps.ParseScenario(data)
	if err != nil {
		return nil, err
	}
	if err := scenario.CheckSize(tiles.Size); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(scenario.Queries, func(q maps.Query) bool { return !isBlocked(q, tiles) }) {
		return nil, errors.New("every query starts or ends on an obstacle; the scenario may be for another map")
	}
	return scenario.Queries, nil
}

func isBlocked(q maps.Query, tiles *grid.Grid) bool {
	return tiles.At(q.Start) == grid.Obstacle || tiles.At(q.Goal) == grid.Obstacle
}

func (b *batch) prepare(o *options, yield work.Yield) (planners.Search, error) {
	var watch job.Stopwatch
	stop := watch.Start()
	first := b.queries[slices.IndexFunc(b.queries, func(q maps.Query) bool { return !isBlocked(q, b.tiles) })]
	b.graph.Reachable(b.graph.Cell(first.Start), b.graph.Cell(first.Goal)) // the first call labels the regions
	search, err := b.searchers.on(b.graph, b.planner, o)
	if err != nil {
		return nil, err
	}
	untimedYield := func() { // the time until the next slice is not the planner's
		stop()
		yield.Now()
		stop = watch.Start()
	}
	if s, ok := search.(*jps.Search); ok && s.PrepareFor(b.ends(), untimedYield) {
		b.result.Method = preparedMethod
	}
	stop()
	b.result.PrepareSeconds = watch.Seconds
	return search, nil
}

// ends lists the queries that will be asked.
func (b *batch) ends() []jps.Ends {
	ends := make([]jps.Ends, 0, len(b.queries))
	for _, q := range b.queries {
		if !isBlocked(q, b.tiles) {
			ends = append(ends, jps.Ends{Start: b.graph.Cell(q.Start), Goal: b.graph.Cell(q.Goal)})
		}
	}
	return ends
}

func (b *batch) answerAll(search planners.Search, yield work.Yield) error {
	var a answer // its stopwatch adds up all the queries
	for i, row := range b.queries {
		yield.Now()
		for float64(i) >= b.due {
			b.job.Suspend()
		}
		if isBlocked(row, b.tiles) {
			b.result.Skipped++
			b.result.Lengths = append(b.result.Lengths, nil)
			b.latest = grid.Path{Start: b.graph.Cell(row.Start)}
			continue
		}
		q := query{start: b.graph.Cell(row.Start), goal: b.graph.Cell(row.Goal)}
		if err := q.run(search, &a, yield); err != nil {
			return err
		}
		var length *float64
		if a.Found {
			length = new(a.Path.Length())
		}
		if matches(length, row) {
			b.result.Matched++
		}
		b.latest = a.Path
		b.result.Lengths = append(b.result.Lengths, length)
		b.result.Seconds = a.Seconds
	}
	return nil
}

func matches(length *float64, q maps.Query) bool {
	if length == nil {
		return !q.HasPath()
	}
	return math.Abs(*length-q.Length) <= lengthTolerance
}

func (b *batch) answered() int { return len(b.result.Lengths) }

func (b *batch) Advance(seconds float64, slice job.Slice) error {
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
		Phase:    "Answering queries",
		Progress: float64(b.answered()) / float64(len(b.queries)),
		Done:     b.job.Done(),
		Busy:     !b.job.Done() && float64(b.answered()) < b.due,
	}
}

func (b *batch) Draw(v *view.View) {
	v.Terrain(b.tiles, nil)
	if b.answered() > 0 {
		v.Track(view.NewTrack(b.graph, b.latest), sprites.Route, 1)
		q := b.queries[b.answered()-1]
		v.Ends(q.Start, q.Goal)
	}
}

func (b *batch) Report() view.Report {
	var report view.Report
	var details []string
	if b.result.Method == preparedMethod {
		details = append(details, "The answers come from a jump point graph with a contraction hierarchy.")
	}
	if b.hasTerrain {
		details = append(details, "A scenario counts every free tile as floor.")
	}
	report.Detail = strings.Join(details, " ")
	asked := len(b.queries) - b.result.Skipped
	report.Headline = fmt.Sprintf("%s of %s lengths match", spell.Count(b.result.Matched), spell.Count(asked))
	if b.result.Matched+b.result.Skipped < b.answered() {
		i := 0
		for isBlocked(b.queries[i], b.tiles) || matches(b.result.Lengths[i], b.queries[i]) {
			i++
		}
		q := b.queries[i]
		report.Tone = view.Failure
		report.Detail = fmt.Sprintf("The first that differs is query %d, from %v to %v.", i+1, q.Start, q.Goal)
	} else if b.job.Done() {
		report.Tone = view.Success
	}
	if b.result.Skipped > 0 {
		report.Add("Skipped, with a blocked end", spell.Count(b.result.Skipped))
	}
	report.Add(view.TimeLabel, spell.Duration(b.result.Seconds))
	report.Add("Prepared in", spell.Duration(b.result.PrepareSeconds))
	return report
}

func (b *batch) Result() mode.Result {
	out := b.result
	out.Status = "mismatched"
	if out.Succeeded() {
		out.Status = "matched"
	}
	return out
}

func (b *batch) Close() {
	b.job.Stop()
	b.searchers.release()
}
