// Package formation teaches robots to cross a map in formation, by tabular Q-learning.
package formation

import (
	"math"

	"pathlab/learn"
	"pathlab/sim/robot"
)

// Kind is a learner: a choice of state, reward and actions.
type Kind int

// The learners.
const (
	// Guided is given the route, and all its robots share one table.
	Guided Kind = iota
	// Classic is the original formulation, with a table for each robot.
	Classic
)

func (k Kind) String() string { return [...]string{"guided", "classic"}[k] }

// The first eight actions turn to a compass heading, clockwise from east, and drive on. Guided has only those.
const (
	headings = 8
	straight = iota + headings - 1
	accelerate
	decelerate
	allActions
)

// Config holds a learner's parameters.
type Config struct {
	Kind                  Kind
	Alpha, Gamma, Epsilon float64 // an Alpha of 0 takes the learner's own: 0.1 for guided, and 0.7 for classic
	// Caution is the range within which an echo rules a heading out.
	Caution float64
	// SpeedStep is what accelerating adds to the speed.
	SpeedStep float64
	// StraightStart makes classic drive straight for the first iterations/8 ticks of training.
	StraightStart bool
	// RandomStart makes classic act at random for the first ten iterations.
	RandomStart bool
}

// DefaultConfig returns the standard parameters.
func DefaultConfig(kind Kind) Config {
	return Config{Kind: kind, Gamma: 0.9, Epsilon: 0.2, Caution: 20, SpeedStep: 10, StraightStart: true}
}

func (c *Config) actions() int {
	if c.Kind == Classic {
		return allActions
	}
	return headings
}

// State is what a robot perceives, packed into a number.
type State = uint32

var compass = func() (directions [headings]robot.Vec) {
	for i := range directions {
		directions[i] = robot.Facing(float64(i) * math.Pi / 4)
	}
	return directions
}()

// octant returns the compass heading nearest to a direction.
func octant(v robot.Vec) int {
	const tan = 0.41421356237309503 // of 22.5°
	x, y := math.Abs(v.X), math.Abs(v.Y)
	steepness := 0
	if y > tan*x {
		steepness++
	}
	if tan*y > x {
		steepness++
	}
	left, up := math.Float64bits(v.X)>>63, math.Float64bits(v.Y)>>63
	return int([4][3]uint8{{0, 1, 2}, {4, 3, 2}, {0, 7, 6}, {4, 5, 6}}[left|up<<1][steepness])
}

func bucket(heading float64) int { return int(math.Floor(heading/(math.Pi/4)+0.5)) & (headings - 1) }

// blockedHeadings returns the headings whose ray meets an obstacle within the range of caution.
// A heading outside the fan counts as free.
func blockedHeadings(e *robot.Episode, who int, ranges []float64, caution float64) (blocked learn.Actions) {
	if len(ranges) == 0 {
		return 0
	}
	fan := e.Fan * math.Pi / 180
	pitch := fan / float64(max(e.Rays-1, 1))
	for heading := range headings {
		ray := math.Round((robot.Wrap(float64(heading)*math.Pi/4-e.Poses[who].Heading) - e.RayAngle(0)) / pitch)
		if ray >= 0 && int(ray) < len(ranges) && ranges[int(ray)] < min(caution, e.Range) {
			blocked |= 1 << heading
		}
	}
	return blocked
}
