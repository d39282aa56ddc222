package navigation

import (
	"fmt"
	"math"

	"pathlab/sim/robot"
)

// Term is one part of the reward. The reward may use the map and the route, since it exists only in training.
//
// Those that are paid for as long as something lasts count time in radii: how far a robot could have driven.
// So they mean the same for a slow robot and a fast one, and for a step of any length.
type Term int

const (
	// Progress is the fall in the route's cost, in radii: half the robot's own, and half its team's mean.
	Progress Term = iota
	// Time is the length of the step.
	Time
	// Spacing lasts while either link that the robot observes is off by more than a third of the tolerance.
	// It grows to 1 just beyond the tolerance, and slowly after that.
	Spacing
	// Nearness lasts while the robot is within a radius of a wall, a robot or a mover. It grows to 1 at a touch.
	Nearness
	// Contact is 1 for a step in which the robot ran into something.
	Contact
	// Arrival is 1 for the step in which the formation arrives.
	Arrival
)

var termNames = [...]string{
	Progress: "progress",
	Time:     "time",
	Spacing:  "spacing",
	Nearness: "nearness",
	Contact:  "contact",
	Arrival:  "arrival",
}

func (t Term) String() string {
	if t < 0 || int(t) >= len(termNames) {
		return fmt.Sprintf("Term(%d)", int(t))
	}
	return termNames[t]
}

// Terms has a number for each [Term].
type Terms [len(termNames)]float64

// DefaultWeights returns what each term is multiplied by.
func DefaultWeights() Terms {
	return Terms{Progress: 0.075, Time: -0.008, Spacing: -0.06, Nearness: -0.4, Contact: -8, Arrival: 2}
}

func (t *Terms) check() error {
	const huge = 1e6
	for term, weight := range t {
		if !(math.Abs(weight) <= huge) {
			return fmt.Errorf("the weight of %v must be from %v to %v, not %v", Term(term), -huge, huge, weight)
		}
	}
	return nil
}

// pay works out each robot's reward for a step of that many ticks.
func (s *slot) pay(weights *Terms, ticks int) {
	e := &s.episode
	duration := float64(ticks) * e.Tick * e.MaxSpeed / e.Radius
	teamProgress := 0.0
	for r, pose := range e.Poses {
		cost, _ := e.Route.At(pose.Vec)
		progress := (s.costs[r] - cost) / e.Radius
		s.costs[r] = cost
		s.terms[r] = Terms{Progress: progress}
		teamProgress += progress / float64(len(e.Poses))
	}
	for r := range s.terms {
		terms := &s.terms[r]
		terms[Progress] = (terms[Progress] + teamProgress) / 2
		terms[Time] = duration
		terms[Spacing] = duration * spacingFault(e, r)
		terms[Nearness] = duration * nearness(e, r)
		if s.contacts[r] {
			terms[Contact] = 1
		}
		if e.Status() == robot.Arrived {
			terms[Arrival] = 1
		}
		reward := 0.0
		for term, weight := range weights {
			terms[term] *= weight
			reward += terms[term]
		}
		s.rewards[r] = float32(reward)
	}
}

func spacingFault(e *robot.Episode, r int) float64 {
	worst := 0.0
	for _, link := range nearestLinks(e, r) {
		if link != nil {
			worst = max(worst, math.Abs(e.Separation(*link).Length()-link.Length))
		}
	}
	excess := worst/e.Tolerance - 1./3
	return clamp(excess, 0, 1) + clamp(excess-1, 0, 10)/10
}

func nearness(e *robot.Episode, r int) float64 {
	at := e.Poses[r].Vec
	other := min(nearest(e.Poses, at, r).Length(), nearest(e.MoverPoses, at, -1).Length())
	gap := min(e.Field.Clearance(at), other-e.Radius)/e.Radius - 1
	share := clamp(1-gap, 0, 1)
	return share * share
}

// nearest returns the way from a point to the nearest of the poses but one. With none, it is very long.
func nearest(poses []robot.Pose, from robot.Vec, except int) robot.Vec {
	best := robot.Vec{X: 1e12}
	for i := range poses {
		if way := poses[i].Sub(from); i != except && way.Dot(way) < best.Dot(best) {
			best = way
		}
	}
	return best
}
