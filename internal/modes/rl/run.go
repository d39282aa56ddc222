package rl

import (
	"math"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/view"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/work"
)

// The streams of a seed. Showing a run must not use up the numbers that train it.
const (
	trainingStream = iota
	showStream
)

// quickToSolve is the most tiles on which an exact answer is worked out only to be shown.
const quickToSolve = 1 << 14

type phase string

const (
	preparing  phase = "Preparing"
	training   phase = "Training"
	evaluating phase = "Evaluating"
	playing    phase = "Playback"
)

// run trains a table, evaluates its policy, and plays that back. The table outlives changes of map and settings.
type run struct {
	options
	setup   setup.Setup
	watched bool

	graph       *grid.Graph
	start, goal grid.Cell
	phase       phase
	job         *job.Job // of preparing, or of evaluating
	best        grid.Path
	world       *world // nil where there is nothing to learn

	table   *learn.Table
	trainer *learn.Trainer
	loaded  bool // the table is as it came from a file

	cancelled bool
	saved     int // the steps of training at the last save
	watch     job.Stopwatch

	pace       *pace
	glide      glide
	updates    []learn.Update // of the last step, if the user took it by hand
	history    history
	evaluation evaluation
	clock      float64 // seconds of playback
}

// world is the environment, in the forms that a run needs.
type world struct {
	learn.Env
	plain    *gridworld.Env      // without slips
	slippery *gridworld.Slippery // or nil
	starts   []int32
}

func (r *run) source(stream int) *random.Source {
	return random.New(uint64(r.setup.Seed), uint64(stream))
}

// begin takes up the setup's map and settings.
func (r *run) begin() {
	r.job.Stop()
	r.graph, r.start, r.goal = r.setup.Graph(nil)
	r.phase = preparing
	r.world = nil
	r.cancelled = false
	r.updates = nil
	r.evaluation = evaluation{policyCost: math.NaN(), leastCost: math.NaN()}
	r.clock = 0
	r.job = job.New(r.prepare)
}

func (r *run) Update(next setup.Setup) error {
	before := r.learning
	sameTask := next.SameTask(r.setup)
	r.setup = next
	next.Bind(r.declare)
	if !sameTask || r.learning != before {
		r.loaded = false

		r.begin()
	}
	return nil
}

// prepare finds the cheapest path to compare with, and gives the trainer its environment.
func (r *run) prepare(yield work.Yield) error {
	if r.trainer != nil { // during a brush stroke, the next frame starts this again
		r.job.Suspend()
	}
	search := planners.NewAStar(r.graph, planners.Safe, 1)
	search.Start(r.start, r.goal, nil)
	for !search.Advance(4096) {
		yield.Now()
	}
	found, err := search.Result()
	r.best = found.Path
	if !found.Found || r.start == r.goal {
		return err
	}
	r.world, err = r.newWorld(yield)
	if err != nil {
		return err
	}
	if r.trainer != nil {
		return r.trainer.Use(r.world.Env, r.trainerConfig())
	}
	r.trainer, err = learn.NewTrainer(r.world.Env, r.table, r.trainerConfig(), r.source(trainingStream))
	if err != nil {
		return err
	}
	r.trainer.OnEpisode = r.record
	r.trainer.OnReview = r.recordReview
	return nil
}

func (r *run) newWorld(yield work.Yield) (*world, error) {
	plain, err := gridworld.New(r.graph, r.start, r.goal, r.reward, yield)
	if err != nil {
		return nil, err
	}
	if !r.config.Noisy {
		return &world{Env: plain, plain: plain, starts: plain.Starts()}, nil
	}
	field, err := planners.NewField(r.graph, grid.TerrainCost, r.goal, yield)
	if err != nil {
		return nil, err
	}
	slips := gridworld.Slips{Oracle: field, Walk: r.bias, Beta: r.beta, ActionBias: r.actionBias}
	slippery, err := plain.WithSlips(slips, yield)
	if err != nil {
		return nil, err
	}
	if r.watched && r.graph.Cells() <= quickToSolve { // early, for the line on the chart
		r.evaluation.leastCost, err = slippery.OptimalCost(yield)
	}
	return &world{Env: slippery, plain: plain, slippery: slippery, starts: slippery.Starts()}, err
}

func (r *run) Advance(seconds float64, slice job.Slice) error {
	if err := r.job.Advance(slice); err != nil || !r.job.Done() {
		return err
	}
	switch r.phase {
	case preparing, training:
		r.phase = training
		r.pace.train(r, seconds, slice)
		if r.trained() {
			r.phase = evaluating
			r.job = job.New(r.evaluate)
		}
	case evaluating:
		r.phase = playing
	case playing:
		r.clock = min(r.clock+seconds, r.playback().Seconds())
	}
	return nil
}

func (r *run) replaysSlips() bool { return r.slips && r.config.Noisy }

// playback is the track that the agent walks.
func (r *run) playback() view.Track {
	if r.replaysSlips() {
		return r.evaluation.withSlips
	}
	return r.evaluation.learned
}

func (r *run) walked() float64 { return min(1, r.clock/max(r.playback().Seconds(), 1e-9)) }

func (r *run) Step() error {
	if r.phase == playing {
		r.clock = r.playback().NextMoveEnds(r.walked())
	} else if r.phase == training && !r.trained() {
		r.trainOneStep()
	}
	return nil
}

func (r *run) Position() (float64, bool) {
	return r.walked(), r.phase == playing && r.playback().Moves() > 0
}

func (r *run) Seek(share float64) { r.clock = share * r.playback().Seconds() }

func (r *run) Status() mode.Status {
	status := mode.Status{Phase: string(r.phase), Progress: mode.Unknown}
	switch r.phase {
	case preparing, evaluating:
		status.Busy = true
	case training:
		status.Progress = r.trainer.Progress()
		status.Cancellable = true
	case playing:
		status.Hold = r.world != nil
		status.Done = r.clock >= r.playback().Seconds()
	}
	return status
}

func (r *run) counts() (episodes, steps int) {
	if r.trainer == nil {
		return 0, 0
	}
	return r.trainer.Counts()
}

func (r *run) Unsaved() string {
	// After a few tries of each action, a table has learned next to nothing.
	if _, steps := r.counts(); steps > r.saved && steps > 3*r.trainer.Pairs() {
		return "the trained table"
	}
	return ""
}

func (r *run) Cancel() { r.cancelled = true }

func (r *run) Close() { r.job.Stop() }
