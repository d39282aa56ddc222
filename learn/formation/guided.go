package formation

import (
	"math"
	"math/bits"
	"slices"

	"pathlab/learn"
	"pathlab/sim/robot"
)

// The guided learner sees everything turned so that the route's bearing is heading 0. One lesson
// then serves all eight bearings, which it would otherwise have to meet one by one.

const (
	tickPenalty    = 1
	contactPenalty = 10
	progressWeight = 0.7
	// In a narrow place, spacing counts for this little, and the route's steep walls for no more than this.
	narrowSpacing, narrowProgress = 0.1, 20.0
	// A place is narrow if the formation would have less than narrowMargin to spare, there or lookAhead further on.
	lookAhead, narrowMargin = 20, 3
	bodyMargin              = 2.5
)

// surroundings are the same for all robots in a tick.
type surroundings struct {
	centre  robot.Vec
	cost    float64
	bearing int
	// narrow says that the formation does not fit here. Each robot then takes the route from where it is.
	narrow bool
}

func survey(e *robot.Episode) surroundings {
	centre := robot.CentreOf(e.Poses)
	cost, downhill := e.Route.At(centre)
	ahead := centre.Add(downhill.Unit().Mul(lookAhead))
	return surroundings{centre, cost, octant(downhill), min(e.Field.Clearance(centre), e.Field.Clearance(ahead)) < e.Narrow+narrowMargin}
}

// spacingClass sorts a link's error into five: far too close, a little close, right, a little far, far too far.
func spacingClass(excess, tolerance float64) (class int) {
	for _, bound := range [4]float64{-0.6, -0.2, 0.2, 0.6} {
		if excess > bound*tolerance {
			class++
		}
	}
	return class
}

func (c *Crew) perceiveGuided(e *robot.Episode, who int, ranges []float64) view {
	v := view{turn: c.around.bearing, narrow: c.around.narrow, echoes: slices.ContainsFunc(ranges, func(r float64) bool { return r < c.Caution })}
	state := 0
	if v.narrow {
		_, downhill := e.Route.At(e.Poses[who].Vec)
		v.turn, state = octant(downhill), 1
	}
	// Of its links, a robot attends to the two that are most wrong.
	var worst [2]struct {
		size float64
		code int
	}
	for _, link := range e.Neighbours[who] {
		gap := e.Separation(link)
		excess := gap.Length() - link.Length
		entry := worst[0]
		entry.size, entry.code = math.Abs(excess)+1, 1+(octant(gap)-v.turn)&7*5+spacingClass(excess, e.Tolerance)
		if entry.size > worst[0].size {
			worst[0], worst[1] = entry, worst[0]
		} else if entry.size > worst[1].size {
			worst[1] = entry
		}
	}
	state = (state*41+min(worst[0].code, worst[1].code))*41 + max(worst[0].code, worst[1].code)
	blocked := bits.RotateLeft8(uint8(c.unsafeHeadings(e, who, ranges)), -v.turn)
	if e.TurnRate > 0 { // a turn takes time, so where it faces matters
		state = state*headings + (bucket(e.Poses[who].Heading)-v.turn)&7
	}
	v.state, v.offered = State(state)<<headings|State(blocked), learn.Actions(^blocked)
	return v
}

// unsafeHeadings adds to the blocked headings those in which the robot's side would brush an echo or another robot.
func (c *Crew) unsafeHeadings(e *robot.Episode, who int, ranges []float64) learn.Actions {
	blocked, pose, stride := blockedHeadings(e, who, ranges, c.Caution), e.Poses[who], e.Cruise*e.Tick
	crowded := len(ranges) > 0
	for other := range e.Poses {
		gap, near := e.Poses[other].Sub(pose.Vec), 2*e.Radius+bodyMargin+2*stride
		crowded = crowded || other != who && gap.Dot(gap) < near*near
	}
	if !crowded {
		return 0
	}
	back := robot.Facing(-pose.Heading)
	for heading, direction := range compass {
		if blocked>>heading&1 == 0 && e.Room(who, ranges, direction.Turn(back), bodyMargin) < stride*(1+e.Noise+e.Drift) {
			blocked |= 1 << heading
		}
	}
	return blocked
}

// guidedReward comes after all have moved: the progress that the robot's own move gave the centre along the route, plus the fall in its spacing error.
func (c *Crew) guidedReward(e *robot.Episode, who int, narrow bool) float64 {
	from, to, robots := c.before[who], e.Poses[who].Vec, float64(len(e.Poses))
	tightening := 0.0
	for _, link := range e.Neighbours[who] {
		tightening += math.Abs(c.before[link.B].Sub(from).Length()-link.Length) - math.Abs(e.Separation(link).Length()-link.Length)
	}
	if narrow {
		before, _ := e.Route.At(from)
		after, _ := e.Route.At(to)
		return math.Tanh((before-after)/narrowProgress)*narrowProgress/3 + narrowSpacing*tightening
	}
	after, _ := e.Route.At(c.around.centre.Add(to.Sub(from).Mul(1 / robots)))
	return progressWeight*(c.around.cost-after)*robots + tightening
}
