package rl

import (
	"math"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// The streams of a seed. Showing a run must not use up the numbers that train it.
const (
	trainingStream = iota
	showStream
)

type phase string

const (
	preparing phase = "Preparing"
	training  phase = "Training"
	judging   phase = "Judging"
	playing   phase = "Playback"
)

// run trains a table, has it judged, and plays it back. The table outlives changes of map and settings.
type run struct {
	*options
	world   *mode.World
	watched bool
	applied struct { // the live settings that are in force
		config learn.Config
		dynamics
	}

	graph       *grid.Graph
	start, goal grid.Cell
	phase       phase
	job         *mode.Job // of preparing, or of judging
	best        grid.Path
	env         learn.Env // nil where there is nothing to learn
	slippery    *gridworld.Slippery

	table     *learn.Table
	trainer   *learn.Trainer
	loaded    bool // the table is as it came from a file
	cancelled bool
	saved     int // the steps of training at the last save
	watch     mode.Stopwatch
	owed      float64 // steps that are due but not yet taken
	shown     float64 // seconds of training on show
	history   history
	motion    motion

	verdict verdict
	clock   float64
}

func newRun(o *options, w *mode.World, watched bool) (*run, error) {
	r := &run{options: o, world: w, watched: watched}
	r.prepare()
	r.table = gridworld.NewTable(r.graph)
	if r.loaded = o.load.Given(); r.loaded {
		return r, r.readTable()
	}
	return r, nil
}

func (r *run) prepare() {
	r.job.Stop()
	r.graph, r.start, r.goal = r.world.Graph()
	r.applied.config, r.applied.dynamics = r.config, r.dynamics
	r.phase, r.env, r.slippery, r.clock, r.cancelled = preparing, nil, nil, 0, false
	r.verdict = verdict{policyCost: math.NaN(), leastCost: math.NaN()}
	r.job = mode.NewJob(func(pause func()) error {
		if r.trainer != nil { // during a brush stroke, the next frame starts this again
			r.job.Yield()
		}
		search := planners.NewAStar(r.graph, planners.Safe, 1)
		for search.Start(r.start, r.goal, nil); !search.Advance(4096); {
			pause()
		}
		found, err := search.Result()
		if r.best = found.Path; found.Found && r.start != r.goal {
			r.build(pause)
		}
		return err
	})
}

func (r *run) build(pause func()) {
	world := gridworld.New(r.graph, r.start, r.goal, r.reward, pause)
	var env learn.Env = world
	if r.config.Noisy {
		r.slippery = gridworld.NewSlippery(world, planners.Survey(r.graph, grid.TerrainCost, r.goal, pause), r.beta, r.actionBias, pause)
		if env = r.slippery; r.watched && r.graph.Cells() <= 1<<14 { // early, for the line on the chart
			r.verdict.leastCost = r.slippery.OptimalCost(pause)
		}
	}
	if r.env = env; r.trainer == nil {
		r.trainer = learn.NewTrainer(env, r.table, r.config, random.New(uint64(r.world.Seed), trainingStream))
		r.trainer.OnEpisode = r.record
		return
	}
	r.trainer.Config = r.config
	r.trainer.Use(env)
}

func (r *run) MapChanged() error {
	r.load, r.loaded = setting.File{}, false
	r.prepare()
	return nil
}

func (r *run) Advance(seconds float64, slice mode.Slice) error {
	if r.applied.config != r.config || r.applied.dynamics != r.dynamics {
		r.loaded = false
		r.prepare()
	}
	if err := r.job.Advance(slice); err != nil || !r.job.Done() {
		return err
	}
	switch r.phase {
	case preparing:
		r.phase = training
		fallthrough
	case training:
		if r.train(seconds, slice); r.trained() {
			r.phase, r.job = judging, mode.NewJob(r.judge)
		}
	case judging:
		r.phase = playing
	case playing:
		r.clock = min(r.clock+seconds, r.playback().Seconds())
	}
	return nil
}

// playback is the track that the agent walks.
func (r *run) playback() mode.Track {
	if r.slips && r.slippery != nil {
		return r.verdict.replay
	}
	return r.verdict.learned
}

func (r *run) walked() float64 { return min(1, r.clock/max(r.playback().Seconds(), 1e-9)) }

func (r *run) Step() error {
	if track := r.playback(); r.phase == playing {
		r.clock = track.Seconds() * track.ShareAfter(track.MovesBy(r.walked())+1)
	} else if r.phase == training && !r.trained() {
		r.trainer.Train(1)
		r.motion.share = 1
	}
	return nil
}

func (r *run) Position() (float64, bool) {
	return r.walked(), r.phase == playing && r.playback().Moves() > 0
}
func (r *run) Seek(share float64) { r.clock = share * r.playback().Seconds() }

func (r *run) Status() mode.Status {
	status := mode.Status{Phase: string(r.phase), Progress: mode.Unknown, Busy: r.phase == preparing || r.phase == judging}
	if r.phase == training {
		status.Progress, status.Cancellable = r.trainer.Progress(), true
	}
	if r.phase == playing {
		status.Hold, status.Done = r.env != nil, r.clock >= r.playback().Seconds()
	}
	return status
}

func (r *run) counts() (episodes, steps int) {
	if r.trainer == nil {
		return 0, 0
	}
	return r.trainer.Counts()
}

func (r *run) AtStake() string {
	// Before its first review a table has learned next to nothing.
	if _, steps := r.counts(); steps > r.saved && steps > 3*r.trainer.Pairs() {
		return "the trained table"
	}
	return ""
}

func (r *run) Cancel() { r.cancelled = true }

func (r *run) Close() { r.job.Stop() }
