package robots

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pathlab/internal/estimate"
	"pathlab/internal/job"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// What a learner is scored on by default.
const (
	learnerEpisodes = 100
	unseenCourses   = 200
)

// trial is the score of many episodes, on one map or on several.
type trial struct {
	robot.Summary
	clean estimate.Estimate
}

// settleMaps decides how many maps the trial has, and checks that it can have them.
func (r *run) settleMaps() error {
	r.maps = max(1, r.givenMaps)
	if r.givenMaps == 0 && r.mayTrain() && r.learner == neuralLearner && onCourses(r.setup) {
		r.maps = min(unseenCourses, cmp.Or(r.episodes, unseenCourses))
	}
	if r.maps == 1 {
		return nil
	}
	seeded := atlas.Seeded()
	if !slices.Contains(seeded, r.setup.Value("map")) {
		return setting.Errorf("maps", "%s is only one map; add --map %s",
			r.setup.MapName(), strings.Join(seeded, " or "))
	}
	if r.episodes != 0 && r.episodes < r.maps {
		return setting.Errorf("episodes", "%d cannot be spread over %d maps; give at least one for each",
			r.episodes, r.maps)
	}
	return nil
}

// trialEpisodes is how many episodes are scored, which may be none.
func (r *run) trialEpisodes() int {
	least := 0
	if r.maps > 1 {
		least = r.maps
	}
	if r.learns() && r.command != replaying {
		least = max(least, learnerEpisodes)
	}
	return cmp.Or(r.episodes, least)
}

// mapSeed is the seed of the trial's map i.
func (r *run) mapSeed(i int) int { return (r.setup.MapSeed + i) % (setup.MaxSeed + 1) }

// evaluationOn returns the episodes of the trial's map i. The first map is the run's own, and the others have their
// own ends. Where the episodes do not divide evenly, the first maps get one more.
func (r *run) evaluationOn(i int, yield work.Yield) (robot.Evaluation, error) {
	each, left := r.trialEpisodes()/r.maps, r.trialEpisodes()%r.maps
	evaluation := robot.Evaluation{
		Task:        r.scenarios[0].Task,
		Episodes:    each,
		Seed:        uint64(r.setup.Seed),
		FirstStream: uint64(trialStream + i*each + min(i, left)),
	}
	if i < left {
		evaluation.Episodes++
	}
	if i == 0 {
		return evaluation, nil
	}
	other, err := onOtherMap(r.setup, setting.Values{"map-seed": strconv.Itoa(r.mapSeed(i))}, yield)
	if err == nil {
		evaluation.Task, err = newTask(other, yield)
	}
	if err != nil {
		return evaluation, fmt.Errorf("on the map with seed %d: %w", r.mapSeed(i), err)
	}
	return evaluation, nil
}

// runTrial scores the maps on all cores.
func (r *run) runTrial(newController robot.NewController) (*trial, error) {
	scores := make([][]robot.Score, r.maps)
	err := r.job.Parallel(r.maps, func(yield work.Yield) job.Worker {
		return func(i int) error {
			evaluation, err := r.evaluationOn(i, yield)
			if err == nil {
				scores[i], err = evaluation.Run(newController, yield)
			}
			return err
		}
	})
	if err != nil {
		return nil, err
	}
	return trialOf(scores), nil
}

// trialOf sums up the scores of each map's episodes.
func trialOf(scores [][]robot.Score) *trial {
	t := &trial{Summary: robot.Summarize(slices.Concat(scores...))}
	t.clean = estimate.OfShare(t.CleanSuccess, t.Episodes)
	if len(scores) > 1 { // episodes on one map are alike, so each map counts as one unit
		shares := make([]float64, len(scores))
		for i := range shares {
			shares[i] = robot.Summarize(scores[i]).CleanSuccess
		}
		t.clean = estimate.OfShares(shares)
	}
	return t
}
