package robot_test

import (
	"errors"
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
)

func faultyPlace(field *robot.Field, start, goal robot.Vec) robot.Place {
	_, err := robot.NewTask(field, triangle(3), robot.DefaultConfig(), start, goal, nil)
	if fault, ok := errors.AsType[*robot.PlaceError](err); ok {
		return fault.Place
	}
	return ""
}

func TestEndsOffTheMapOrBehindAWallAreRefused(t *testing.T) {
	for _, at := range offTheMap {
		if faultyPlace(openField, at, openGoal) != robot.AtStart {
			t.Errorf("the start %v was accepted", at)
		}
		if faultyPlace(openField, openStart, at) != robot.AtGoal {
			t.Errorf("the goal %v was accepted", at)
		}
	}
	g := grid.New(openField.Size)
	for y := range g.H {
		g.Set(grid.Pos{X: 270, Y: y}, grid.Obstacle)
	}
	if faultyPlace(robot.NewField(g, nil), openStart, openGoal) != robot.AtGoal {
		t.Error("a goal behind a wall was accepted")
	}
}

func TestAFormationThatCannotStandIsRefused(t *testing.T) {
	stray := triangle(3)
	stray.Links[0].B = 3
	for name, formation := range map[string]robot.Formation{
		"no robot":           {},
		"overlapping robots": gridtest.Must(robot.NewFormation(robot.Line, 2, 10)),
		"a link to no robot": stray,
	} {
		if _, err := robot.NewTask(openField, formation, robot.DefaultConfig(), openStart, openGoal, nil); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestOnOpenGroundTheRouteIsAStraightLine(t *testing.T) {
	route := openTask(1).Route
	for k := range 12 {
		direction := robot.Facing(float64(k) * math.Pi / 6)
		cost, downhill := route.At(openGoal.Add(direction.Mul(70)))
		if math.Abs(cost-70) > 3 || downhill.Unit().Dot(direction) > -0.99 {
			t.Errorf("70 px along %v, the cost is %v and falls along %v", direction, cost, downhill)
		}
	}
}
