package formation

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"pathlab/learn"
	"pathlab/sim/robot"
)

// Guided is given the route, and learns how to move along it in formation. All its robots share one table.
//
// Its actions are the eight compass headings. It counts those, and every direction that it observes, from the
// route's bearing. So what it learns on one bearing serves for all eight.
type Guided struct{}

func (Guided) String() string { return "guided" }

// Traits implements [Learner].
func (Guided) Traits() Traits {
	return Traits{Actions: headings, SharedTable: true, Placement: robot.Jittered}
}

// Alpha implements [Learner]. The rate falls to a tenth, since a steady one spoils a good table late in training.
func (Guided) Alpha(config Config, progress Progress) float64 {
	left := 1 - float64(progress.Iteration)/float64(progress.Iterations)
	return cmp.Or(config.Alpha, 0.1) * max(0.1, left)
}

// WarmUp implements [Learner]. It has none.
func (Guided) WarmUp(*Config, Progress) WarmUp { return nil }

// Formulate implements [Learner].
func (Guided) Formulate(config Config) Formulation[Observation] {
	return &guided{steering: steering{caution: config.Caution}}
}

type guided struct {
	steering
	robots []guidedRobot

	// These describe the formation as the tick began.
	centre  robot.Vec
	cost    float64 // of the route from there
	bearing int     // of the route there
	narrow  bool    // the formation does not fit, so each robot takes the route from where it is
}

type guidedRobot struct {
	from robot.Vec // where it was as the tick began

	// These are as the robot last sensed them.
	bearing  int
	narrow   bool
	nearWall bool
	boxedIn  bool // no heading is safe
}

func (g *guided) Actions() int            { return headings }
func (g *guided) ContactPenalty() float64 { return 10 }

func (g *guided) Reset(e *robot.Episode) {
	g.reset(e)
	g.robots = append(g.robots[:0], make([]guidedRobot, len(e.Poses))...)
}

func (g *guided) BeginTick() {
	// A place is narrow if the formation has less than narrowMargin to spare, there or lookAhead further on.
	const lookAhead, narrowMargin = 20, 3
	e := g.episode
	for who := range g.robots {
		g.robots[who].from = e.Poses[who].Vec
	}
	g.centre = robot.CentreOf(e.Poses)
	cost, downhill := e.Route.At(g.centre)
	g.cost = cost
	g.bearing = headingOf(downhill)
	ahead := g.centre.Add(downhill.Unit().Mul(lookAhead * e.Unit))
	needed := e.Narrow + narrowMargin*e.Unit
	g.narrow = e.Clearance(g.centre) < needed || e.Clearance(ahead) < needed
}

// guidedState is what a guided robot observes. Its headings are counted from the route's bearing.
type guidedState struct {
	narrow bool
	links  [2]linkState // the two that are most wrong
	// Where turning takes time, it matters which way the robot faces.
	turnsSlowly bool
	heading     int
	unsafe      uint8 // a bit for each heading
}

// linkState is a link's direction and its class of spacing as one number from 1, or 0 for no link.
type linkState int

const (
	spacingClasses = 5
	linkStates     = 1 + headings*spacingClasses
)

func newLinkState(direction, spacingClass int) linkState {
	return linkState(1 + direction*spacingClasses + spacingClass)
}

// pack numbers the state, with each field as one digit. The order of the two links does not count.
func (s *guidedState) pack() State {
	number := bit(s.narrow)
	number = number*linkStates + int(min(s.links[0], s.links[1]))
	number = number*linkStates + int(max(s.links[0], s.links[1]))
	if s.turnsSlowly {
		number = number*headings + s.heading
	}
	return State(number)<<headings | State(s.unsafe)
}

func (g *guided) Sense(who int) (Observation, bool) {
	if g.turning[who] {
		return Observation{}, false
	}
	e := g.episode
	r := &g.robots[who]
	g.castRays(who)
	caution := g.caution * e.Unit
	r.nearWall = slices.ContainsFunc(g.ranges, func(distance float64) bool { return distance < caution })
	r.narrow = g.narrow
	r.bearing = g.bearing
	if r.narrow {
		_, downhill := e.Route.At(e.Poses[who].Vec)
		r.bearing = headingOf(downhill)
	}

	state := guidedState{narrow: r.narrow, turnsSlowly: e.TurnRate > 0}
	state.links[0], state.links[1] = g.worstLinks(who, r.bearing)
	if state.turnsSlowly {
		state.heading = countedFrom(r.bearing, headingNear(e.Poses[who].Heading))
	}
	state.unsafe = bits.RotateLeft8(uint8(g.unsafeHeadings(who)), -r.bearing)
	allowed := learn.Actions(^state.unsafe)
	r.boxedIn = allowed == 0
	return Observation{State: state.pack(), Allowed: allowed}, !r.boxedIn
}

func countedFrom(bearing, heading int) int { return (heading - bearing) & (headings - 1) }

// worstLinks returns the two of a robot's links that are farthest from their lengths.
func (g *guided) worstLinks(who, bearing int) (linkState, linkState) {
	type sizedLink struct {
		state linkState
		size  float64
	}
	e := g.episode
	var worst, second sizedLink
	for _, link := range e.Neighbours[who] {
		gap := e.Separation(link)
		excess := gap.Length() - link.Length
		this := sizedLink{
			state: newLinkState(countedFrom(bearing, headingOf(gap)), spacingClass(excess, e.Tolerance)),
			size:  math.Abs(excess) + e.Unit, // so that even a perfect link comes before none
		}
		if this.size > worst.size {
			second = worst
			worst = this
		} else if this.size > second.size {
			second = this
		}
	}
	return worst.state, second.state
}

// spacingClass sorts a link's error into five: far too close, a little close, right, a little far, far too far.
func spacingClass(excess, tolerance float64) (class int) {
	little := 0.2 * tolerance
	far := 0.6 * tolerance
	return bit(excess > -far) + bit(excess > -little) + bit(excess > little) + bit(excess > far)
}

// unsafeHeadings adds to the blocked headings those in which the robot's side would brush a wall or another robot.
func (g *guided) unsafeHeadings(who int) learn.Actions {
	e := g.episode
	stride := e.Cruise * e.Tick
	margin := bodyMargin * e.Unit
	if len(g.ranges) == 0 && !g.hasRobotWithin(who, 2*e.Radius+margin+2*stride) {
		return 0
	}
	unsafe := g.blockedHeadings(who)
	longestStride := stride * (1 + e.Noise + e.Drift)
	toOwnFrame := robot.Facing(-e.Poses[who].Heading)
	for heading, direction := range &headingDirections {
		if unsafe.Has(heading) {
			continue
		}
		if e.FreeDistance(who, g.ranges, direction.Turn(toOwnFrame), margin) < longestStride {
			unsafe |= learn.Only(heading)
		}
	}
	return unsafe
}

func (g *guided) hasRobotWithin(who int, distance float64) bool {
	poses := g.episode.Poses
	at := poses[who].Vec
	for other := range poses {
		gap := poses[other].Sub(at)
		if other != who && gap.Dot(gap) < distance*distance {
			return true
		}
	}
	return false
}

func (g *guided) Command(who, action int) robot.Command {
	e := g.episode
	r := &g.robots[who]
	if r.boxedIn {
		return robot.Command{Spins: true, Angle: math.Pi / 4} // to look for a way out
	}
	angle := g.turnTo(who, r.bearing+action)
	command := g.turnAndDrive(who, angle, e.Cruise)

	// A robot looks before it moves. A turn out of its fan, or near a wall to the fan's edge, takes the whole tick.
	const halfHeading = math.Pi / 8
	beyondFan := math.Abs(angle) - e.Fan*math.Pi/360
	if beyondFan > halfHeading || r.nearWall && beyondFan > -halfHeading {
		command.Drives = false
	}
	return command
}

// Reward pays for progress along the route, and for the fall in the errors of the robot's links, both in units.
func (g *guided) Reward(who int) float64 {
	const (
		tickPenalty    = 1
		progressWeight = 0.7
		// In a narrow place spacing counts for little. The route's cost is steep there, so progress levels off.
		narrowSpacingWeight = 0.1
		narrowProgressLimit = 20.0
	)
	e := g.episode
	from, to := g.robots[who].from, e.Poses[who].Vec
	spacingGain := 0.0
	for _, link := range e.Neighbours[who] {
		errorBefore := math.Abs(g.robots[link.B].from.Sub(from).Length() - link.Length)
		errorAfter := math.Abs(e.Separation(link).Length() - link.Length)
		spacingGain += errorBefore - errorAfter
	}
	spacingGain /= e.Unit

	if g.robots[who].narrow {
		costBefore, _ := e.Route.At(from)
		costAfter, _ := e.Route.At(to)
		progress := math.Tanh((costBefore-costAfter)/e.Unit/narrowProgressLimit) * narrowProgressLimit
		return progress/3 + narrowSpacingWeight*spacingGain - tickPenalty
	}
	// The robot is paid for what its own move did to the centre, as if the others had stood still.
	robots := float64(len(e.Poses))
	costAfter, _ := e.Route.At(g.centre.Add(to.Sub(from).Mul(1 / robots)))
	return progressWeight*(g.cost-costAfter)*robots/e.Unit + spacingGain - tickPenalty
}
