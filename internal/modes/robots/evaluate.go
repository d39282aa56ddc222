package robots

import (
	"strconv"
	"strings"

	"pathlab/internal/setup/setting"
	"pathlab/learn/formation"
	"pathlab/learn/navigation"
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

// newController returns what drives an episode: a script, the shipped policy, or that of a world.
func (r *run) newController(world int) robot.NewController {
	if r.learning != nil {
		return r.learning.trainer.newController(world)
	}
	return func(e *robot.Episode, source *random.Source) (robot.Controller, error) {
		switch r.controller {
		case potential:
			return robot.NewPotential(e, r.gain)
		case compass:
			return formation.NewCompass(formation.DefaultConfig(formation.Guided{}), e)
		case neural:
			return navigation.Shipped().NewController(e, source)
		default:
			return robot.NewFollow(e), nil
		}
	}
}

// evaluate picks the best world on one set of episodes, and scores on another.
func (r *run) evaluate(work.Yield) (err error) {
	if r.learning != nil {
		r.best, err = r.learning.trainer.bestWorld(r.job)
	}
	if err != nil || r.trialEpisodes() == 0 {
		return err
	}
	r.trial, err = r.runTrial(r.newController(r.shownWorlds()[0]))
	return err
}

// shownWorlds lists the worlds to replay. The one that is reported on comes first.
func (r *run) shownWorlds() []int {
	if r.learning == nil {
		return []int{0}
	}
	chosen, _ := chooseWorlds(r.world, r.learning.worlds, r.best, r.setup.Seed) // checked at the start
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
