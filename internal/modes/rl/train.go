package rl

import (
	"math"
	"slices"

	"pathlab/internal/job"
	"pathlab/learn"
)

// pace spreads training over the seconds of the show. Runs that share one all take their steps together.
type pace struct {
	runs    []*run
	seconds float64 // of training shown so far
	owed    float64 // steps that are due but not yet taken
}

// glide is the learner's last step, for showing it move while training is slow.
type glide struct {
	from  int
	share float64
}

func (r *run) trained() bool {
	onlyPlays := r.loaded && r.config.Episodes == 0
	return r.world == nil || r.trainer.Done() || r.cancelled || onlyPlays
}

// learners lists the runs that are training now.
func (p *pace) learners() []*run {
	return slices.DeleteFunc(slices.Clone(p.runs), func(r *run) bool { return r.phase != training || r.trained() })
}

// topSpeed is the steps a second at which the values take some ten seconds to cross the map.
func (r *run) topSpeed() float64 {
	const slowest = 1200
	pairs := float64(r.trainer.Pairs())
	speed := pairs * math.Sqrt(pairs) / 7
	switch config := r.trainerConfig(); {
	case config.Method == learn.Sweeping:
		return pairs / 1.5
	case !config.Plays():
		return speed
	case !config.Reviews():
		return max(2*speed, slowest)
	case config.Noisy:
		speed *= 5
	}
	return speed / r.trainer.Rate()
}

// train takes the steps that fall due in that time. The first of the runs that are training does so for them all.
func (p *pace) train(caller *run, seconds float64, slice job.Slice) {
	const stepsPerCheck = 1 << 14
	learners := p.learners()
	if len(learners) == 0 || learners[0] != caller {
		return
	}
	top := 0.0
	for _, r := range learners {
		top = max(top, r.topSpeed())
	}
	p.owed += seconds * min(8*math.Exp(min(2.2*p.seconds, 50)), top) // it starts at a few steps a second
	p.seconds += seconds
	for p.owed >= 1 && !caller.trained() {
		steps := int(min(p.owed, stepsPerCheck))
		for _, r := range learners {
			r.train(steps)
		}
		p.owed -= float64(steps)
		if slice.Spent() {
			break
		}
	}
	p.owed = min(p.owed, 0.999) // a slow machine does not run up a debt
	if seconds > 0 {
		for _, r := range learners {
			r.glide.share = p.owed
		}
	}
}

func (r *run) train(steps int) {
	defer r.watch.Start()()
	r.updates = nil
	r.glide.from = r.trainer.State()
	r.trainer.Train(steps)
}

// trainOneStep is a step that the user has asked for, whose updates are then shown.
func (r *run) trainOneStep() {
	r.updates = r.trainer.Step()
	r.glide.share = 1
}
