package robot_test

import (
	"image"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
)

func TestRobotsWaitOnlyAtAGoalThatIsTooNarrow(t *testing.T) {
	corridor := drawn(grid.Size{W: 500, H: 200}, image.Rect(250, 0, 500, 88), image.Rect(250, 112, 500, 200))
	field := robot.NewField(corridor, nil)
	for goalX, waits := range map[float64]bool{170: false, 400: true} {
		start, goal := robot.Vec{X: 60, Y: 100}, robot.Vec{X: goalX, Y: 100}
		e := begin(gridtest.Must(robot.NewTask(field, triangle(3), robot.DefaultConfig(), start, goal, nil)))
		for controller := robot.NewFollow(e); !e.Done(); controller.Tick() {
			if e.WaitingAtGoal() && robot.CentreOf(e.Poses).Sub(goal).Length() > 60 {
				t.Fatalf("they wait at %v", e.Poses)
			}
		}
		if e.WaitingAtGoal() != waits || (e.Status() == robot.TimedOut) != waits {
			t.Errorf("with the goal at %v, the status is %v", goal, e.Status())
		}
	}
}

func TestALinksErrorIsFromItsOwnLength(t *testing.T) {
	e := begin(gridtest.Must(robot.NewTask(openField, line(3), robot.DefaultConfig(), openStart, openGoal, nil)))
	step(t, e, drive(40, 40))
	step(t, e, drive(40, 40))
	for link, l := range e.Links { // they are 50, 50 and 100 long
		var now, mean float64
		if l.A == 0 {
			now = 8
			mean = 6
		}
		if !near(e.LinkError(link), now) || !near(l.ErrorIn(e.Poses), now) || !near(e.MeanLinkError(link), mean) {
			t.Errorf("%+v has the error %v, and %v on average", l, e.LinkError(link), e.MeanLinkError(link))
		}
	}
}

func TestALoneRobotOfAnyShapeArrivesWithAPerfectFormation(t *testing.T) {
	for _, shape := range []robot.Shape{robot.Triangle, robot.Line, robot.Wedge, robot.Ring} {
		lone := gridtest.Must(robot.NewFormation(shape, 1, 50))
		task := gridtest.Must(robot.NewTask(openField, lone, robot.DefaultConfig(), openStart, openGoal, nil))
		for _, controller := range []robot.NewController{follow, potential(2)} {
			score := gridtest.Must(robot.Evaluation{Task: task, Episodes: 1}.Run(controller, nil))[0]
			if score != (robot.Score{Arrived: true, Ticks: score.Ticks, InRange: 1}) {
				t.Errorf("%v: %+v", shape, score)
			}
		}
	}
}
