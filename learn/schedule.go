package learn

import "math"

// schedule halves α each time the values stop drifting. A high rate carries values across the
// map quickly but leaves them noisy and too high; each lower one starts near its own balance.
type schedule struct {
	stage, reviews int
	mean, fall     float64 // the mean value at the last look, and its greatest drift in this stage
}

const (
	defaultStages = 6
	// Values are looked at every reviewsPerLook/α reviews, so that they have had time to move.
	reviewsPerLook = 6
)

func (t *Trainer) stages() int {
	if t.Stages == 0 {
		return defaultStages
	}
	return t.Stages
}

// Rate returns the α in use.
func (t *Trainer) Rate() float64 {
	if t.Alpha > 0 {
		return t.Alpha
	}
	return 1 / float64(int(1)<<t.schedule.stage)
}

func (t *Trainer) discount() float64 { return t.Gamma * (1 - min(t.Haste*t.Rate(), 0.1)) }

// followSchedule is called after each review, and reports whether the last stage has ended.
func (t *Trainer) followSchedule() bool {
	s := &t.schedule
	if s.reviews++; float64(s.reviews)*t.Rate() < reviewsPerLook {
		return false
	}
	mean := 0.0
	for _, state := range t.starts {
		mean += t.Table.Value(int(state)) / float64(len(t.starts))
	}
	drift, first := math.Abs(mean-s.mean), s.mean == 0
	if s.reviews, s.mean = 0, mean; first {
		return false
	}
	if s.fall = max(s.fall, drift); drift > s.fall/4 {
		return false
	}
	if t.Alpha > 0 || s.stage == t.stages() {
		return true
	}
	s.stage, s.fall = s.stage+1, 0
	return false
}
