package learn

import "math"

// schedule sets α and γ. In a noisy environment it halves α each time the values stop drifting. A high rate
// spreads values quickly, but leaves them noisy and too high. Each lower rate then has only a little to mend.
type schedule struct {
	config Config
	// discounts says that γ is 1 and stalling is free. Noise would then make a stall look better than the best
	// action, so there is a discount in proportion to the noise. It vanishes as α falls.
	discounts bool
	stages    int

	stage         int
	reviews       int     // since the last look at the values
	mean          float64 // the mean value at that look
	greatestDrift float64 // of the mean, between two looks in this stage
}

const (
	defaultStages = 6
	// With a discount there are more stages, so that next to nothing is left of it.
	discountedStages = 11
	maxStages        = 20
	maxDiscount      = 0.1
	// Values are looked at every reviewsPerLook/α reviews, so that they have had time to move.
	reviewsPerLook = 6
	// A stage ends when the drift has fallen to this share of its greatest.
	settledDrift = 0.25
)

func newSchedule(config Config, canStall bool) schedule {
	s := schedule{config: config, discounts: canStall && config.Noisy}
	switch {
	case config.Stages > 0:
		s.stages = config.Stages
	case s.discounts:
		s.stages = discountedStages
	default:
		s.stages = defaultStages
	}
	return s
}

func (s *schedule) alpha() float64 {
	if s.config.Alpha > 0 {
		return s.config.Alpha
	}
	return math.Ldexp(1, -s.stage)
}

func (s *schedule) gamma() float64 {
	if s.discounts {
		return 1 - min(s.alpha(), maxDiscount)
	}
	return s.config.Gamma
}

func (s *schedule) progress() float64 { return float64(s.stage) / float64(s.stages+1) }

// advance is called after each review, and reports whether the last stage has ended.
func (s *schedule) advance(table *Table, states []int32) (ended bool) {
	s.reviews++
	if float64(s.reviews)*s.alpha() < reviewsPerLook {
		return false
	}
	s.reviews = 0
	before := s.mean
	s.mean = meanValue(table, states)
	if before == 0 { // there is nothing to compare with yet
		return false
	}
	drift := math.Abs(s.mean - before)
	s.greatestDrift = max(s.greatestDrift, drift)
	if drift > settledDrift*s.greatestDrift {
		return false
	}
	if s.config.Alpha > 0 || s.stage == s.stages {
		return true
	}
	s.stage++
	s.greatestDrift = 0
	return false
}

func meanValue(table *Table, states []int32) (mean float64) {
	for _, state := range states {
		mean += table.Value(int(state)) / float64(len(states))
	}
	return mean
}
