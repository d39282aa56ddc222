package robots

import (
	"fmt"
	"math"
	"slices"

	"pathlab/internal/view"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
	"pathlab/sprites"
)

// tableShow is what the picture of tables in training needs.
type tableShow struct {
	trails []trail

	recorded                int // iterations in the curves
	reward, least, greatest view.Curve
	formation, trajectory   view.Curve
	linkErrors              []view.Curve
	exchanges               exchangeMarks
}

func newTableShow(t *tables) *tableShow {
	s := &tableShow{
		trails:     make([]trail, min(len(t.Worlds), mostShown)),
		linkErrors: make([]view.Curve, min(len(t.Links()), mostCurves)),
	}
	for i := range s.trails {
		t.Worlds[i].Watch = s.trails[i].extend
	}
	s.record(t)
	s.exchanges.forgetLatest()
	return s
}

// record brings the curves up to date with the history.
func (s *tableShow) record(t *tables) {
	for _, r := range t.History[s.recorded:] {
		s.recorded++
		x := float64(s.recorded)
		s.reward.Add(x, r.MeanReward)
		s.least.Add(x, r.LeastReward)
		s.greatest.Add(x, r.GreatestReward)
		s.formation.Add(x, r.Formation)
		s.trajectory.Add(x, r.Trajectory)
		for i := range s.linkErrors {
			s.linkErrors[i].Add(x, t.units.Length(r.Distances[i]-t.Links()[i].Length))
		}
		if r.Donor != worlds.NoDonor {
			s.exchanges.note(x, r.Donor, t.seconds)
		}
	}
}

func (t *tables) doing() string { return "Each runs one episode an iteration, exploring as it goes." }

func (t *tables) scenes(own scenario) (scenes []scene) {
	if t.show == nil {
		return nil
	}
	for i, trail := range t.show.trails {
		s := scene{scenario: own, label: fmt.Sprint("World ", i), trail: trail.now, earlier: trail.before}
		e := &t.Worlds[i].Episode
		k := slices.IndexFunc(t.scenarios, func(one scenario) bool { return one.Task == e.Task })
		if k >= 0 {
			s.poses = e.Poses
			s.movers = e.MoverPoses
		}
		if k > 0 {
			s.scenario = t.scenarios[k]
		}
		if t.show.exchanges.justShared(i, t.seconds) {
			s.label += " · shares its tables"
			s.glow = sprites.Caution
		}
		scenes = append(scenes, s)
	}
	return scenes
}

func (t *tables) charts(o *options) []view.Chart {
	s := t.show
	if s == nil {
		return nil
	}
	reward := view.Chart{
		Title: "Reward of an episode",
		XUnit: "iterations",
		Marks: s.exchanges.iterations,
		Series: []view.Series{
			s.least.Series(sprites.Faint),
			s.greatest.Series(sprites.Faint).Named("range"),
			s.reward.Series(sprites.Accent).Named("mean"),
		},
	}
	if o.robots == 1 {
		return []view.Chart{reward}
	}
	disruption := view.Chart{
		Title: "Disruption",
		XUnit: "iterations",
		LogY:  true,
		Series: []view.Series{
			s.formation.Series(sprites.Good).Named("formation"),
			s.trajectory.Series(sprites.Series(4)).Named("trajectory"),
		},
	}
	links := t.units.linkChart(s.linkErrors, o.body.Tolerance, math.Inf(1), "iterations")
	return []view.Chart{reward, links, disruption}
}

// trail holds a world's episode so far, and the one before it.
type trail struct{ now, before []robot.Pose }

func (t *trail) extend(e *robot.Episode) {
	const every, longest = 4, 2000 // ticks
	if e.Ticks == 1 {
		t.now, t.before = t.before[:0], t.now
	}
	if e.Ticks%every == 1 && e.Ticks < longest {
		t.now = append(t.now, e.Poses...)
	}
}

// exchangeMarks is a sample of the iterations that ended in an exchange, and the latest one.
type exchangeMarks struct {
	iterations  []float64
	latestDonor int
	latestAt    float64 // in seconds of the show
}

func (m *exchangeMarks) note(iteration float64, donor int, now float64) {
	const mostMarks = 400
	m.latestDonor = donor
	m.latestAt = now
	m.iterations = append(m.iterations, iteration)
	if len(m.iterations) == mostMarks {
		for i := range mostMarks / 2 {
			m.iterations[i] = m.iterations[2*i]
		}
		m.iterations = m.iterations[:mostMarks/2]
	}
}

func (m *exchangeMarks) forgetLatest() { m.latestDonor = worlds.NoDonor }

// justShared reports whether a world gave what it had learned to the others a moment ago.
func (m *exchangeMarks) justShared(world int, now float64) bool {
	const moment = 0.4 // seconds
	return now-m.latestAt < moment && (m.latestDonor == world || m.latestDonor == worlds.Merged)
}
