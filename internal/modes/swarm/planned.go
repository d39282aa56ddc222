package swarm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/maps/solution"
	"pathlab/planners/mapf"
	"pathlab/sim/work"
)

// planned is the swarm whose every move is planned in advance.
type planned struct {
	playback // it has no plan until planning has ended with one
	job      *job.Job
	planner  *mapf.Planner
	outcome  mapf.Outcome

	costs    mapf.Costs
	first    mapf.Costs // before refining
	refining bool
	history  view.Curve
}

func (p *planned) begin() error {
	p.Close()
	*p = planned{playback: playback{task: p.task}}
	p.resetShow(false, 1)
	p.job = job.New(p.solve)
	what := fmt.Sprintf("the distance tables of %s on this %v map", spell.Plural(len(p.trips), "agent"), p.graph.Size)
	fits := job.CheckMemory(mapf.Bytes(p.graph.Size, len(p.trips)), what, useFewer)
	return cmp.Or(mapf.Suits(p.graph), p.checkDistinctGoals(), fits)
}

func (p *planned) Update(next setup.Setup) error {
	changed, err := p.update(next)
	if err != nil || !changed {
		return err
	}
	return p.begin()
}

// ownTime adds up the planner's own time, which in the window is only a part of each frame.
type ownTime struct {
	yield   work.Yield
	seconds float64
	resumed time.Time
}

// limit returns a context that is cancelled by the yield, once the planner has had that many more seconds.
func (t *ownTime) limit(seconds float64) (context.Context, work.Yield) {
	ctx, cancel := context.WithCancel(context.Background())
	deadline := t.seconds + seconds
	return ctx, func() {
		t.seconds += time.Since(t.resumed).Seconds()
		t.yield.Now()
		t.resumed = time.Now()
		if t.seconds >= deadline {
			cancel()
		}
	}
}

func (p *planned) solve(yield work.Yield) (err error) {
	spent := &ownTime{yield: yield, resumed: time.Now()}
	trips := make([]mapf.Trip, len(p.trips))
	for i := range trips {
		trips[i].Start, trips[i].Goal = p.ends(i)
	}
	p.planner, err = mapf.New(p.graph, trips, p.source(firstRunStream))
	if err != nil {
		return err
	}
	p.outcome = p.planner.Solve(spent.limit(p.timeLimit))
	p.first = p.planner.Costs()
	p.costs = p.first
	if p.outcome != mapf.Solved {
		return nil
	}
	if p.refine > 0 {
		if err := p.improve(spent); err != nil {
			return err
		}
	}
	plan, err := p.bestPlan()
	p.setPlan(plan)
	return err
}

// bestPlan returns the planner's best so far.
func (p *planned) bestPlan() (solution.Plan, error) {
	paths, err := p.planner.Plan()
	if err != nil {
		return solution.Plan{}, err
	}
	return solution.OfCells(p.graph.Size, paths)
}

func (p *planned) improve(spent *ownTime) error {
	const secondsPerPoint = 0.02
	ctx, yield := spent.limit(p.refine)
	charted := math.Inf(-1)
	p.refining = true
	err := p.planner.Refine(ctx, func() {
		if spent.seconds-charted > secondsPerPoint {
			charted = spent.seconds
			p.costs = p.planner.Costs()
			p.history.Add(spent.seconds, float64(p.costs.Sum))
		}
		yield()
	})
	p.refining = false
	p.costs = p.planner.Costs()
	return err
}

func (p *planned) Advance(seconds float64, slice job.Slice) error {
	err := job.AdvanceInTurn(slice, p.job, p.focusJob())
	p.play(seconds)
	return err
}

func (p *planned) Status() mode.Status {
	if !p.job.Done() {
		return mode.Status{Phase: "Planning", Progress: mode.Unknown, Busy: true}
	}

	return mode.Status{Phase: "Walking", Progress: mode.Unknown, Done: p.played(), Busy: !p.focus.job.Done()}
}

func (p *planned) Close() {
	p.job.Stop()
	p.focus.job.Stop()
}
