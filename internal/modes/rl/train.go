package rl

import (
	"math"

	"pathlab/internal/job"
	"pathlab/learn"
)

// pace is how training is spread over the seconds of the show.
type pace struct {
	seconds float64 // of training shown so far
	owed    float64 // steps that are due but not yet taken
	// The learner's last step, for showing it glide while training is slow.
	from   int
	glided float64
}

func (r *run) trained() bool {
	onlyPlays := r.loaded && r.config.Episodes == 0
	return r.world == nil || r.trainer.Done() || r.cancelled || onlyPlays
}

// stepsPerSecond starts at a few. It levels off where the values take some ten seconds to cross the map.
func (r *run) stepsPerSecond() float64 {
	pairs := float64(r.trainer.Pairs())
	level := pairs * math.Sqrt(pairs) / 7 / r.trainer.Rate()
	if r.config.Method == learn.Sweeping {
		level = pairs / 1.5
	} else if r.config.Noisy {
		level *= 5
	}
	return min(8*math.Exp(min(2.2*r.pace.seconds, 50)), level)
}

func (r *run) train(seconds float64, slice job.Slice) {
	const stepsPerCheck = 1 << 14
	if r.trained() {
		return
	}
	defer r.watch.Start()()
	p := &r.pace
	p.owed += seconds * r.stepsPerSecond()
	p.seconds += seconds
	for p.owed >= 1 && !r.trained() {
		steps := int(min(p.owed, stepsPerCheck))
		p.from = r.trainer.State()
		r.trainer.Train(steps)
		p.owed -= float64(steps)
		if slice.Spent() {
			break
		}
	}
	p.owed = min(p.owed, 0.999) // a slow machine does not run up a debt
	p.glided = p.owed
}
