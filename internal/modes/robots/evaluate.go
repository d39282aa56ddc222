package robots

import (
	"cmp"
	"strconv"
	"strings"

	"pathlab/internal/job"
	"pathlab/internal/setup/setting"
	"pathlab/learn/formation"
	"pathlab/learn/worlds"
	"pathlab/sim/random"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// The streams of a seed that follow the worlds' own. No episode is in two of these sets.
const (
	playStream       = worlds.MaxWorlds
	validationStream = 1 << 20
	trialStream      = 1 << 21
)

const validationEpisodes = 20

// newController returns what drives an episode: a script, or the greedy policy of a world.
func (r *run) newController(world int) robot.NewController {
	return func(e *robot.Episode, source *random.Source) (robot.Controller, error) {
		switch r.controller {
		case potential:
			return robot.NewPotential(e, r.gain)
		case follow:
			return robot.NewFollow(e), nil
		default:
			trainer := r.learning.trainer
			return formation.Greedy(trainer.Config().Team, trainer.Worlds[world].Tables, e, source)
		}
	}
}

func (r *run) validate(world int, yield work.Yield) (robot.Summary, error) {
	evaluation := robot.Evaluation{
		Task:        r.scenarios[0].Task,
		Episodes:    validationEpisodes,
		Seed:        uint64(r.setup.Seed),
		FirstStream: validationStream,
	}
	scores, err := evaluation.Run(r.newController(world), yield)
	return robot.Summarize(scores), err
}

// evaluate picks the best world on one set of episodes, and scores on another.
func (r *run) evaluate(work.Yield) (err error) {
	if r.learning != nil {
		r.best, err = r.bestWorld()
	}
	if err != nil || r.trialEpisodes() == 0 {
		return err
	}
	r.trial, err = r.runTrial(r.newController(r.shownWorlds()[0]))
	return err
}

// bestWorld has the most clean successes, and among equals the least spacing error.
func (r *run) bestWorld() (int, error) {
	summaries := make([]robot.Summary, len(r.learning.trainer.Worlds))
	if len(summaries) == 1 {
		return 0, nil
	}
	err := r.job.Parallel(len(summaries), func(yield work.Yield) job.Worker {
		return func(world int) (err error) {
			summaries[world], err = r.validate(world, yield)
			return err
		}
	})
	best := 0
	for world, s := range summaries {
		order := cmp.Or(
			cmp.Compare(s.CleanSuccess, summaries[best].CleanSuccess),
			cmp.Compare(summaries[best].SpacingError, s.SpacingError))
		if order > 0 {
			best = world
		}
	}
	return best, err
}

// shownWorlds lists the worlds to replay. The one that is reported on comes first.
func (r *run) shownWorlds() []int {
	if r.learning == nil {
		return []int{0}
	}
	chosen, _ := chooseWorlds(r.world, len(r.learning.trainer.Worlds), r.best, r.setup.Seed) // checked at the start
	return chosen
}

// chooseWorlds interprets --world.
func chooseWorlds(choice string, count, best, seed int) ([]int, error) {
	switch strings.ToLower(choice) {
	case "best":
		return []int{best}, nil
	case "random":
		return []int{random.New(uint64(seed), playStream+1).IntN(count)}, nil
	case "all":
		chosen := []int{best}
		for world := range count {
			if world != best {
				chosen = append(chosen, world)
			}
		}
		return chosen, nil
	}
	if world, err := strconv.Atoi(choice); err == nil && world >= 0 && world < count {
		return []int{world}, nil
	}
	return nil, setting.Errorf("world", "use best, all, random or a number from 0 to %d, not %.40q", count-1, choice)
}
