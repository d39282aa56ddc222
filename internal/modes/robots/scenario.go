package robots

import (
	"errors"
	"fmt"
	"strconv"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
	"pathlab/sim/work"
	"pathlab/sprites"
)

// scenario is a task, with the map and the route to draw it by.
type scenario struct {
	*robot.Task
	tiles *grid.Grid
	route []robot.Vec
}

func scenarioOf(task *robot.Task, tiles *grid.Grid) scenario {
	return scenario{Task: task, tiles: tiles, route: task.Route.Trace(task.Start, task.Goal)}
}

func tasksOf(scenarios []scenario) []*robot.Task {
	tasks := make([]*robot.Task, len(scenarios))
	for i, one := range scenarios {
		tasks[i] = one.Task
	}
	return tasks
}

func newTask(s setup.Setup, yield work.Yield) (*robot.Task, error) {
	if s.Fault != nil {
		return nil, s.Fault
	}
	o := optionsOf(s)
	shape, err := o.formation()
	if err != nil {
		return nil, err
	}
	u := unitsOf(s)
	start, goal := s.Places()
	task, err := robot.NewTask(fieldOf(s.Tiles, yield), shape, o.body.Config, u.vec(start), u.vec(goal), yield)
	if place, ok := errors.AsType[*robot.PlaceError](err); ok {
		reason := setting.Errorf(string(place.Place), "%s", place.ReasonIn(u.spellPlace, u.spellRoughly))
		return nil, &misplaced{error: reason, place: place, setup: s, radius: o.body.Radius}
	}
	return task, err
}

func newScenario(s setup.Setup, yield work.Yield) (scenario, error) {
	task, err := newTask(s, yield)
	if err != nil {
		return scenario{}, err
	}
	return scenarioOf(task, s.Tiles), nil
}

// onOtherMap returns the setup on a generated map, with that map's own ends.
func onOtherMap(s setup.Setup, values setting.Values, yield work.Yield) (setup.Setup, error) {
	values = values.With(setting.Values{"resolution": s.Value("resolution"), "origin": s.Value("origin")})
	return setup.Resolver{Yield: yield}.Change(s, setup.Layer{Values: values})
}

// newScenarios returns the setup's own, and then any extra ones for training.
func (o *options) newScenarios(s setup.Setup, yield work.Yield) ([]scenario, error) {
	own, err := newScenario(s, yield)
	if err != nil {
		return nil, err
	}
	all := []scenario{own}
	for i := 1; o.mayTrain() && i <= o.extraMaps; i++ {
		seed := strconv.Itoa((s.MapSeed + i) % (setup.MaxSeed + 1))
		blocks, err := onOtherMap(s, setting.Values{"map": "blocks", "map-seed": seed}, yield)
		if err != nil {
			return nil, err
		}
		extra, err := newScenario(blocks, yield)
		if err != nil {
			return nil, fmt.Errorf("on the extra map blocks with seed %s: %w", seed, err)
		}
		all = append(all, extra)
	}
	return all, nil
}

// misplaced is a start or a goal that cannot be used. It is a [mode.Drawer].
type misplaced struct {
	error
	place  *robot.PlaceError
	setup  setup.Setup
	radius float64
}

func (m *misplaced) Unwrap() error { return m.error }

// Draw shows the formation where it would start, and rings what is in the way.
func (m *misplaced) Draw(v *view.View) {
	drawMapAlone(v, m.setup)
	size := robotSize(v, m.radius)
	inWalls := m.place.Place == robot.AtStart
	for i, pose := range m.place.Poses {
		at := onScreen(v, pose.Vec)
		if inWalls && m.place.Blocked[i] {
			ring(v, at, size)
		}
		v.Turned(sprites.Robot, at, size, pose.Heading, sprites.Series(i))
	}
	if !inWalls {
		ring(v, v.Centre(m.setup.Goal), max(size, v.MarkerSize()))
	}
}

func ring(v *view.View, at sprites.Point, around float64) {
	v.Sprite(sprites.Disc, at, around*1.7, outOfRangeColour.Fade(0.35))
	v.Sprite(sprites.Ring, at, around*1.8, outOfRangeColour)
}
