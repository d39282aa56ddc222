package robot_test

import (
	"image"
	"math"
	"reflect"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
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

// drawn returns a map with walls in those rectangles.
func drawn(size grid.Size, walls ...image.Rectangle) *grid.Grid {
	g := grid.New(size)
	for _, wall := range walls {
		for y := wall.Min.Y; y < wall.Max.Y; y++ {
			for x := wall.Min.X; x < wall.Max.X; x++ {
				g.Set(grid.Pos{X: x, Y: y}, grid.Obstacle)
			}
		}
	}
	return g
}

func builtIn(name string) *robot.Field {
	all := maps.Arenas()
	generator := all[slices.IndexFunc(all, func(g maps.Generator) bool { return g.Name == name })]
	return robot.NewField(gridtest.Must(generator.BuildMap(maps.ArenaSize, 1, nil)).Grid, nil)
}

func summary(task *robot.Task, controller robot.NewController, episodes int, seed uint64) robot.Summary {
	evaluation := robot.Evaluation{Task: task, Episodes: episodes, Seed: seed}
	return robot.Summarize(gridtest.Must(evaluation.Run(controller, nil)))
}

func TestARobotNeedsARay(t *testing.T) {
	config := robot.DefaultConfig()
	config.Rays = 0
	if config.Check() == nil {
		t.Error("no rays were accepted")
	}
}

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
