package navigation

import (
	"slices"

	"pathlab/learn/ppo"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
)

// Record is one world's iteration.
type Record struct {
	// Iteration counts from 1.
	Iteration int
	// Samples is how many robot-steps the world has learnt from so far.
	Samples int64
	// Reward is the mean of a robot's step. Entropy and ValueError are as in [ppo.Stats].
	Reward, Entropy, ValueError float64
	// Episodes ended in this iteration, and Clean of them arrived with no contact. Retries do not count.
	Episodes, Clean int
	// Success is the clean share of those of the last ten iterations. [Variety] makes them harder than their tasks.
	Success float64
	// Donor is the world whose weights all then took, or [worlds.NoDonor] or [worlds.Merged].
	Donor int
	// Validation has no Episodes unless this iteration ended with one.
	Validation robot.Summary
}

// record makes the record of the iteration that the world has just done.
func (w *world) record(stats ppo.Stats) Record {
	r := Record{
		Iteration:  len(w.records) + 1,
		Samples:    int64(stats.Samples),
		Reward:     stats.Reward,
		Entropy:    stats.Entropy,
		ValueError: stats.ValueError,
		Donor:      worlds.NoDonor,
	}
	for _, earlier := range w.latest(1) {
		r.Samples += earlier.Samples
	}
	for _, p := range w.practices {
		r.Episodes += p.ended
		r.Clean += p.clean
		p.ended = 0
		p.clean = 0
	}
	episodes := r.Episodes
	clean := r.Clean
	for _, earlier := range w.latest(9) {
		episodes += earlier.Episodes
		clean += earlier.Clean
	}
	r.Success = float64(clean) / float64(max(episodes, 1))
	return r
}

// latest returns the last records, up to so many.
func (w *world) latest(count int) []Record { return w.records[max(0, len(w.records)-count):] }

func (w *world) lastValidation() robot.Summary {
	for _, r := range slices.Backward(w.records) {
		if r.Validation.Episodes > 0 {
			return r.Validation
		}
	}
	return robot.Summary{}
}
