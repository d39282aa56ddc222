package robot

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"pathlab/sim/work"
)

// Task is everything that is the same in each episode. It is safe for concurrent use.
type Task struct {
	// Config has its Unit, MoverSpeed and MaxTicks filled in, if they were given as 0.
	Config
	Formation
	Field       *Field
	Route       *Route
	Start, Goal Vec // of the centre
	// StartPoses are the slots around the start, facing right. If those do not fit, they are turned or folded.
	StartPoses []Pose
	// Refitted says that they were.
	Refitted bool
	// RayDirections are the sensor's rays for a robot that faces right.
	RayDirections []Vec
	// Narrow is the clearance below which the formation cannot pass as it is.
	Narrow float64

	moverPlaces []Vec
}

// NewTask finds the route. It returns a [PlaceError] unless every robot can start and can reach the goal.
func NewTask(field *Field, formation Formation, config Config, start, goal Vec, yield work.Yield) (*Task, error) {
	t, err := bareTask(field, formation, config)
	if err != nil {
		return nil, err
	}
	t.Start, t.Goal = start, goal
	if err := t.fitStart(); err != nil {
		return nil, err
	}
	if !field.Fits(goal, t.Radius) {
		return nil, t.goalError(goalInWall, make([]bool, len(t.Slots)))
	}
	for ray := range config.Rays {
		t.RayDirections = append(t.RayDirections, Facing(config.RayAngle(ray)))
	}
	t.Narrow = formation.Extent().Y + config.Radius
	t.Route = newRoute(t, yield)
	if err := t.checkWay(); err != nil {
		return nil, err
	}
	if err := t.findMoverPlaces(yield); err != nil {
		return nil, err
	}
	if t.MaxTicks == 0 {
		t.MaxTicks = t.AmpleTicks()
	}
	return t, nil
}

// bareTask checks the robots, and returns a task that has no ends yet.
func bareTask(field *Field, formation Formation, config Config) (*Task, error) {
	if field == nil {
		return nil, errors.New("the task has no field")
	}
	if err := config.Check(); err != nil {
		return nil, err
	}
	if err := formation.check(config.Radius); err != nil {
		return nil, err
	}
	config.Unit = config.unit()
	config.MoverSpeed = cmp.Or(config.MoverSpeed, config.Cruise/2)
	return &Task{Config: config, Formation: formation.clone(), Field: field}, nil
}

func (t *Task) checkWay() error {
	cutOff := make([]bool, len(t.StartPoses))
	for robot, pose := range t.StartPoses {
		cutOff[robot] = !t.Route.Reaches(pose.Vec)
	}
	if slices.Contains(cutOff, true) {
		return t.goalError(noWay, cutOff)
	}
	return nil
}

func (t *Task) goalError(fault fault, blocked []bool) error {
	return newPlaceError(PlaceError{
		Place:   AtGoal,
		Poses:   t.StartPoses,
		Blocked: blocked,
		fault:   fault,
		at:      t.Goal,
		room:    2 * t.Radius,
	})
}

// wantedClearance is how far the route tries to keep from walls: 48 units for three standard robots.
func (t *Task) wantedClearance() float64 {
	const margin, sway = 11.6, 10 // in units
	// A long, thin formation needs little more than its width.
	halfWidth := min(t.Reach(), 1.2*t.Extent().Y+sway*t.Unit)
	return halfWidth + t.Radius + margin*t.Unit
}

// RouteLength is the length of the route from the start to the goal.
func (t *Task) RouteLength() (length float64) {
	points := t.Route.Trace(t.Start, t.Goal)
	for i, point := range points[1:] {
		length += point.Sub(points[i]).Length()
	}
	return length
}

// AmpleTicks is a limit on ticks that suits the route. It is the time to cruise along it four times,
// and 100 radii more, in which to form up and to turn.
func (t *Task) AmpleTicks() int {
	distance := 4*t.RouteLength() + 100*t.Radius
	return int(min(math.Ceil(distance/(t.Cruise*t.Tick)), math.MaxInt32))
}
