package robot

import (
	"errors"
	"fmt"

	"pathlab/sim/work"
)

// Task is everything that is the same in each episode. It is safe for concurrent use.
type Task struct {
	Config
	Formation
	Field       *Field
	Route       *Route
	Start, Goal Vec // of the centre
	// RayDirections are the sensor's rays for a robot that faces right.
	RayDirections []Vec
	// Narrow is the clearance below which the formation cannot pass as it is.
	Narrow float64
}

// Place says which end of a task is at fault.
type Place string

// The two ends.
const (
	AtStart Place = "start"
	AtGoal  Place = "goal"
)

// PlaceError is a start or a goal that cannot be used.
type PlaceError struct {
	Place  Place
	Reason string
}

func (e *PlaceError) Error() string { return string(e.Place) + ": " + e.Reason }

func placeError(place Place, format string, args ...any) error {
	return &PlaceError{Place: place, Reason: fmt.Sprintf(format, args...)}
}

// NewTask finds the route. It returns a [PlaceError] unless every robot can start and can reach the goal.
func NewTask(field *Field, formation Formation, config Config, start, goal Vec, yield work.Yield) (*Task, error) {
	if field == nil {
		return nil, errors.New("the task has no field")
	}
	if err := config.Check(); err != nil {
		return nil, err
	}
	if err := formation.check(config.Radius); err != nil {
		return nil, err
	}
	t := &Task{Config: config, Formation: formation.clone(), Field: field, Start: start, Goal: goal}
	if err := t.checkEnds(); err != nil {
		return nil, err
	}
	for ray := range config.Rays {
		t.RayDirections = append(t.RayDirections, Facing(config.RayAngle(ray)))
	}
	t.Narrow = formation.Extent().Y + config.Radius
	t.Route = newRoute(field, goal, config.Radius, t.wantedClearance(), yield)
	for robot, slot := range formation.Slots {
		if !t.Route.Reaches(start.Add(slot)) {
			return nil, placeError(AtGoal,
				"robot %d cannot reach %.0f,%.0f, since no way there is %.0f px wide; open one, or move the goal",
				robot, goal.X, goal.Y, 2*config.Radius)
		}
	}
	return t, nil
}

func (t *Task) checkEnds() error {
	for robot, slot := range t.Slots {
		if at := t.Start.Add(slot); !t.Field.Fits(at, t.Radius) {
			return placeError(AtStart,
				"robot %d would stand in a wall, at %.0f,%.0f; choose a place with %.0f px free all round",
				robot, at.X, at.Y, t.Reach()+t.Radius)
		}
	}
	if !t.Field.Fits(t.Goal, t.Radius) {
		return placeError(AtGoal, "%.0f,%.0f is in a wall or too near one; choose open ground", t.Goal.X, t.Goal.Y)
	}
	return nil
}

// wantedClearance is how far the route tries to keep from walls: 48 px for three standard robots.
func (t *Task) wantedClearance() float64 {
	const margin = 11.6
	halfWidth := min(t.Reach(), 1.2*t.Extent().Y+10) // a long, thin formation needs little more than its width
	return halfWidth + t.Radius + margin
}
