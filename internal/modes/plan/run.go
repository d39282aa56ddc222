package plan

import (
	"math"
	"slices"

	"pathlab/internal/mode"
	"pathlab/planners"
	"pathlab/sim/grid"
)

var searchPace = mode.Quickening{Initial: 60, Growth: 0.9}

// run searches as fast as it can, and plays the trace of that search at a pace that people can follow.
// One clock covers the search and then the walk, so the timeline is just that clock.
type run struct {
	*options
	world   *mode.World
	watched bool
	garage  garage

	graph   *grid.Graph
	query   query
	planner *planner
	search  *mode.Job
	outcome planners.Result
	watch   mode.Stopwatch
	optimum grid.Cost
	track   mode.Track

	survey     *mode.Job
	field      *planners.Field
	comparison *comparison

	clock float64
	// hurry skips the show after an edit, so that the plan follows the brush.
	hurry bool
}

func newRun(o *options, p *planner, w *mode.World, watched bool) *run {
	r := &run{options: o, planner: p, world: w, watched: watched, garage: garage{}}
	if watched {
		r.query.trace = &planners.Trace{}
	}
	r.begin()
	return r
}

func (r *run) begin() {
	r.graph, r.query.start, r.query.goal = r.world.Graph()
	r.outcome, r.watch, r.clock = planners.Result{}, mode.Stopwatch{}, 0
	r.search = mode.NewJob(r.find)
	if r.watched {
		r.query.trace.Reset(r.graph.Size)
		r.survey = mode.NewJob(r.measure)
	}
	if r.compare {
		r.comparison = newComparison(r.garage, r.planner, r.graph, r.query, r.options)
	}
}

func (r *run) find(pause func()) error {
	search, err := r.garage.searcher(r.planner, r.graph, r.options)
	if err != nil {
		return err
	}
	pause()
	if err := r.query.answer(search, &r.outcome, &r.watch, pause); err != nil {
		return err
	}
	r.outcome.Path.Moves = slices.Clone(r.outcome.Path.Moves) // the comparison reuses the searcher
	r.optimum, r.track = r.outcome.Path.Cost(r.graph), mode.NewTrack(r.graph, r.outcome.Path)
	if !r.outcome.Found || r.planner.optimal(r.graph, r.options) {
		return nil
	}
	var best planners.Result
	err = query{start: r.query.start, goal: r.query.goal}.answer(planners.NewAStar(r.graph, planners.Safe, 1), &best, &mode.Stopwatch{}, pause)
	r.optimum = best.Path.Cost(r.graph)
	return err
}

func (r *run) measure(pause func()) error {
	r.field = planners.Survey(r.graph, grid.TerrainCost, r.query.goal, pause)
	return nil
}

func (r *run) MapChanged() error {
	r.Close()
	r.begin()
	r.hurry = true
	return nil
}

// searchSeconds is how long the search so far takes to show.
func (r *run) searchSeconds() float64 { return searchPace.Seconds(float64(r.outcome.Expanded)) }

func (r *run) length() float64 {
	if !r.search.Done() {
		return r.searchSeconds()
	}
	return r.searchSeconds() + r.track.Seconds()
}

// shown is the number of expansions played so far.
func (r *run) shown() int { return min(int(searchPace.Work(r.clock)+1e-6), r.outcome.Expanded) }

func (r *run) searching() bool { return !r.search.Done() || r.clock < r.searchSeconds() }

// walked is the share of the walk played so far.
func (r *run) walked() float64 {
	if r.searching() || r.track.Moves() == 0 {
		return 0
	}
	return (r.clock - r.searchSeconds()) / r.track.Seconds()
}

func (r *run) Advance(seconds float64, slice mode.Slice) error {
	jobs := []*mode.Job{r.search, r.survey}
	if r.comparison != nil {
		jobs = append(jobs, r.comparison.job)
	}
	if err := mode.AdvanceInTurn(slice, jobs...); err != nil {
		return err
	}
	if r.hurry {
		r.clock, r.hurry = r.searchSeconds(), !r.search.Done()
	}
	r.clock = min(r.clock+seconds, r.length())
	return nil
}

func (r *run) Step() error {
	if r.searching() {
		r.clock = min(searchPace.Seconds(float64(r.shown()+1)), r.length())
	} else {
		r.clock = r.searchSeconds() + r.track.Seconds()*r.track.ShareAfter(r.track.MovesBy(r.walked())+1)
	}
	return nil
}

func (r *run) Position() (float64, bool) {
	return r.clock / max(r.length(), math.SmallestNonzeroFloat64), r.search.Done() && r.length() > 0
}

func (r *run) Seek(share float64) { r.clock = share * r.length() }

func (r *run) Status() mode.Status {
	status := mode.Status{
		Phase: "Walking", Progress: mode.Unknown, Done: r.search.Done() && r.clock >= r.length(),
		Busy: !r.search.Done() || !r.survey.Done() || r.comparison != nil && !r.comparison.job.Done(),
	}
	if r.searching() {
		status.Phase = "Searching"
	}
	return status
}

func (r *run) Source() (name, text string) { return r.planner.name + ".pl", string(r.planner.program) }

func (r *run) Close() {
	r.search.Stop()
	r.survey.Stop()
	defer r.garage.release()
	if r.comparison != nil {
		r.comparison.job.Stop()
	}
}
