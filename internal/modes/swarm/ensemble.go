package swarm

import (
	"fmt"
	"math"
	"sync/atomic"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/sim/random"
	"pathlab/sim/spn"
	"pathlab/sim/walk"
)

// A watched agent on its own gets its histogram and exact mean unasked, within these bounds.
const (
	casualRuns   = 2000
	casualEvents = 30_000_000
	casualTiles  = 100_000
)

// ensemble is what many runs of the task say: sampled times, and for one agent the exact mean.
type ensemble struct {
	sampling, solving *mode.Job
	// times holds each run's time, unfinished if it did not arrive, and NaN until it has run.
	times        []float64
	done, events atomic.Int64
	expected     float64 // NaN until it is known
}

const unfinished = -1

func newEnsemble(r *run) *ensemble {
	e, model, casual := &ensemble{expected: math.NaN()}, r.model, r.watched && len(r.trips) == 1
	if _, free := r.graph.Ranks(); r.exact || casual && free <= casualTiles {
		e.solving = mode.NewJob(func(pause func()) (err error) {
			a := r.agents[0]
			if e.expected, err = model.ExpectedTime(a.Start, a.Goal, a.Oracle, pause); err != nil {
				return &setting.Error{Name: "exact", Err: fmt.Errorf("%w; use a smaller map, or --runs alone", err)}
			}
			return nil
		})
	}
	runs, budget := r.runs, int64(math.MaxInt64)
	if runs == 1 && !casual {
		return e
	} else if runs == 1 {
		runs, budget = casualRuns, casualEvents
	}
	e.times = make([]float64, runs)
	for i := range e.times {
		e.times[i] = math.NaN()
	}
	e.sampling = mode.NewJob(func(func()) error {
		return e.sampling.Parallel(runs, func(pause func()) func(int) error {
			sample := r.sampler(&model, func(events int) bool {
				pause()
				return e.events.Add(int64(events)) < budget
			})
			return func(i int) (err error) {
				if e.events.Load() < budget {
					e.times[i], err = sample(i)
				}
				e.done.Add(1)
				return err
			}
		})
	})
	return e
}

// sampler returns a function that makes run i. It reports its events now and then, and gives up if told to.
func (r *run) sampler(model *walk.Model, proceed func(events int) bool) func(i int) (float64, error) {
	const batch = 2048
	agents := r.fields.walkers(r.task)
	if a := agents[0]; len(agents) == 1 {
		net, err := spn.NewSimulator(model.Net(a.Goal, a.Oracle))
		return func(i int) (float64, error) {
			if err == nil {
				err = net.Reset(map[spn.Place]int{spn.Place(a.Start): 1}, random.New(uint64(r.world.Seed), uint64(firstRunStream+i)))
			}
			for before := 0; err == nil && !net.Dead() && before < r.maxEvents; before = net.Events() {
				if err = net.Run(math.Inf(1), min(batch, r.maxEvents-before)); !proceed(net.Events() - before) {
					return math.NaN(), err
				}
			}
			if err != nil || net.Marking()[a.Goal] == 0 {
				return unfinished, err
			}
			return net.Time(), nil
		}
	}
	return func(i int) (float64, error) {
		swarm, err := r.newSwarm(model, agents, i)
		var last walk.Event
		for events := 1; err == nil && events <= r.maxEvents && !math.IsInf(swarm.Next(), 1); events++ {
			if last, err = swarm.Step(); events%batch == 0 {
				proceed(batch)
			}
		}
		if err != nil || swarm.Arrived() < len(agents) {
			return unfinished, err
		}
		return last.Time, nil
	}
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
