package robot

import (
	"math"
	"slices"

	"pathlab/sim/random"
)

// Episode is one attempt at a task. Call [Episode.Reset], and then [Episode.Step] until it is done.
// Its slices are reused by both.
type Episode struct {
	*Task
	Poses []Pose
	// MoverPoses are where the movers are.
	MoverPoses []Pose
	// Commands are what each robot was told to do in the last tick.
	Commands []Command
	// Readings are what each robot last sensed.
	Readings []Reading
	// Blocked says, for each robot, whether its move in the last tick ended in a contact.
	Blocked []bool
	// Distances holds each link's length at the end of the last tick.
	Distances []float64
	Ticks     int
	Contacts  int

	arrived bool
	source  *random.Source
	gains   []Wheels // by robot: what each motor's speed is multiplied by, which is 1 without drift
	totals  totals
	crowd   crowd
	// ticksOutOfShape counts the latest ticks in a row that ended with the robots at the goal, but out of shape.
	ticksOutOfShape int
}

// Status says whether an episode is over, and why.
type Status int

const (
	// Running means that the episode goes on.
	Running Status = iota
	// Arrived means that the formation's centre is at the goal, with every link in range.
	Arrived
	// TimedOut means that the episode was cut at [Config.MaxTicks].
	TimedOut
)

// Placement says how robots are put at the start.
type Placement int

const (
	// Exact puts each robot in its [Task.StartPoses].
	Exact Placement = iota
	// Jittered moves and turns them a little, at random.
	Jittered
)

// How far a jittered start strays: the whole formation and each robot, in units, and each heading.
const (
	jitterCentre  = 12
	jitterSlot    = 4
	jitterHeading = math.Pi / 6
)

// Reset begins an episode. The source gives it its jitter, drift, noise and movers.
func (e *Episode) Reset(task *Task, source *random.Source, placement Placement) {
	e.Task = task
	e.source = source
	e.Ticks = 0
	e.Contacts = 0
	e.arrived = false
	e.ticksOutOfShape = 0
	e.Poses = append(e.Poses[:0], task.StartPoses...)
	e.Commands = zeroed(e.Commands, len(task.Slots))
	e.MoverPoses = e.MoverPoses[:0] // so that the last episode's are not in the way of the jitter
	e.clearReadings()
	e.Blocked = zeroed(e.Blocked, len(task.Slots))
	e.gains = zeroed(e.gains, len(task.Slots))
	e.Distances = zeroed(e.Distances, len(task.Links))

	for robot := range e.gains {
		e.gains[robot].Left = 1 + source.Between(-task.Drift, task.Drift)
		e.gains[robot].Right = 1 + source.Between(-task.Drift, task.Drift)
	}
	if placement == Jittered {
		e.jitter()
	}
	e.placeMovers()
	e.measureLinks()
	e.totals.reset(e)
}

// zeroed returns n zeros, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }

func (e *Episode) jitter() {
	shift := e.randomOffset(jitterCentre * e.Unit)
	for _, pose := range e.Poses {
		if e.Clearance(pose.Vec) < e.Radius+shift.Length()+e.Unit { // so that no robot hops over a wall
			shift = Vec{}
		}
	}
	for robot, pose := range e.Poses {
		e.Poses[robot].Vec = pose.Add(shift)
	}
	for robot, pose := range e.Poses {
		e.Poses[robot].Heading = Wrap(pose.Heading + e.source.Between(-jitterHeading, jitterHeading))
		to := pose.Add(e.randomOffset(min(jitterSlot*e.Unit, e.Radius/2)))
		if e.fits(robot, to) {
			e.Poses[robot].Vec = to
		}
	}
}

func (e *Episode) randomOffset(reach float64) Vec {
	return Vec{X: e.source.Between(-reach, reach), Y: e.source.Between(-reach, reach)}
}

// Status says whether the episode is over. Arriving in the last tick counts as arriving.
func (e *Episode) Status() Status {
	switch {
	case e.arrived:
		return Arrived
	case e.Ticks >= e.MaxTicks:
		return TimedOut
	}
	return Running
}

// Done reports whether the formation has arrived or run out of time.
func (e *Episode) Done() bool { return e.Status() != Running }

// WaitingAtGoal reports that the robots have been at the goal for five seconds, but cannot arrive,
// because their links are out of range and the walls there leave too little room.
func (e *Episode) WaitingAtGoal() bool {
	const patience = 5 // seconds
	waited := float64(e.ticksOutOfShape)*e.Tick >= patience
	return waited && !e.arrived && !e.Field.Fits(e.Goal, e.Reach()+e.Radius)
}

// gatheredAtGoal reports whether the robots are as near the goal as they could be, in formation or in a queue.
func (e *Episode) gatheredAtGoal(centreToGoal Vec) bool {
	queue := float64(len(e.Poses)) * 3 * e.Radius
	near := e.GoalRadius + queue/2
	if centreToGoal.Dot(centreToGoal) > near*near {
		return false
	}
	limit := e.GoalRadius + max(queue, e.Reach())
	return !slices.ContainsFunc(e.Poses, func(p Pose) bool { return p.Sub(e.Goal).Length() > limit })
}

// LinkError is how much longer a link was than its own length, at the end of the last tick.
// It is in range if that is within ±[Config.Tolerance].
func (e *Episode) LinkError(link int) float64 { return e.Distances[link] - e.Links[link].Length }

// Separation is the vector from a link's robot A to its robot B.
func (e *Episode) Separation(link Link) Vec { return e.Poses[link.B].Sub(e.Poses[link.A].Vec) }
