package robots

import (
	"math"

	"pathlab/internal/job"
	"pathlab/internal/view"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
)

const (
	mostShown  = 12 // worlds side by side
	mostCurves = 6  // pairs in a chart
	trailEvery = 4  // ticks between the points of a trail in training
)

// train spreads training over the seconds of the show.
func (r *run) train(seconds float64, slice job.Slice) error {
	if !r.Trains() {
		return nil
	}
	show := &r.show
	show.owed += seconds * r.ticksPerSecond()
	show.seconds += seconds
	trainer := r.learning.trainer
	// A call is kept to a few milliseconds, however many worlds and robots there are.
	mostAtOnce := max(1, 40_000/float64(len(trainer.Worlds)*r.robots))
	for show.owed >= 1 && r.Trains() {
		ticks := int(min(show.owed, mostAtOnce))
		before := 0 // ticks of this iteration
		if trainer.UnderWay() {
			before = trainer.Worlds[0].Episode.Ticks
		}
		if err := r.trainTicks(ticks); err != nil {
			return err
		}
		if !trainer.UnderWay() { // the iteration ended before they were all used
			ticks = max(1, trainer.Worlds[0].Episode.Ticks-before)
		}
		show.owed -= float64(ticks)
		if slice.Spent() {
			break
		}
	}
	show.owed = min(show.owed, 0.999) // a slow machine does not run up a debt
	return nil
}

// ticksPerSecond starts near real time, and quickens until the whole run would take some ten seconds.
func (r *run) ticksPerSecond() float64 {
	quickening := math.Exp(min(0.75*r.show.seconds, 50))
	return min(4/r.body.Tick*quickening, max(40*float64(r.learning.target), 400))
}

func (r *run) trainTicks(ticks int) error {
	err := r.learning.advance(ticks)
	if r.watched {
		r.show.record(r.learning.trainer)
	}
	return err
}

// trainingShow is what the picture of training needs.
type trainingShow struct {
	seconds float64
	owed    float64 // ticks that are due but not yet taken
	trails  []trail

	recorded                int // iterations in the curves
	reward, least, greatest view.Curve
	formation, trajectory   view.Curve
	linkErrors              []view.Curve
	units                   units
	exchanges               []float64 // a sample of the iterations that ended in one

	latestDonor int
	latestAt    float64
}

// trail holds a world's episode so far, and the one before it.
type trail struct{ now, before []robot.Pose }

func (t *trail) extend(e *robot.Episode) {
	const longest = 2000 // ticks
	if e.Ticks == 1 {
		t.now, t.before = t.before[:0], t.now
	}
	if e.Ticks%trailEvery == 1 && e.Ticks < longest {
		t.now = append(t.now, e.Poses...)
	}
}

func (s *trainingShow) attach(t *worlds.Trainer, u units) {
	s.units = u
	s.trails = make([]trail, min(len(t.Worlds), mostShown))
	for i := range s.trails {
		t.Worlds[i].Watch = s.trails[i].extend
	}
	s.linkErrors = make([]view.Curve, min(len(t.Links()), mostCurves))
	s.record(t)
	s.latestDonor = worlds.NoDonor
}

// record brings the curves up to date with the history.
func (s *trainingShow) record(t *worlds.Trainer) {
	for _, r := range t.History[s.recorded:] {
		s.recorded++
		x := float64(s.recorded)
		s.reward.Add(x, r.MeanReward)
		s.least.Add(x, r.LeastReward)
		s.greatest.Add(x, r.GreatestReward)
		s.formation.Add(x, r.Formation)
		s.trajectory.Add(x, r.Trajectory)
		for i := range s.linkErrors {
			s.linkErrors[i].Add(x, s.units.Length(r.Distances[i]-t.Links()[i].Length))
		}
		if r.Donor != worlds.NoDonor {
			s.noteExchange(x, r.Donor)
		}
	}
}

func (s *trainingShow) noteExchange(iteration float64, donor int) {
	const mostMarks = 400
	s.latestDonor = donor
	s.latestAt = s.seconds
	s.exchanges = append(s.exchanges, iteration)
	if len(s.exchanges) == mostMarks {
		for i := range mostMarks / 2 {
			s.exchanges[i] = s.exchanges[2*i]
		}
		s.exchanges = s.exchanges[:mostMarks/2]
	}
}

// justShared reports whether a world gave its tables to the others a moment ago.
func (s *trainingShow) justShared(world int) bool {
	const moment = 0.4 // seconds
	return s.seconds-s.latestAt < moment && (s.latestDonor == world || s.latestDonor == worlds.Merged)
}
