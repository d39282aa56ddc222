// Package worlds trains formations in parallel worlds, which may exchange what they learn.
// The result does not depend on the number of cores, nor on how the work is sliced.
package worlds

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pathlab/learn/formation"
	"pathlab/sim/random"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

const (
	// MaxWorlds is the most worlds that are trained together.
	MaxWorlds = 1024
	// DefaultMergeEvery stands in for a [Config.MergeEvery] of 0.
	DefaultMergeEvery = 5
	// DefaultSchedule stands in for a [Config.Schedule] of 0.
	DefaultSchedule = 1000
)

// Config describes a training run.
type Config struct {
	Team     formation.Config
	Worlds   int
	Exchange Exchange
	// MergeEvery is the number of iterations between merges.
	MergeEvery int
	// Schedule is the number of iterations over which rates fall.
	Schedule int
	// The discounts weight the two scores in the history.
	FormationDiscount, TrajectoryDiscount float64
	Seed                                  uint64
}

func (c Config) check() error {
	switch {
	case c.Worlds < 1 || c.Worlds > MaxWorlds:
		return fmt.Errorf("there must be from 1 to %d worlds, not %d", MaxWorlds, c.Worlds)
	case !c.Exchange.known():
		return fmt.Errorf("there is no exchange %d", int(c.Exchange))
	case c.MergeEvery < 0 || c.Schedule < 0:
		return errors.New("neither MergeEvery nor Schedule may be negative")
	case !(c.FormationDiscount >= 0 && c.TrajectoryDiscount >= 0):
		return errors.New("the discounts must be 0 or more")
	}
	return c.Team.Check()
}

// World is one simulation, with tables of its own.
type World struct {
	Tables  formation.Tables
	Episode robot.Episode
	Source  random.Source
	// Ticks counts the ticks of finished episodes.
	Ticks int
	// Watch, if set, is called after each tick, on the goroutine that runs the world.
	Watch func(*robot.Episode)

	team *formation.Team
	err  error
	_    [128]byte // so that two cores never share a cache line
}

// Trainer runs one episode in each world an iteration.
type Trainer struct {
	Worlds []*World
	// History has a record of each finished iteration.
	History []Record

	config   Config
	tasks    []*robot.Task
	underWay bool
	pool     pool
}

// New returns a trainer with empty tables, which trains on the tasks in turn. World i draws from stream i of the seed.
func New(config Config, tasks ...*robot.Task) (*Trainer, error) {
	if err := cmp.Or(config.check(), checkTasks(tasks)); err != nil {
		return nil, err
	}
	config.MergeEvery = cmp.Or(config.MergeEvery, DefaultMergeEvery)
	config.Schedule = cmp.Or(config.Schedule, DefaultSchedule)
	t := &Trainer{config: config, tasks: slices.Clone(tasks)}
	for i := range config.Worlds {
		tables, err := formation.NewTables(config.Team.Learner, len(tasks[0].Slots))
		if err != nil {
			return nil, err
		}
		team, err := formation.NewTeam(config.Team, tables)
		if err != nil {
			return nil, err
		}
		t.Worlds = append(t.Worlds, &World{Tables: tables, Source: *random.New(config.Seed, uint64(i)), team: team})
	}
	return t, nil
}

func checkTasks(tasks []*robot.Task) error {
	if len(tasks) == 0 || slices.Contains(tasks, nil) {
		return errors.New("a task is missing")
	}
	for _, task := range tasks {
		if len(task.Slots) != len(tasks[0].Slots) || len(task.Links) != len(tasks[0].Links) {
			return errors.New("all tasks must have the same numbers of robots and of links")
		}
	}
	return nil
}

// SetTasks changes the tasks, and abandons the iteration under way. The tables stay.
func (t *Trainer) SetTasks(tasks ...*robot.Task) error {
	if err := cmp.Or(checkTasks(tasks), checkTasks(slices.Concat(t.tasks, tasks))); err != nil {
		return err
	}
	t.tasks = slices.Clone(tasks)
	t.underWay = false
	return nil
}

// Config returns the configuration, with its defaults filled in.
func (t *Trainer) Config() Config { return t.config }

// Links returns the links whose distances the history records.
func (t *Trainer) Links() []robot.Link { return slices.Clone(t.tasks[0].Links) }

// Iteration is the number of iterations finished.
func (t *Trainer) Iteration() int { return len(t.History) }

// UnderWay reports whether an iteration has begun and not ended. Between iterations, all of a run's state is in
// the history and in each world's Tables, Source and Ticks. A new trainer that is given those carries it on exactly.
func (t *Trainer) UnderWay() bool { return t.underWay }

// Ticks counts the ticks of all worlds' finished episodes.
func (t *Trainer) Ticks() (ticks int) {
	for _, w := range t.Worlds {
		ticks += w.Ticks
	}
	return ticks
}

// Train runs until that many iterations have been finished in all. It yields after each.
func (t *Trainer) Train(iterations int, yield work.Yield) error {
	for t.Iteration() < iterations {
		if _, err := t.Advance(t.tasks[0].MaxTicks); err != nil {
			return err
		}
		yield.Now()
	}
	return nil
}

// Advance runs each world for up to that many ticks, on all cores, and reports whether that ended the iteration.
func (t *Trainer) Advance(ticks int) (ended bool, err error) {
	t.pool.each(len(t.Worlds), func(i int) {
		w := t.Worlds[i]
		if !t.underWay {
			w.err = t.beginEpisode(i)
		}
		if w.err == nil {
			w.run(ticks)
		}
	})
	ended = true
	for _, w := range t.Worlds {
		if w.err != nil {
			return false, w.err
		}
		ended = ended && w.Episode.Done()
	}
	t.underWay = !ended
	if !ended {
		return false, nil
	}
	return true, t.endIteration()
}

func (t *Trainer) beginEpisode(world int) error {
	w := t.Worlds[world]
	episodesBefore := t.Iteration()*len(t.Worlds) + world
	task := t.tasks[episodesBefore%len(t.tasks)]
	w.Episode.Reset(task, &w.Source, t.config.Team.Learner.Traits().Placement)
	progress := formation.Progress{Iteration: t.Iteration(), Iterations: t.config.Schedule, Ticks: w.Ticks}
	return w.team.BeginTraining(&w.Episode, &w.Source, progress)
}

func (w *World) run(ticks int) {
	for ; ticks > 0 && !w.Episode.Done(); ticks-- {
		w.team.Tick()
		if w.Watch != nil {
			w.Watch(&w.Episode)
		}
	}
}

// endIteration makes the exchange, and records the iteration.
func (t *Trainer) endIteration() error {
	scores := make([]robot.Score, len(t.Worlds))
	for i, w := range t.Worlds {
		scores[i] = w.Episode.Score()
		w.Ticks += w.Episode.Ticks
	}
	donor, err := t.exchange(scores)
	if err != nil {
		return err
	}
	t.History = append(t.History, t.record(scores, donor))
	return nil
}
