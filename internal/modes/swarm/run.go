package swarm

import (
	"errors"
	"math"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/sim/random"
	"pathlab/sim/walk"
)

const (
	// pace is the simulated time that passes in a second, at normal speed.
	pace = 1.6
	// longestWait is the most simulated time for which the window shows nothing happening.
	longestWait = 1.2
	// eventsPerCheck is how often the clock is read.
	eventsPerCheck = 128
)

// run is the stochastic swarm.
type run struct {
	stage
	watched bool
	fields  fields
	lens    lens

	model   walk.Model
	prepare *mode.Job
	agents  []walk.Agent
	swarm   *walk.Swarm
	now     float64 // the time on show, which lies between the last event and the next
	time    float64
	events  int
	watch   mode.Stopwatch

	ensemble *ensemble
	arrivals mode.Curve
	dwell    dwell
	requests requests
}

func newRun(t *task, watched bool) (*run, error) {
	if t.exact && len(t.trips) > 1 {
		return nil, &setting.Error{Name: "exact", Err: errors.New("it solves for one agent; add --agents 1")}
	}
	r := &run{watched: watched}
	r.stage = stage{task: t, restart: r.begin}
	return r, r.begin()
}

func (r *run) begin() error {
	r.Close()
	r.model = walk.Model{Graph: r.graph, Metric: r.metric(), Bias: r.bias, Beta: r.beta}
	r.swarm, r.ensemble, r.now, r.time, r.events, r.watch = nil, nil, 0, 0, 0, mode.Stopwatch{}
	r.arrivals, r.dwell, r.requests, r.lens = mode.Curve{}, dwell{}, requests{}, lens{}
	if r.watched {
		r.crowd = newCrowd(r.task, r.manners.Arrival == walk.Leave)
	}
	r.prepare = mode.NewJob(func(pause func()) (err error) {
		if r.oracle != astarOracle {
			if err := r.fields.survey(r.task, r.prepare, pause); err != nil {
				return err
			}
		}
		agents := r.fields.walkers(r.task)
		for _, a := range agents { // so that an on-demand oracle's first searches are sliced too
			a.Oracle.Distance(a.Start)
			pause()
		}
		r.agents = agents
		if r.swarm, err = r.newSwarm(&r.model, agents, 0); err == nil {
			r.ensemble = newEnsemble(r)
			r.arrivals.Add(0, float64(r.swarm.Arrived()))
		}
		return err
	})
	if r.manners.Arrival == walk.Stay {
		return r.checkDistinct(true)
	}
	return nil
}

func (r *run) newSwarm(model *walk.Model, agents []walk.Agent, run int) (*walk.Swarm, error) {
	return walk.NewSwarm(model, agents, r.manners, random.New(uint64(r.world.Seed), uint64(firstRunStream+run)))
}

func (r *run) ended() bool {
	return r.swarm != nil && (math.IsInf(r.swarm.Next(), 1) || r.events >= r.maxEvents)
}

func (r *run) Advance(seconds float64, slice mode.Slice) error {
	defer r.watch.Start()()
	if err := r.prepare.Advance(slice); err != nil || r.swarm == nil {
		return err
	}
	if r.model.Beta != r.beta || r.model.Bias != r.bias {
		r.model.Beta, r.model.Bias = r.beta, r.bias
		r.ensemble.stop()
		r.ensemble = newEnsemble(r)
		if err := r.swarm.ModelChanged(r.now); err != nil {
			return err
		}
	}
	if seconds > 0 {
		if err := r.play(seconds, slice); err != nil {
			return err
		}
	}
	if r.watched {
		r.lens.aim(r.task)
	}
	return mode.AdvanceInTurn(slice, r.lens.job, r.ensemble.solving, r.ensemble.sampling)
}

func (r *run) play(seconds float64, slice mode.Slice) error {
	until := r.now + seconds*pace
	if next := r.swarm.Next(); seconds >= mode.FlatOut {
		until = math.MaxFloat64
	} else if r.now-r.time > longestWait && !r.ended() {
		until = max(until, next)
	}
	for !r.ended() && r.swarm.Next() <= until {
		if err := r.fire(); err != nil {
			return err
		}
		if (r.events%eventsPerCheck == 0 || r.oracle == astarOracle) && slice.Spent() {
			r.now = r.time
			return nil
		}
	}
	if r.now = until; r.ended() {
		r.now = min(until, r.time+trailTime)
	}
	return nil
}

func (r *run) fire() error {
	arrived := r.swarm.Arrived()
	e, err := r.swarm.Step()
	r.time, r.events = e.Time, r.events+1
	if !r.watched {
		return err
	}
	switch e.Action {
	case walk.Moved:
		r.dwell.add(r.graph.Size, e.Move.From, e.Time-r.crowd.members[e.Agent].since)
		r.crowd.move(e.Agent, e.Move, e.Time)
	case walk.Asked:
		r.requests.add(e)
	case walk.Resumed:
	}
	if r.swarm.Arrived() != arrived {
		r.arrivals.Add(e.Time, float64(arrived))
		r.arrivals.Add(e.Time, float64(r.swarm.Arrived()))
	}
	return err
}

func (r *run) Step() error {
	if r.swarm == nil {
		return nil
	}
	var err error
	if !r.ended() {
		err = r.fire()
	}
	if r.now = r.time; r.ended() {
		r.now += trailTime
	}
	r.crowd.land()
	return err
}

func (r *run) Status() mode.Status {
	if r.swarm == nil {
		return mode.Status{Phase: "Measuring distances", Progress: mode.Unknown, Busy: true}
	}
	status := mode.Status{
		Phase: "Walking", Progress: float64(r.swarm.Arrived()) / float64(len(r.trips)),
		Done: r.ended() && r.now >= r.time+trailTime, Busy: mode.Busy(r.lens.job, r.ensemble.solving, r.ensemble.sampling),
	}
	if r.ended() && r.runs > 1 {
		status.Phase, status.Progress = "Repeating", r.ensemble.progress()
	}
	return status
}

func (r *run) Close() {
	r.prepare.Stop()
	r.lens.job.Stop()
	if r.ensemble != nil {
		r.ensemble.stop()
	}
}
