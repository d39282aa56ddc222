// Package worlds trains formations in parallel worlds, which may exchange what they learn.
// The result does not depend on the number of cores, nor on how the work is sliced.
package worlds

import (
	"sync/atomic"

	"pathlab/learn/formation"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// MaxWorlds is the most worlds that are trained together.
const MaxWorlds = 1024

// Config describes a training run.
type Config struct {
	Learner  formation.Config
	Worlds   int
	Exchange Exchange
	// MergeEvery is the number of iterations between merges.
	MergeEvery int
	// Schedule is the number of iterations over which rates fall.
	Schedule int
	// The discounts weight the two reported scores.
	FormationDiscount, TrajectoryDiscount float64
	Seed                                  uint64
}

// World is one simulation, with tables of its own.
type World struct {
	Crew    formation.Crew
	Episode robot.Episode
	Source  random.Source
	// Ticks counts the ticks of finished episodes.
	Ticks int
	// Watch, if set, is called after each tick, on the goroutine that runs the world.
	Watch func(*robot.Episode)

	lesson formation.Lesson
	_      [128]byte // so that two cores never share a cache line
}

// Trainer runs one episode in each world an iteration.
type Trainer struct {
	Config
	Worlds  []*World
	History []Record
	// Tasks are trained on in turn.
	Tasks []*robot.Task

	underWay bool
	pool     pool
}

// New returns a trainer with empty tables. World i draws from stream i of the seed.
func New(config Config, tasks ...*robot.Task) *Trainer {
	t := &Trainer{Config: config, Tasks: tasks}
	for i := range config.Worlds {
		t.Worlds = append(t.Worlds, &World{
			Crew:   formation.Crew{Config: config.Learner, Brain: formation.NewBrain(config.Learner, len(tasks[0].Slots))},
			Source: *random.New(config.Seed, uint64(i)),
		})
	}
	return t
}

// Iteration is the number of iterations finished.
func (t *Trainer) Iteration() int { return len(t.History) }

// UnderWay reports whether an iteration has begun and not ended. A checkpoint is exact only between iterations.
func (t *Trainer) UnderWay() bool { return t.underWay }

// Retask changes the tasks, and abandons the iteration under way. The tables stay.
func (t *Trainer) Retask(tasks ...*robot.Task) { t.Tasks, t.underWay = tasks, false }

// Ticks counts the ticks of all worlds' finished episodes.
func (t *Trainer) Ticks() (ticks int) {
	for _, w := range t.Worlds {
		ticks += w.Ticks
	}
	return ticks
}

// Advance runs each world for up to that many ticks, on all cores, and reports whether that ended the iteration.
func (t *Trainer) Advance(ticks int) (ended bool) {
	begin := !t.underWay
	var unfinished atomic.Bool
	t.pool.each(len(t.Worlds), func(i int) {
		w := t.Worlds[i]
		if begin {
			w.lesson = formation.Lesson{Iteration: t.Iteration(), Iterations: t.Schedule, TicksBefore: w.Ticks}
			w.Episode.Reset(t.Tasks[(t.Iteration()*len(t.Worlds)+i)%len(t.Tasks)], &w.Source, t.Learner.Kind == formation.Guided)
			w.Crew.Begin(&w.Episode, &w.Source, &w.lesson)
		}
		for left := ticks; left > 0 && !w.Episode.Done(); left-- {
			if w.Crew.Tick(&w.Episode); w.Watch != nil {
				w.Watch(&w.Episode)
			}
		}
		if !w.Episode.Done() {
			unfinished.Store(true)
		}
	})
	if t.underWay = unfinished.Load(); !t.underWay {
		t.conclude()
	}
	return !t.underWay
}

// Train runs until that many iterations have been finished in all.
func (t *Trainer) Train(iterations int) {
	for t.Iteration() < iterations {
		t.Advance(t.Tasks[0].MaxTicks)
	}
}
