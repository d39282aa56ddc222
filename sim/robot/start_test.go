package robot_test

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
)

func line(robots int) robot.Formation {
	return gridtest.Must(robot.NewFormation(robot.Line, robots, 50))
}

func TestAFormationThatFitsStartsAsItIs(t *testing.T) {
	task := openTask(3)
	for i, pose := range task.StartPoses {
		if task.Refitted || pose != (robot.Pose{Vec: openStart.Add(task.Slots[i])}) {
			t.Errorf("robot %d starts at %v", i, pose)
		}
	}
}

func TestALineOfEightIsTurnedToStartOnTheArena(t *testing.T) {
	start, goal := robot.Vec{X: 216, Y: 150}, robot.Vec{X: 584, Y: 150}
	task := gridtest.Must(robot.NewTask(builtIn("arena"), line(8), robot.DefaultConfig(), start, goal, nil))
	e := begin(task)
	checkNoOverlap(t, e)
	if !task.Refitted || e.Disruption(e.Poses) > 1e-4 || robot.CentreOf(e.Poses).Sub(start).Length() > 1e-9 {
		t.Errorf("it starts at %v", e.Poses)
	}
	if got := summary(task, follow, 10, 1); got.Arrivals != 10 {
		t.Errorf("%+v", got)
	}
}

func TestALineThatIsLongerThanItsRoomIsFolded(t *testing.T) {
	field := robot.NewField(grid.New(grid.Size{W: 220, H: 220}), nil) // its diagonal is 311, and the line 350
	centre := robot.Vec{X: 110, Y: 110}
	e := begin(gridtest.Must(robot.NewTask(field, line(8), robot.DefaultConfig(), centre, centre, nil)))
	checkNoOverlap(t, e)
	for link := range e.Links {
		if got := e.LinkError(link); got > 0 || got < -e.Tolerance {
			t.Errorf("link %d has the error %v", link, got)
		}
	}
}

func TestWhereNothingFitsTheErrorShowsWhatIsInTheWay(t *testing.T) {
	cell := drawn(grid.Size{W: 400, H: 40}, image.Rect(170, 0, 172, 40), image.Rect(228, 0, 400, 40))
	start := robot.Vec{X: 200, Y: 20}
	_, err := robot.NewTask(robot.NewField(cell, nil), line(7), robot.DefaultConfig(), start, start, nil)
	fault, ok := errors.AsType[*robot.PlaceError](err)
	if !ok {
		t.Fatal(err)
	}
	blocked := []bool{true, true, true, false, false, false, false}
	if !slices.Equal(fault.Blocked, blocked) || len(fault.Poses) != 7 || fault.Poses[0] != pose(350, 20) {
		t.Errorf("%+v", *fault)
	}
	reason := fault.ReasonIn(
		func(p robot.Vec) string { return fmt.Sprint(p.X/10, ",", p.Y/10) },
		func(length float64) string { return fmt.Sprintf("%.2f m", length/10) })
	if reason != "robot 0 would stand in a wall, at 35,2; choose a place with 15.75 m free all round" {
		t.Error(reason)
	}
}
