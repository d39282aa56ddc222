package robot

import (
	"math"

	"pathlab/sim/random"
)

// Episode is one attempt at a task. In each tick, every robot may Sense, Spin and Drive, and then comes EndTick.
type Episode struct {
	*Task
	Poses []Pose
	// Distances holds each link's length at the end of the last tick.
	Distances []float64
	Ticks     int
	Contacts  int
	Arrived   bool

	source *random.Source
	motors [][2]float64 // each wheel's gain
	tally  tally
}

// How far a jittered start strays: the whole formation, each robot, and each heading.
const (
	jitterCentre  = 12
	jitterSlot    = 4
	jitterHeading = math.Pi / 6
)

// Reset begins an episode, in memory that it reuses. Source gives it its jitter, drift and noise.
func (e *Episode) Reset(task *Task, source *random.Source, jitter bool) {
	*e = Episode{Task: task, Poses: e.Poses[:0], Distances: e.Distances[:0], source: source, motors: e.motors[:0], tally: e.tally}
	for _, slot := range task.Slots {
		e.Poses = append(e.Poses, Pose{Vec: task.Start.Add(slot)})
		e.motors = append(e.motors, [2]float64{1 + source.Between(-task.Drift, task.Drift), 1 + source.Between(-task.Drift, task.Drift)})
	}
	if jitter {
		e.jitter()
	}
	for _, link := range task.Links {
		e.Distances = append(e.Distances, e.Separation(link).Length())
	}
	e.tally.reset(e)
}

func (e *Episode) jitter() {
	within := func(reach float64) Vec { return Vec{e.source.Between(-reach, reach), e.source.Between(-reach, reach)} }
	shift := within(jitterCentre)
	for _, p := range e.Poses {
		if e.Field.Clearance(p.Vec) < e.Radius+shift.Length()+1 { // so that no robot hops over a wall
			shift = Vec{}
		}
	}
	for i := range e.Poses {
		e.Poses[i].Vec = e.Poses[i].Add(shift)
	}
	for i, p := range e.Poses {
		e.Poses[i].Heading = e.source.Between(-jitterHeading, jitterHeading)
		if to := p.Add(within(min(jitterSlot, e.Radius/2))); e.free(i, to) {
			e.Poses[i].Vec = to
		}
	}
}

// Separation is the vector from a link's robot A to its robot B.
func (e *Episode) Separation(link Link) Vec { return e.Poses[link.B].Sub(e.Poses[link.A].Vec) }

// Done reports whether the formation has arrived or run out of time.
func (e *Episode) Done() bool { return e.Arrived || e.Ticks >= e.MaxTicks }

func (e *Episode) noisy(x float64) float64 {
	if e.Noise == 0 {
		return x
	}
	return x * (1 + e.Noise*e.source.Normal())
}

// Sense appends a robot's ranges. A ray that meets nothing reads exactly Range.
func (e *Episode) Sense(ranges []float64, robot int) []float64 {
	pose := e.Poses[robot]
	facing := Facing(pose.Heading)
	for _, ray := range e.RayDirections {
		distance := e.Field.Cast(pose.Vec, ray.Turn(facing), e.Range)
		if distance < e.Range {
			distance = max(0, min(e.noisy(distance), e.Range))
		}
		ranges = append(ranges, distance)
	}
	return ranges
}

// Spin turns a robot on the spot by as much of an angle as one tick allows, and reports whether that was all of it.
func (e *Episode) Spin(robot int, angle float64) (whole bool) {
	turn, gains := angle, e.motors[robot]
	if limit := e.MaxTurn(); math.Abs(angle) > limit+1e-9 {
		turn = math.Copysign(limit, angle)
	}
	e.Poses[robot].Heading = Wrap(e.Poses[robot].Heading + turn*(e.noisy(gains[0])+e.noisy(gains[1]))/2)
	return turn == angle
}

// Drive runs a robot's wheels for one tick: v = (left + right)/2 and ω = (right − left)/wheelbase, each within its limits.
// It stops short of a wall or a robot, and reports that contact.
func (e *Episode) Drive(robot int, left, right float64) (contact bool) {
	limit, gains := e.MaxTurn()/e.Tick*e.Wheelbase/2, e.motors[robot]
	speed, half := clamp((left+right)/2, e.MinSpeed, e.MaxSpeed), clamp((right-left)/2, -limit, limit)
	left, right = e.noisy((speed-half)*gains[0]), e.noisy((speed+half)*gains[1])
	speed, turn := (left+right)/2, (right-left)/e.Wheelbase
	// In steps shorter than its radius, a disc cannot jump anything.
	from, steps := e.Poses[robot], 1+int(math.Abs(speed)*e.Tick/(0.75*e.Radius))
	for step := 1; step <= steps; step++ {
		to := from.After(speed, turn, e.Tick*float64(step)/float64(steps))
		if speed != 0 && !e.free(robot, to.Vec) {
			e.Poses[robot].Heading = Wrap(from.Heading + turn*e.Tick)
			e.Contacts++
			return true
		}
		e.Poses[robot] = to
	}
	return false
}

// clamp is quicker than min and max, which must care for NaN.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	} else if x > high {
		return high
	}
	return x
}

func (e *Episode) free(robot int, at Vec) bool {
	for other := range e.Poses {
		if gap := e.Poses[other].Sub(at); gap.Dot(gap) < 4*e.Radius*e.Radius && other != robot {
			return false
		}
	}
	return e.Field.Fits(at, e.Radius)
}

// EndTick scores the tick, and sees whether the formation has arrived.
func (e *Episode) EndTick() {
	inRange := true
	for i, link := range e.Links {
		e.Distances[i] = e.Separation(link).Length()
		inRange = inRange && math.Abs(e.Distances[i]-link.Length) <= e.Tolerance
	}
	e.Ticks++
	e.tally.add(e, inRange)
	toGoal := CentreOf(e.Poses).Sub(e.Goal)
	e.Arrived = inRange && toGoal.Dot(toGoal) <= e.GoalRadius*e.GoalRadius
}
