package swarm

import (
	"math"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/sim/walk"
	"pathlab/sim/work"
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
	*task
	fields    fields
	model     walk.Model
	preparing *job.Job
	walkers   []walk.Agent
	swarm     *walk.Swarm // nil until it is prepared
	ensemble  *ensemble

	now    float64 // the time on show, which lies between the last event and the next
	time   float64 // of the last event
	events int
	watch  job.Stopwatch

	arrivals view.Curve
	requests requests
	jam      jam
}

func (r *run) begin() error {
	r.Close()
	*r = run{task: r.task, fields: r.fields}
	if r.exact && len(r.trips) > 1 {
		return setting.Errorf("exact", "it solves for one agent; add --agents 1")
	}
	r.model = walk.Model{Graph: r.graph, Metric: r.metric(), Bias: r.bias, Beta: r.beta}
	r.resetShow(r.config.Arrival == walk.Leave, glideTime)
	r.preparing = job.New(r.prepare)
	if r.config.Arrival == walk.Stay {
		return r.checkDistinctGoals()
	}
	return nil
}

func (r *run) prepare(yield work.Yield) (err error) {
	if r.oracle != astarOracle {
		if err := r.fields.measure(r.task, r.preparing, yield); err != nil {
			return err
		}
	}
	r.walkers, err = r.fields.walkers(r.task, yield)
	if err != nil {
		return err
	}
	r.swarm, err = r.newSwarm(&r.model, r.walkers, 0)
	if err != nil {
		return err
	}
	r.ensemble = newEnsemble(r)
	r.arrivals.Add(0, float64(r.swarm.Arrived()))
	return nil
}

func (r *run) newSwarm(model *walk.Model, agents []walk.Agent, run int) (*walk.Swarm, error) {
	return walk.NewSwarm(model, agents, r.config, r.source(firstRunStream+run))
}

// Update starts again on another map or with other agents. A new pull acts from the time on show.
func (r *run) Update(next setup.Setup) error {
	changed, err := r.update(next)
	if err != nil {
		return err
	}
	if changed {
		return r.begin()
	}
	if r.model.Beta == r.beta && r.model.Bias == r.bias {
		return nil
	}
	r.model.Beta = r.beta
	r.model.Bias = r.bias
	r.jam = jam{progressTime: r.now, freeTime: r.now} // the new pull gets its chance
	if r.swarm == nil {
		return nil
	}
	r.ensemble.stop()
	r.ensemble = newEnsemble(r)
	return r.swarm.SetBias(r.now, r.bias, r.beta)
}

func (r *run) ended() bool {
	return r.swarm != nil && (math.IsInf(r.swarm.Next(), 1) || r.events >= r.maxEvents)
}

func (r *run) Advance(seconds float64, slice job.Slice) error {
	defer r.watch.Start()()
	if err := r.preparing.Advance(slice); err != nil || r.swarm == nil {
		return err
	}
	if seconds > 0 {
		if err := r.play(seconds, slice); err != nil {
			return err
		}
	}
	r.catchUp()
	return job.AdvanceInTurn(slice, r.focusJob(), r.ensemble.solving, r.ensemble.sampling)
}

// catchUp works out what is shown of the swarm as a whole, once some events have fired.
func (r *run) catchUp() {
	if !r.watched {
		return
	}
	if r.ended() {
		r.dwell.countUnderWay(r.crowd, r.time)
		return
	}
	r.dwell.countUnderWay(r.crowd, r.now)
	r.lookForJam()
}

// play fires the events that fall within some seconds of the show.
func (r *run) play(seconds float64, slice job.Slice) error {
	until := r.now + seconds*pace
	if seconds >= mode.FlatOut {
		until = math.MaxFloat64
	} else if r.now-r.time > longestWait && !r.ended() {
		until = max(until, r.swarm.Next())
	}
	slowEvents := r.oracle == astarOracle // each may need a search
	for !r.ended() && r.swarm.Next() <= until {
		if err := r.fire(); err != nil {
			return err
		}
		if (slowEvents || r.events%eventsPerCheck == 0) && slice.Spent() {
			r.now = r.time
			return nil
		}
	}
	r.now = until
	if r.ended() {
		r.now = min(until, r.time+trailTime)
	}
	return nil
}

func (r *run) fire() error {
	arrivedBefore := r.swarm.Arrived()
	e, err := r.swarm.Step()
	r.time = e.Time
	r.events++
	if r.watched && err == nil {
		r.show(e, arrivedBefore)
	}
	return err
}

func (r *run) show(e walk.Event, arrivedBefore int) {
	switch e.Action {
	case walk.Moved:
		r.dwell.add(r.graph.Size, e.Move.From, e.Time-r.crowd.members[e.Agent].since)
		r.crowd.move(e.Agent, e.Move, e.Time)
		r.jam.follow(e, r.walkers[e.Agent].Oracle)
	case walk.Asked:
		r.requests.add(e)
	case walk.Resumed:
	}
	if r.swarm.Arrived() != arrivedBefore { // two points, so that the curve is a staircase
		r.arrivals.Add(e.Time, float64(arrivedBefore))
		r.arrivals.Add(e.Time, float64(r.swarm.Arrived()))
	}
}

func (r *run) Step() (err error) {
	if r.swarm == nil {
		return nil
	}
	if !r.ended() {
		err = r.fire()
	}
	r.now = r.time
	if r.ended() {
		r.now += trailTime
	}
	r.crowd.endGlides()
	r.catchUp()
	return err
}

func (r *run) Status() mode.Status {
	if r.swarm == nil {
		return mode.Status{Phase: "Measuring distances", Progress: mode.Unknown, Busy: true}
	}
	status := mode.Status{
		Phase:    "Walking",
		Progress: float64(r.swarm.Arrived()) / float64(len(r.trips)),
		Done:     r.ended() && r.now >= r.time+trailTime,
		Busy:     job.Busy(r.focus.job, r.ensemble.solving, r.ensemble.sampling),
	}
	if r.ended() && r.runs > 1 {
		status.Phase = "Repeating"
		status.Progress = r.ensemble.progress()
	}
	return status
}

func (r *run) Close() {
	r.preparing.Stop()
	r.focus.job.Stop()
	if r.ensemble != nil {
		r.ensemble.stop()
	}
}
