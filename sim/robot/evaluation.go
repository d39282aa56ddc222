package robot

import (
	"errors"
	"fmt"

	"pathlab/sim/random"
	"pathlab/sim/work"
)

// Evaluation is a set of episodes with jittered starts, by which controllers are compared.
type Evaluation struct {
	Task     *Task
	Episodes int
	// Episode i draws from stream FirstStream+i of the seed.
	Seed, FirstStream uint64
}

// NewController makes the controller of an episode that has just been reset from that source.
type NewController func(e *Episode, source *random.Source) (Controller, error)

// Run gives each episode to a new controller, and returns each one's score.
func (v Evaluation) Run(newController NewController, yield work.Yield) ([]Score, error) {
	const ticksPerYield = 64
	if v.Task == nil {
		return nil, errors.New("the evaluation has no task")
	}
	if v.Episodes < 1 {
		return nil, fmt.Errorf("an evaluation needs at least one episode, not %d", v.Episodes)
	}
	var scores []Score
	var e Episode
	for i := range v.Episodes {
		source := random.New(v.Seed, v.FirstStream+uint64(i))
		e.Reset(v.Task, source, Jittered)
		controller, err := newController(&e, source)
		if err != nil {
			return nil, err
		}
		for !e.Done() {
			yield.Every(ticksPerYield, e.Ticks)
			controller.Tick()
		}
		scores = append(scores, e.Score())
	}
	return scores, nil
}

// Summary holds the means of many episodes' scores.
type Summary struct {
	Episodes, Arrivals int
	// CleanSuccess is the share of the episodes that arrived with no contact.
	CleanSuccess float64
	// These are means over all the episodes.
	InRange, SpacingError, Ticks float64
	// ArrivalTicks is the mean ticks of the episodes that arrived, or 0 if none did.
	ArrivalTicks float64
}

// Summarize returns the means of some scores.
func Summarize(scores []Score) (s Summary) {
	clean := 0
	for _, score := range scores {
		s.Episodes++
		s.InRange = runningMean(s.InRange, score.InRange, s.Episodes)
		s.SpacingError = runningMean(s.SpacingError, score.SpacingError, s.Episodes)
		s.Ticks = runningMean(s.Ticks, float64(score.Ticks), s.Episodes)
		if score.Arrived {
			s.Arrivals++
			s.ArrivalTicks = runningMean(s.ArrivalTicks, float64(score.Ticks), s.Arrivals)
		}
		if score.Clean() {
			clean++
		}
	}
	s.CleanSuccess = float64(clean) / float64(max(s.Episodes, 1))
	return s
}

// runningMean adds the nth value to the mean of those before it. The mean of equal values stays exact.
func runningMean(mean, value float64, n int) float64 { return mean + (value-mean)/float64(n) }
