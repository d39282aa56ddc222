package robots

import (
	"errors"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// scenario is a task, with the map and the route to draw it by.
type scenario struct {
	*robot.Task
	tiles *grid.Grid
	route []robot.Vec
}

func vec(p grid.Pos) robot.Vec { return robot.Vec{X: float64(p.X), Y: float64(p.Y)} }

func (o *options) newScenario(tiles *grid.Grid, start, goal grid.Pos, yield work.Yield) (scenario, error) {
	shape, err := o.formation()
	if err != nil {
		return scenario{}, err
	}
	task, err := robot.NewTask(fieldOf(tiles, yield), shape, o.body, vec(start), vec(goal), yield)
	if place, ok := errors.AsType[*robot.PlaceError](err); ok {
		return scenario{}, setting.Errorf(string(place.Place), "%s", place.Reason)
	}
	if err != nil {
		return scenario{}, err
	}
	return scenario{Task: task, tiles: tiles, route: task.Route.Trace(task.Start, task.Goal)}, nil
}

// newScenarios returns the setup's own, and then any extra ones for training.
func (o *options) newScenarios(s setup.Setup, yield work.Yield) ([]scenario, error) {
	own, err := o.newScenario(s.Tiles, s.Start, s.Goal, yield)
	if err != nil {
		return nil, err
	}
	all := []scenario{own}
	for i := 1; o.mayTrain() && i <= o.extraMaps; i++ {
		start, goal := o.atEdges(own.Formation, maps.ArenaSize)
		extra, err := o.newScenario(maps.Blocks(maps.ArenaSize, uint64(s.MapSeed+i)), start, goal, yield)
		if err != nil {
			return nil, err
		}
		all = append(all, extra)
	}
	return all, nil
}
