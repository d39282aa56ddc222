package robots

import (
	"fmt"
	"math"
	"time"

	"pathlab/internal/mode"
	"pathlab/internal/store/safefile"
	"pathlab/learn/formation"
	"pathlab/learn/worlds"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// The streams of a seed that follow the worlds' own. No episode is in two of these sets.
const (
	playStream       = worlds.MaxWorlds
	validationStream = 1 << 20
	trialStream      = 1 << 21
)

const (
	validationEpisodes = 20
	trialEpisodes      = 100
)

func (r *run) newTrainer(tasks []*robot.Task, pause func()) (err error) {
	config, target := r.plan(r.world.Seed)
	trainer := worlds.New(config, tasks...)
	if r.out.Given() {
		if r.folder, err = claimFolder(r.out.Path, r.opened); err != nil {
			return err
		}
		if r.opened != nil { // again, now that no other process can be changing it
			if r.opened, err = readCheckpoint(r.out); err != nil {
				return err
			}
		}
	}
	if r.opened != nil {
		if err := r.opened.restore(trainer, pause); err != nil {
			return err
		}
	}
	if r.trainer, r.target, r.saved = trainer, target, trainer.Iteration(); r.command == replaying {
		r.target = 0
	}
	if r.watched {
		r.show.attach(trainer)
	}
	if r.folder != nil { // at once, so that a folder that cannot be written fails before the run
		return r.folder.save(r)
	}
	return nil
}

func (r *run) trained() bool {
	return r.trainer == nil || r.cancelled || r.trainer.Iteration() >= r.target
}

// train starts near real time, and quickens until the whole run would take some ten seconds.
func (r *run) train(seconds float64, slice mode.Slice) error {
	pace := min(4/r.body.Tick*math.Exp(min(0.75*r.show.seconds, 50)), max(40*float64(r.target), 400))
	r.show.seconds, r.show.owed = r.show.seconds+seconds, r.show.owed+seconds*pace
	// A call is kept to a few milliseconds, however many worlds and robots there are.
	for r.show.owed >= 1 && !r.trained() {
		ticks := int(min(r.show.owed, max(1, 40_000/float64(len(r.trainer.Worlds)*r.robots.robots))))
		before := r.trainer.Worlds[0].Episode.Ticks
		if !r.trainer.UnderWay() {
			before = 0
		}
		if err := r.tick(ticks); err != nil {
			return err
		}
		if r.trainer.UnderWay() {
			r.show.owed -= float64(ticks)
		} else {
			r.show.owed -= float64(max(1, r.trainer.Worlds[0].Episode.Ticks-before))
		}
		if slice.Spent() {
			break
		}
	}
	r.show.owed = min(r.show.owed, 0.999)
	return nil
}

// tick advances every world, and sees to what follows an iteration.
func (r *run) tick(ticks int) error {
	if !r.trainer.Advance(ticks) {
		return nil
	}
	if r.watched {
		r.show.record(r.trainer)
	}
	if err := r.checkSize(); err != nil {
		return err
	}
	due := r.trainer.Iteration()%r.checkpointEvery == 0
	if r.folder != nil && (r.trained() || due && time.Now().After(r.folder.rested)) {
		return r.folder.save(r)
	}
	return nil
}

// checkSize stops tables, which grow as they meet new states, before they outgrow memory or a file.
func (r *run) checkSize() error {
	var bytes int64
	for _, w := range r.trainer.Worlds {
		bytes += w.Crew.Brain.Bytes()
	}
	if r.folder != nil && bytes > safefile.MaxBytes {
		r.saved = r.trainer.Iteration() // the last checkpoint that fits stays
		return fmt.Errorf("the tables have grown past the %d MB that a checkpoint holds; use fewer worlds, robots or iterations", safefile.MaxBytes>>20)
	}
	return mode.CheckMemory(2*bytes, "the tables of "+mode.Plural(len(r.trainer.Worlds), "world"), "use fewer worlds, robots or iterations")
}

// Interrupt finishes the iteration under way, and writes a checkpoint.
func (r *run) Interrupt() (note string, err error) {
	if r.folder == nil || r.trainer == nil {
		return "", nil
	}
	for r.trainer.UnderWay() {
		r.trainer.Advance(r.body.MaxTicks)
	}
	if r.trainer.Iteration() != r.saved {
		err = r.folder.save(r)
	}
	return fmt.Sprintf("%s holds iteration %s; add --resume to carry on", r.folder.path, mode.Count(r.saved)), err
}

// pilot returns what drives an episode: the controller, or the greedy policy of a world.
func (r *run) pilot(world int) func(*robot.Episode, *random.Source) robot.Pilot {
	return func(e *robot.Episode, source *random.Source) robot.Pilot {
		switch r.controller {
		case potential:
			return &robot.Potential{K: r.gain}
		case follow:
			return &robot.Follow{}
		}
		return formation.Greedy(r.trainer.Learner, r.trainer.Worlds[world].Crew.Brain, e, source)
	}
}

// judge picks the best world on one set of episodes, and scores on another.
func (r *run) judge(pause func()) error {
	trial := func(world, episodes int, stream uint64, pause func()) robot.Summary {
		return formation.Trial{Task: r.arenas[0].Task, Episodes: episodes, Seed: uint64(r.world.Seed), FirstStream: stream, Pause: pause}.Run(r.pilot(world))
	}
	scored := 0
	if r.trainer != nil {
		summaries := make([]robot.Summary, len(r.trainer.Worlds))
		if len(summaries) > 1 {
			_ = r.job.Parallel(len(summaries), func(pause func()) func(int) error { // no task fails
				return func(i int) error { summaries[i] = trial(i, validationEpisodes, validationStream, pause); return nil }
			})
		}
		r.best = 0
		for i, s := range summaries {
			if best := summaries[r.best]; s.CleanSuccess > best.CleanSuccess || s.CleanSuccess == best.CleanSuccess && s.SpacingError < best.SpacingError {
				r.best = i
			}
		}
		chosen, _ := chooseWorlds(r.robots.world, len(summaries), r.best, r.world.Seed) // checked at the start
		scored = chosen[0]
	}
	episodes := r.episodes
	if episodes == 0 && r.trainer != nil && r.command != replaying {
		episodes = trialEpisodes
	}
	if episodes > 0 {
		r.summary = new(trial(scored, episodes, trialStream, pause))
	}
	return nil
}
