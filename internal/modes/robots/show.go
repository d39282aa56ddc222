package robots

import (
	"pathlab/internal/mode"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
)

const (
	mostShown  = 12 // worlds side by side
	mostCurves = 6  // pairs in a chart
	trailEvery = 4  // ticks between the points of a trail in training
)

// trainingShow is what the picture of training needs.
type trainingShow struct {
	seconds, owed float64
	trails        []trail
	recorded      int

	reward, least, greatest mode.Curve
	formation, trajectory   mode.Curve
	distances               []mode.Curve
	exchanges               []float64
	latest                  worlds.Record // the last iteration that ended in an exchange
	latestAt                float64
}

// trail holds a world's episode so far, and the one before it.
type trail struct{ now, before []robot.Pose }

func (s *trainingShow) attach(t *worlds.Trainer) {
	s.trails, s.distances = make([]trail, min(len(t.Worlds), mostShown)), make([]mode.Curve, min(len(t.Tasks[0].Links), mostCurves))
	s.latest.Donor = worlds.NoDonor
	for i := range s.trails {
		trail := &s.trails[i]
		t.Worlds[i].Watch = func(e *robot.Episode) {
			if e.Ticks == 1 {
				trail.now, trail.before = trail.before[:0], trail.now
			}
			if e.Ticks%trailEvery == 1 && e.Ticks < 2000 {
				trail.now = append(trail.now, e.Poses...)
			}
		}
	}
	s.record(t)
}

// record brings the curves up to date with the history.
func (s *trainingShow) record(t *worlds.Trainer) {
	const mostMarks = 400
	for _, r := range t.History[s.recorded:] {
		s.recorded++
		x := float64(s.recorded)
		s.reward.Add(x, r.MeanReward)
		s.least.Add(x, r.LeastReward)
		s.greatest.Add(x, r.GreatestReward)
		s.formation.Add(x, r.Formation)
		s.trajectory.Add(x, r.Trajectory)
		for i := range s.distances {
			s.distances[i].Add(x, r.Distances[i])
		}
		if r.Donor == worlds.NoDonor {
			continue
		}
		if s.latest, s.latestAt, s.exchanges = r, s.seconds, append(s.exchanges, x); len(s.exchanges) == mostMarks {
			for i := range mostMarks / 2 {
				s.exchanges[i] = s.exchanges[2*i]
			}
			s.exchanges = s.exchanges[:mostMarks/2]
		}
	}
}
