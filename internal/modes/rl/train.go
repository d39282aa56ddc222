package rl

import (
	"math"

	"pathlab/internal/mode"
	"pathlab/learn"
)

func (r *run) trained() bool {
	return r.env == nil || r.trainer.Done() || r.cancelled || r.loaded && r.config.Episodes == 0
}

// pace starts at a few steps a second. It levels off where the values take some ten seconds to cross the map.
func (r *run) pace() float64 {
	pairs := float64(r.trainer.Pairs())
	level := pairs * math.Sqrt(pairs) / 7 / r.trainer.Rate()
	if r.config.Method == learn.Sweeping {
		level = pairs / 1.5
	} else if r.config.Noisy {
		level *= 5
	}
	return min(8*math.Exp(min(2.2*r.shown, 50)), level)
}

func (r *run) train(seconds float64, slice mode.Slice) {
	const stepsPerCheck = 1 << 14
	if r.trained() {
		return
	}
	defer r.watch.Start()()
	r.owed, r.shown = r.owed+seconds*r.pace(), r.shown+seconds
	for r.owed >= 1 && !r.trained() {
		steps := int(min(r.owed, stepsPerCheck))
		r.motion.from = r.trainer.State()
		r.trainer.Train(steps)
		if r.owed -= float64(steps); slice.Spent() {
			break
		}
	}
	r.owed = min(r.owed, 0.999)
	r.motion.share = r.owed
}
