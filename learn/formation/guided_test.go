package formation

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
)

func TestGuidedStateKeepsItsNumbering(t *testing.T) {
	// The route runs east. One link points east and is right, and the other points south and is far too long.
	const links = (1+0*5+2)*41 + (1 + 2*5 + 4)
	if got := observe(Guided{}, posed()); got.State != links<<8 || got.Allowed != learn.All(8) {
		t.Errorf("%+v", got)
	}
	// A wall rules out east. With a limit on turning, the robot's own heading counts too.
	e := posed(grid.Pos{X: 118, Y: 100})
	e.Route = posed().Route // which still runs east
	e.Narrow = 0            // so that the wall does not make the place narrow
	e.TurnRate = 90
	e.Poses[0].Heading = math.Pi / 2
	e.Poses[0].Y += 0.5

	if got := observe(Guided{}, e); got.State != (links*8+2)<<8|1 || got.Allowed != learn.All(8)&^learn.Only(0) {
		t.Errorf("%+v", got)
	}
}

func TestGuidedSeesTheSameOnEveryBearing(t *testing.T) {
	e := posed()
	want := observe(Guided{}, e)
	for quarter := range 4 {
		turn := robot.Facing(float64(quarter) * math.Pi / 2)
		goal := robot.Vec{X: 300, Y: 300}
		field := robot.NewField(grid.New(grid.Size{W: 600, H: 600}), nil)
		turned := posed()
		turned.Task = gridtest.Must(robot.NewTask(field, e.Formation, e.Config, e.Start, goal, nil))
		for who, pose := range e.Poses {
			turned.Poses[who].Vec = goal.Add(pose.Sub(robot.Vec{X: 300, Y: 120}).Turn(turn))
		}
		if got := observe(Guided{}, turned); got != want {
			t.Errorf("after %d quarters of a turn it sees %+v, want %+v", quarter, got, want)
		}
	}
}

func TestGuidedRewardWorkedOutOnPaper(t *testing.T) {
	// All three drive 3.78 px east, which is along the route and leaves the spacing as it was.
	e := posed()
	for who, slot := range e.Slots {
		e.Poses[who] = robot.Pose{Vec: robot.Vec{X: 200, Y: 100}.Add(slot)}
	}
	env := envOf(Guided{}, e)
	for who := range e.Poses {
		env.Sense(who)
	}
	gridtest.Must(env.Step([]int{0, 0, 0}))
	if want := 0.7*3.78 - 1; math.Abs(env.Reward(0)-want) > 0.02 || math.Abs(env.Return()-want) > 0.02 {
		t.Errorf("the reward is %v and the return %v, want %v", env.Reward(0), env.Return(), want)
	}
}
