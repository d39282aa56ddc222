package robot_test

import (
	"math"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

func follow(e *robot.Episode, _ *random.Source) (robot.Controller, error) {
	return robot.NewFollow(e), nil
}

func potential(gain float64) robot.NewController {
	return func(e *robot.Episode, _ *random.Source) (robot.Controller, error) { return robot.NewPotential(e, gain) }
}

func TestEachEpisodeHasItsOwnScoreAndStream(t *testing.T) {
	task := openTask(3)
	for _, controller := range []robot.NewController{follow, potential(2)} {
		scores := gridtest.Must(robot.Evaluation{Task: task, Episodes: 4, Seed: 1}.Run(controller, nil))
		later := gridtest.Must(robot.Evaluation{Task: task, Episodes: 2, Seed: 1, FirstStream: 2}.Run(controller, nil))
		if len(scores) != 4 || scores[0] == scores[1] || !slices.Equal(scores[2:], later) {
			t.Errorf("%+v, and from the third stream on, %+v", scores, later)
		}
		for _, score := range scores { // the centre has at least 63 px to go, at 5 px a tick or less
			if !score.Clean() || score.Ticks < 12 {
				t.Errorf("%+v", score)
			}
		}
	}
}

func TestAnEvaluationThatCannotRunIsRefused(t *testing.T) {
	_, noTask := robot.Evaluation{Episodes: 1}.Run(follow, nil)
	_, noEpisodes := robot.Evaluation{Task: openTask(3)}.Run(follow, nil)
	_, badGain := robot.Evaluation{Task: openTask(3), Episodes: 1}.Run(potential(math.NaN()), nil)
	if noTask == nil || noEpisodes == nil || badGain == nil {
		t.Error(noTask, noEpisodes, badGain)
	}
}

func TestArrivalTicksLeaveOutTimeouts(t *testing.T) {
	timeout := robot.Score{Ticks: 1500}
	scores := []robot.Score{{Arrived: true, Ticks: 100}, timeout, {Arrived: true, Ticks: 200, Contacts: 1}, timeout}
	want := robot.Summary{Episodes: 4, Arrivals: 2, CleanSuccess: 0.25, Ticks: 825, ArrivalTicks: 150}
	if got := robot.Summarize(scores); got != want {
		t.Errorf("%+v", got)
	}
	if got := robot.Summarize(nil); got != (robot.Summary{}) {
		t.Errorf("of no scores: %+v", got)
	}
}

func TestTheMeanOfPerfectEpisodesIsExactlyOne(t *testing.T) {
	summary := robot.Summarize(slices.Repeat([]robot.Score{{Arrived: true, InRange: 1}}, 100))
	if summary.CleanSuccess != 1 || summary.InRange != 1 {
		t.Errorf("%+v", summary)
	}
}
