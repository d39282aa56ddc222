package robot

import (
	"fmt"
	"slices"
)

// Place says which end of a task is at fault.
type Place string

// The two ends.
const (
	AtStart Place = "start"
	AtGoal  Place = "goal"
)

// PlaceError is a start or a goal that cannot be used.
type PlaceError struct {
	Place Place
	// Reason is in pixels. [PlaceError.ReasonIn] gives it in other terms.
	Reason string
	// Poses are where the robots would start. Blocked marks those that stand in a wall, or cannot reach the goal.
	Poses   []Pose
	Blocked []bool

	fault fault
	at    Vec     // the place that the reason names
	room  float64 // the length that it names
}

type fault int

const (
	robotInWall fault = iota
	goalInWall
	noWay
)

func newPlaceError(e PlaceError) error {
	e.Reason = e.ReasonIn(
		func(p Vec) string { return fmt.Sprintf("%.0f,%.0f", p.X, p.Y) },
		func(length float64) string { return fmt.Sprintf("%.0f px", length) })
	return &e
}

func (e *PlaceError) Error() string { return string(e.Place) + ": " + e.Reason }

// ReasonIn returns the reason, with its places and lengths written by those functions: in metres, for example.
func (e *PlaceError) ReasonIn(place func(Vec) string, length func(float64) string) string {
	robot := slices.Index(e.Blocked, true)
	switch e.fault {
	case robotInWall:
		return fmt.Sprintf("robot %d would stand in a wall, at %s; choose a place with %s free all round",
			robot, place(e.at), length(e.room))
	case goalInWall:
		return place(e.at) + " is in a wall or too near one; choose open ground"
	default:
		return fmt.Sprintf("robot %d cannot reach %s, since no way there is %s wide; open one, or move the goal",
			robot, place(e.at), length(e.room))
	}
}
