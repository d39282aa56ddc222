package robot_test

import (
	"math"
	"reflect"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

func triangle(robots int) robot.Formation {
	return gridtest.Must(robot.NewFormation(robot.Triangle, robots, 50))
}

var (
	openField = robot.NewField(grid.New(grid.Size{W: 400, H: 400}), nil)
	openStart = robot.Vec{X: 200, Y: 200}
	openGoal  = robot.Vec{X: 300, Y: 200}
)

func openTask(robots int) *robot.Task {
	return gridtest.Must(robot.NewTask(openField, triangle(robots), robot.DefaultConfig(), openStart, openGoal, nil))
}

func begin(task *robot.Task) *robot.Episode {
	e := &robot.Episode{}
	e.Reset(task, random.New(1, 0), robot.Exact)
	return e
}

// step runs one tick, in which all robots but the first stand still.
func step(t *testing.T, e *robot.Episode, first robot.Command) {
	t.Helper()
	commands := make([]robot.Command, len(e.Poses))
	commands[0] = first
	if err := e.Step(commands); err != nil {
		t.Fatal(err)
	}
}

func drive(left, right float64) robot.Command {
	return robot.Command{Drives: true, Wheels: robot.Wheels{Left: left, Right: right}}
}

func pose(x, y float64) robot.Pose { return robot.Pose{Vec: robot.Vec{X: x, Y: y}} }

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) }

func TestEveryFieldOfAConfigIsChecked(t *testing.T) {
	for i := range reflect.TypeFor[robot.Config]().NumField() {
		config := robot.DefaultConfig()
		field := reflect.ValueOf(&config).Elem().Field(i)
		if field.CanFloat() {
			field.SetFloat(math.NaN())
		} else {
			field.SetInt(-1)
		}
		if _, err := robot.NewTask(openField, triangle(3), config, openStart, openGoal, nil); err == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
}
