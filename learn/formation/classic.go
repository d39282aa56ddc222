package formation

import (
	"cmp"
	"math"

	"pathlab/learn"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// Classic is the original formulation, with a table for each robot. It knows where the goal is, but not the route.
type Classic struct{}

// Its first eight actions turn to a compass heading and drive on. These follow.
const (
	straight = headings + iota
	accelerate
	decelerate
	classicActions
)

func (Classic) String() string { return "classic" }

// Traits implements [Learner].
func (Classic) Traits() Traits { return Traits{Actions: classicActions, Placement: robot.Exact} }

// Alpha implements [Learner]. The rate is steady.
func (Classic) Alpha(config Config, _ Progress) float64 { return cmp.Or(config.Alpha, 0.7) }

// WarmUp implements [Learner], with [Config.StraightStart] and [Config.RandomStart].
func (Classic) WarmUp(config *Config, progress Progress) WarmUp {
	const randomIterations = 10
	switch {
	case config.StraightStart && progress.Ticks < progress.Iterations/8:
		return func(learn.Actions, *random.Source) int { return straight }
	case config.RandomStart && progress.Iteration < randomIterations:
		return func(allowed learn.Actions, source *random.Source) int { return allowed.Pick(source.Uint64()) }
	}
	return nil
}

// Formulate implements [Learner].
func (Classic) Formulate(config Config) Formulation[Observation] {
	return &classic{steering: steering{caution: config.Caution}, speedStep: config.SpeedStep}
}

type classic struct {
	steering
	speedStep float64
	speeds    []float64 // by robot
}

func (c *classic) Actions() int            { return classicActions }
func (c *classic) ContactPenalty() float64 { return 0 }
func (c *classic) BeginTick()              {}

func (c *classic) Reset(e *robot.Episode) {
	c.reset(e)
	c.speeds = c.speeds[:0]
	for range e.Poses {
		c.speeds = append(c.speeds, e.Cruise)
	}
}

// classicState is what a classic robot observes.
type classicState struct {
	heading    int
	facesGoal  bool
	neighbours []classicNeighbour // up to two
}

type classicNeighbour struct {
	spacing   spacing
	direction int // the compass heading toward it
	heading   int // its own
}

type spacing int

const (
	tooClose spacing = iota
	inRange
	tooFar
	spacings
)

// pack numbers the state, with each field as one digit.
func (s *classicState) pack() State {
	number := s.heading*2 + bit(s.facesGoal)
	for _, neighbour := range s.neighbours {
		number = number*int(spacings) + int(neighbour.spacing)
		number = number*headings + neighbour.direction
		number = number*headings + neighbour.heading
	}
	return State(number)
}

func (c *classic) Sense(who int) (Observation, bool) {
	if c.turning[who] {
		return Observation{}, false
	}
	c.castRays(who)
	return Observation{State: c.state(who), Allowed: learn.All(classicActions) &^ c.blockedHeadings(who)}, true
}

func (c *classic) state(who int) State {
	e := c.episode
	pose := e.Poses[who]
	toGoal := e.Goal.Sub(pose.Vec)
	links := c.links(who)
	var neighbours [2]classicNeighbour
	for i, link := range links {
		gap := e.Separation(link)
		neighbours[i] = classicNeighbour{
			spacing:   c.spacingOf(gap.Length() - link.Length),
			direction: headingOf(gap),
			heading:   headingNear(e.Poses[link.B].Heading),
		}
	}
	state := classicState{
		heading:    headingNear(pose.Heading),
		facesGoal:  quarterOf(pose.Heading) == quarterOf(math.Atan2(toGoal.Y, toGoal.X)),
		neighbours: neighbours[:len(links)],
	}
	return state.pack()
}

// links returns the links that a robot attends to: its first two.
func (c *classic) links(who int) []robot.Link {
	links := c.episode.Neighbours[who]
	return links[:min(2, len(links))]
}

// spacingOf classes a link by how much longer it is than it should be.
func (c *classic) spacingOf(excess float64) spacing {
	switch {
	case excess < -c.episode.Tolerance:
		return tooClose
	case excess > c.episode.Tolerance:
		return tooFar
	}
	return inRange
}

// quarterOf returns which of east, south, west and north is nearest to an angle.
func quarterOf(angle float64) int { return int(math.Floor(angle/(math.Pi/2)+0.5)) & 3 }

func (c *classic) Command(who, action int) robot.Command {
	speed := &c.speeds[who]
	step := c.speedStep * c.episode.Unit
	switch {
	case action < headings:
		return c.turnAndDrive(who, c.turnTo(who, action), *speed)
	case action == accelerate:
		*speed = min(*speed+step, c.episode.MaxSpeed)
	case action == decelerate:
		*speed = max(*speed-step, c.episode.MinSpeed)
	}
	return robot.Command{Drives: true, Wheels: robot.Wheels{Left: *speed, Right: *speed}}
}

// Reward pays for being near the goal, and for each neighbour in range.
func (c *classic) Reward(who int) float64 {
	const (
		goalReward        = 30000 // over the distance in units
		tickPenalty       = 1
		inRangeReward     = 100
		outOfRangePenalty = 10
	)
	e := c.episode
	distance := e.Goal.Sub(e.Poses[who].Vec).Length() / e.Unit
	reward := goalReward/max(1, distance) - tickPenalty
	for _, link := range c.links(who) {
		if c.spacingOf(e.Separation(link).Length()-link.Length) == inRange {
			reward += inRangeReward
		} else {
			reward -= outOfRangePenalty
		}
	}
	return reward
}
