package plan

import (
	"cmp"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/view"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// run searches as fast as it can, and plays the trace of that search at a pace that people can follow.
// One clock covers the search and then the walk, so the timeline is just that clock.
type run struct {
	*options
	setup     setup.Setup
	planner   *planner
	watched   bool
	searchers searchers

	graph *grid.Graph
	query query
	// The jobs run in this order. Those that the run has no need of are nil.
	finding, measuring, comparing *job.Job

	answer     answer
	transcript transcript
	optimum    grid.Cost
	track      view.Track
	field      *planners.Field
	comparison comparison

	clock float64 // seconds
	// followsEdit skips the show of the search, so that the plan follows the brush.
	followsEdit bool
}

func (r *run) Update(next setup.Setup) error {
	r.options = optionsOf(next)
	if next.SameTask(r.setup) {
		return nil
	}
	r.Close()
	r.followsEdit = r.graph != nil
	r.setup = next
	r.graph, r.query.start, r.query.goal = next.Graph(nil)
	r.answer = answer{}
	r.clock = 0
	r.finding = job.New(r.find)
	if r.watched {
		r.query.trace = cmp.Or(r.query.trace, &planners.Trace{})
		r.query.trace.Reset(r.graph.Size)
		r.measuring = job.New(r.measure)
	}
	if r.compare {
		r.comparison = newComparison(r.planner, r.graph)
		r.comparing = job.New(r.compareAll)
	}
	return r.planner.check(r.graph)
}

// find answers the query, and if the planner promises no least cost, finds that too.
func (r *run) find(yield work.Yield) error {
	search, err := r.searchers.on(r.graph, r.planner, r.options)
	if err != nil {
		return err
	}
	yield.Now()
	err = r.query.run(search, &r.answer, yield)
	r.transcript = transcriptOf(search)
	r.searchers.release() // a class's programs must not all hold their memory at once
	if err != nil {
		return mode.WithSections(err, r.transcript.sections())
	}
	r.track = view.NewTrack(r.graph, r.answer.Path)
	best := r.answer
	if r.answer.Found && !r.planner.optimal(r.graph, r.options) {
		untraced := query{start: r.query.start, goal: r.query.goal}
		err = untraced.run(planners.NewAStar(r.graph, planners.Safe, 1), &best, yield)
	}
	r.optimum = best.Path.Cost(r.graph)
	return err
}

// measure makes the field for the heatmap and the hover card.
func (r *run) measure(yield work.Yield) (err error) {
	r.field, err = planners.NewField(r.graph, grid.TerrainCost, r.query.goal, yield)
	return err
}

func (r *run) Advance(seconds float64, slice job.Slice) error {
	if err := job.AdvanceInTurn(slice, r.finding, r.measuring, r.comparing); err != nil {
		return err
	}
	if r.followsEdit {
		r.clock = r.searchSeconds()
		r.followsEdit = !r.finding.Done()
	}
	r.clock = min(r.clock+seconds, r.length())
	return nil
}

func (r *run) Status() mode.Status {
	status := mode.Status{
		Phase:    "Walking",
		Progress: mode.Unknown,
		Done:     r.finding.Done() && r.clock >= r.length(),
		Busy:     job.Busy(r.finding, r.measuring, r.comparing),
	}
	if r.searching() {
		status.Phase = "Searching"
	}
	return status
}

func (r *run) Source() (name, text string) { return r.planner.name + ".pl", string(r.planner.program) }

func (r *run) Close() {
	r.finding.Stop()
	r.measuring.Stop()
	r.comparing.Stop()
	r.searchers.release()
}
