package swarm

import (
	"math"
	"slices"
	"sync/atomic"

	"pathlab/internal/job"
	"pathlab/internal/setup/setting"
	"pathlab/sim/spn"
	"pathlab/sim/walk"
	"pathlab/sim/work"
)

// A watched agent on its own gets its histogram and exact mean unasked, within these bounds.
const (
	unaskedRuns   = 2000
	unaskedEvents = 30_000_000
	unaskedTiles  = 100_000
)

// ensemble is what many runs of the task say: sampled times, and for one agent the exact mean.
type ensemble struct {
	run   *run
	model walk.Model

	sampling, solving *job.Job
	// times holds each run's time, unfinished if it did not arrive, and NaN until it has run.
	times        []float64
	done, events atomic.Int64
	budget       int64   // of events, in all runs together
	expected     float64 // NaN until it is known
}

const unfinished = -1

func newEnsemble(r *run) *ensemble {
	e := &ensemble{run: r, model: r.model, budget: math.MaxInt64, expected: math.NaN()}
	unasked := r.watched && len(r.trips) == 1
	if _, free := r.graph.SharedRanks(); r.exact || unasked && free <= unaskedTiles {
		e.solving = job.New(e.solve)
	}
	switch {
	case r.runs > 1:
		e.times = slices.Repeat([]float64{math.NaN()}, r.runs)
	case unasked:
		e.times = slices.Repeat([]float64{math.NaN()}, unaskedRuns)
		e.budget = unaskedEvents
	default:
		return e
	}
	e.sampling = job.New(func(work.Yield) error { return e.sampling.Parallel(len(e.times), e.newWorker) })
	return e
}

func (e *ensemble) solve(yield work.Yield) (err error) {
	a := e.run.walkers[0]
	e.expected, err = e.model.ExpectedTime(a.Start, a.Goal, a.Oracle, yield)
	if err != nil {
		return setting.Errorf("exact", "%w; use a smaller map, or --runs alone", err)
	}
	return nil
}

// sampler makes run i, and returns its time.
type sampler func(i int) (float64, error)

func (e *ensemble) newWorker(yield work.Yield) job.Worker {
	sample, err := e.newSampler(yield)
	return func(i int) error {
		if err == nil && e.events.Load() < e.budget {
			e.times[i], err = sample(i)
		}
		e.done.Add(1)
		return err
	}
}

func (e *ensemble) newSampler(yield work.Yield) (sampler, error) {
	agents, err := e.run.fields.walkers(e.run.task, yield)
	if err != nil {
		return nil, err
	}
	if len(agents) > 1 {
		return func(i int) (float64, error) { return e.sampleSwarm(agents, i, yield) }, nil
	}
	// One agent is a plain Petri net, which is quicker to run and to reset.
	net, err := e.model.Net(agents[0].Goal, agents[0].Oracle)
	if err != nil {
		return nil, err
	}
	simulator, err := spn.NewSimulator(net)
	return func(i int) (float64, error) { return e.sampleWalk(simulator, agents[0], i, yield) }, err
}

const eventsPerYield = 2048

func (e *ensemble) sampleWalk(net *spn.Simulator, a walk.Agent, i int, yield work.Yield) (float64, error) {
	r := e.run
	if err := net.Reset(map[spn.Place]int{spn.Place(a.Start): 1}, r.source(firstRunStream+i)); err != nil {
		return unfinished, err
	}
	for !net.Dead() && net.Events() < r.maxEvents {
		before := net.Events()
		if err := net.Run(math.Inf(1), min(eventsPerYield, r.maxEvents-before)); err != nil {
			return unfinished, err
		}
		yield.Now()
		if e.events.Add(int64(net.Events()-before)) >= e.budget {
			return math.NaN(), nil
		}
	}
	if net.Tokens(spn.Place(a.Goal)) == 0 {
		return unfinished, nil
	}
	return net.Time(), nil
}

func (e *ensemble) sampleSwarm(agents []walk.Agent, i int, yield work.Yield) (float64, error) {
	swarm, err := e.run.newSwarm(&e.model, agents, i)
	if err != nil {
		return unfinished, err
	}
	var last walk.Event
	for events := 1; events <= e.run.maxEvents && !math.IsInf(swarm.Next(), 1); events++ {
		last, err = swarm.Step()
		if err != nil {
			return unfinished, err
		}
		yield.Every(eventsPerYield, events)
	}
	if swarm.Arrived() < len(agents) {
		return unfinished, nil
	}
	return last.Time, nil
}

func (e *ensemble) stop() {
	e.solving.Stop()
	e.sampling.Stop()
}

func (e *ensemble) progress() float64 { return float64(e.done.Load()) / float64(len(e.times)) }

// finished returns the times of the runs that have arrived.
func (e *ensemble) finished() []float64 {
	times := make([]float64, 0, len(e.times))
	for _, time := range e.times {
		if time >= 0 {
			times = append(times, time)
		}
	}
	return times
}
