package robot

import (
	"fmt"

	"pathlab/sim/grid"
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

// routeMargin is the clearance that the route wants beyond what the formation needs: 48 px in all for three robots.
const routeMargin = 11.6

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

// NewTask checks that every robot can start and can reach the goal. Pause, which may be nil, is called now and then.
func NewTask(field *Field, formation Formation, config Config, start, goal Vec, pause func()) (*Task, error) {
	t := &Task{Config: config, Formation: formation, Field: field, Start: start, Goal: goal}
	for ray := range config.Rays {
		t.RayDirections = append(t.RayDirections, Facing(config.RayAngle(ray)))
	}
	for i, slot := range formation.Slots {
		if at := start.Add(slot); !field.Fits(at, config.Radius) {
			return nil, &PlaceError{AtStart, fmt.Sprintf("robot %d would stand in a wall, at %.0f,%.0f; choose a place with %.0f px free all round",
				i, at.X, at.Y, formation.Reach()+config.Radius)}
		}
	}
	if !field.Fits(goal, config.Radius) {
		return nil, &PlaceError{AtGoal, fmt.Sprintf("%.0f,%.0f is in a wall or too near one; choose open ground", goal.X, goal.Y)}
	}
	t.Narrow = formation.Extent().Y + config.Radius
	t.Route = NewRoute(field, goal, config.Radius, min(formation.Reach(), 1.2*formation.Extent().Y+10)+config.Radius+routeMargin, pause)
	for i, slot := range formation.Slots {
		if !t.Route.Reaches(start.Add(slot)) {
			return nil, &PlaceError{AtGoal, fmt.Sprintf("robot %d cannot reach %.0f,%.0f, since no way there is %.0f px wide; open one, or move the goal",
				i, goal.X, goal.Y, 2*config.Radius)}
		}
	}
	return t, nil
}

// Roomy returns a coarse map of where a disc fits, and the pixels to each of its tiles.
func (f *Field) Roomy(radius float64) (*grid.Grid, int) {
	step := max(1, min(4, int(radius/4)))
	g := grid.New(grid.Size{W: (f.W + step - 1) / step, H: (f.H + step - 1) / step})
	for y := range g.H {
		for x := range g.W {
			if float64(f.clearance[y*step*f.W+x*step]) < radius+1 {
				g.Row(y)[x] = grid.Obstacle
			}
		}
	}
	return g, step
}
