package robot_test

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
)

func TestKinematicsMatchTheClosedForms(t *testing.T) {
	const time = 3.0
	for name, c := range map[string]struct{ left, right, x, y, heading float64 }{
		"line":  {left: 30, right: 30, x: 90},
		"spin":  {left: -5, right: 5, heading: 2},
		"limit": {left: 900, right: 900, x: 150},
		// v = 22.5 and ω = 1
		"circle": {left: 15, right: 30, x: 22.5 * math.Sin(time), y: 22.5 * (1 - math.Cos(time)), heading: time},
	} {
		e := begin(openTask(1))
		for range 30 {
			step(t, e, drive(c.left, c.right))
		}
		if p := e.Poses[0]; !near(p.X-200, c.x) || !near(p.Y-200, c.y) || !near(p.Heading, c.heading) {
			t.Errorf("%s: %+v", name, p)
		}
	}
}

func TestTheTurnRateLimitsSpinsAndWheels(t *testing.T) {
	e := begin(openTask(1))
	e.TurnRate = 90
	step(t, e, robot.Command{Spins: true, Angle: 1})
	step(t, e, drive(-500, 500))
	if e.CanTurn(1) || !e.CanTurn(math.Pi/20) || !near(e.Poses[0].Heading, 2*math.Pi/20) {
		t.Errorf("two ticks turned %v", e.Poses[0].Heading)
	}
}

func TestNothingCrossesAOnePixelDiagonalWall(t *testing.T) {
	g := grid.New(grid.Size{W: 200, H: 200})
	for i := range 200 {
		g.Set(grid.Pos{X: i, Y: 199 - i}, grid.Obstacle)
	}
	config := robot.DefaultConfig()
	config.MaxSpeed = 2000
	config.Tick = 1
	config.Radius = 2
	start, goal := robot.Vec{X: 50, Y: 50}, robot.Vec{X: 40, Y: 40}
	task := gridtest.Must(robot.NewTask(robot.NewField(g, nil), triangle(1), config, start, goal, nil))
	for k := range 720 { // at 45°, the ray runs exactly through the corners of pixels
		command := drive(2000, 2000)
		command.Spins = true
		command.Angle = float64(k) * math.Pi / 360
		direction := robot.Facing(command.Angle)
		hit := start.Add(direction.Mul(task.Field.Cast(start, direction, 1000)))
		e := begin(task)
		step(t, e, command)
		if !e.Blocked[0] || e.Poses[0].X+e.Poses[0].Y > 199 || hit.X+hit.Y > 200+1e-9 {
			t.Fatalf("heading %d: the ray ends at %v and the robot at %v", k, hit, e.Poses[0])
		}
	}
}

func TestRobotsAreSolid(t *testing.T) {
	e := begin(openTask(2))
	e.MaxSpeed = 2000
	e.Poses = []robot.Pose{pose(100, 100), pose(150, 100)}
	step(t, e, drive(2000, 2000))
	if !e.Blocked[0] || e.Blocked[1] || e.Poses[0].X > 135 || e.Contacts != 1 {
		t.Errorf("%v, with %d contacts", e.Poses, e.Contacts)
	}
	step(t, e, robot.Command{})
	if e.Blocked[0] {
		t.Error("the contact outlasted its tick")
	}
}

func TestArrivalIsToldFromRunningOutOfTime(t *testing.T) {
	// At 4 px a tick, the robot needs 19 ticks to come within 25 px of a goal that is 100 px away.
	for maxTicks, want := range map[int]robot.Status{18: robot.TimedOut, 19: robot.Arrived, 20: robot.Arrived} {
		e := begin(openTask(1))
		e.MaxTicks = maxTicks
		for e.Status() == robot.Running {
			step(t, e, drive(40, 40))
		}
		if e.Status() != want || e.Ticks != min(maxTicks, 19) {
			t.Errorf("with %d ticks, it has the status %v after %d", maxTicks, e.Status(), e.Ticks)
		}
	}
}

func TestBadCommandsMoveNothing(t *testing.T) {
	e := begin(openTask(2))
	before := e.Poses[0]
	for _, commands := range [][]robot.Command{
		{drive(30, 30)},
		{drive(30, 30), {}, {}},
		{drive(30, 30), drive(math.NaN(), 0)},
		{drive(30, 30), {Spins: true, Angle: math.Inf(1)}},
	} {
		if e.Step(commands) == nil || e.Ticks != 0 || e.Poses[0] != before {
			t.Errorf("%+v was accepted", commands)
		}
	}
}
