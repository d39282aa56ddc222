package robot_test

import (
	"image"
	"math"
	"os"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
)

// burgerTask has a map and ends at 5 cm a pixel, and makes that many pixels of each.
func burgerTask(g *grid.Grid, fineness, robots int, config robot.Config, start, goal robot.Vec) *robot.Task {
	k := float64(fineness)
	field := robot.NewField(maps.Rescale(g, grid.Size{W: g.W * fineness, H: g.H * fineness}, nil), nil)
	formation := gridtest.Must(robot.NewFormation(robot.Triangle, robots, robot.BurgerSpacing*20*k))
	return gridtest.Must(robot.NewTask(field, formation, config.Scaled(20*k), start.Mul(k), goal.Mul(k), nil))
}

func TestScriptsScoreTheSameAtThreeResolutions(t *testing.T) {
	room := drawn(grid.Size{W: 130, H: 60}, image.Rect(45, 0, 47, 21), image.Rect(80, 38, 86, 44))
	start, goal := robot.Vec{X: 15, Y: 28}, robot.Vec{X: 112, Y: 30}
	config := robot.Burger()
	config.Noise = 0.02
	for _, robots := range []int{1, 3} {
		var tasks []*robot.Task
		for _, fineness := range []int{1, 2, 4} {
			tasks = append(tasks, burgerTask(room, fineness, robots, config, start, goal))
		}
		for name, controller := range map[string]robot.NewController{"follow": follow, "potential": potential(2)} {
			want := summary(tasks[0], controller, 40, 1)
			if want.CleanSuccess < 0.8 {
				t.Errorf("%s with %d robots: %+v", name, robots, want)
			}
			for _, task := range tasks[1:] {
				got := summary(task, controller, 40, 1)
				spacingError := got.SpacingError / task.Radius * tasks[0].Radius
				if math.Abs(got.CleanSuccess-want.CleanSuccess) > 0.05 ||
					math.Abs(got.ArrivalTicks/want.ArrivalTicks-1) > 0.02 ||
					math.Abs(spacingError-want.SpacingError) > 0.05*want.SpacingError {
					t.Errorf("%s with %d robots of radius %v: %+v, want %+v", name, robots, task.Radius, got, want)
				}
			}
		}
	}
}

func TestDisruptionsDoNotDependOnTheScale(t *testing.T) {
	open := grid.New(grid.Size{W: 80, H: 80})
	for _, robots := range []int{3, 4} { // an area, and a length
		var scores []robot.Score
		for _, fineness := range []int{1, 4} {
			start, goal := robot.Vec{X: 30, Y: 40}, robot.Vec{X: 60, Y: 40}
			e := begin(burgerTask(open, fineness, robots, robot.Burger(), start, goal))
			for range 10 {
				step(t, e, drive(e.Cruise/2, e.Cruise))
			}
			scores = append(scores, e.Score())
		}
		coarse, fine := scores[0], scores[1]
		same := near(coarse.Formation, fine.Formation) && near(coarse.Trajectory, fine.Trajectory)
		if !same || coarse.Trajectory == 0 {
			t.Errorf("%d robots: %+v", robots, scores)
		}
	}
}

func TestScalingLeavesTimesAndAnglesAlone(t *testing.T) {
	config := robot.Burger()
	config.MoverSpeed = 0.1
	want := robot.Config{
		Radius: 0.21, Wheelbase: 0.32, Cruise: 0.36, MinSpeed: -0.1, MaxSpeed: 0.44, TurnRate: 163,
		Rays: 9, Fan: 180, Range: 3, Tick: 0.2, GoalRadius: 0.5, Tolerance: 0.3, MoverSpeed: 0.2,
	}
	if got := config.Scaled(2); got != want {
		t.Errorf("%+v", got)
	}
	if err := config.Check(); err == nil || !strings.Contains(err.Error(), "scale the robot") {
		t.Errorf("a robot in metres was answered with %v", err)
	}
}

func TestTheUnitFollowsTheRadiusUnlessItIsPinned(t *testing.T) {
	for given, want := range map[float64]float64{0: 2, 1: 1} {
		config := robot.DefaultConfig()
		config.Radius = 15
		config.Unit = given
		task := gridtest.Must(robot.NewTask(openField, triangle(3), config, openStart, openGoal, nil))
		if task.Unit != want {
			t.Errorf("the unit %v became %v", given, task.Unit)
		}
	}
}

func TestTheLimitOnTicksGrowsWithTheRoute(t *testing.T) {
	hall := grid.New(grid.Size{W: 1040, H: 40})
	task := burgerTask(hall, 1, 1, robot.Burger(), robot.Vec{X: 20, Y: 20}, robot.Vec{X: 1020, Y: 20})
	const want = (4*50 + 100*0.105) / 0.18 / 0.2 // for 50 m
	if math.Abs(float64(task.MaxTicks)-want) > 10 || summary(task, follow, 1, 1).CleanSuccess != 1 {
		t.Errorf("%d ticks for %v px", task.MaxTicks, task.RouteLength())
	}
}

func TestARobotOfTwoPixelsFindsADoorOfFive(t *testing.T) {
	start, goal := robot.Vec{X: 10, Y: 10}, robot.Vec{X: 50, Y: 10}
	for width, passes := range map[int]bool{3: false, 5: true} {
		g := drawn(grid.Size{W: 60, H: 40}, image.Rect(30, 0, 31, 20), image.Rect(30, 20+width, 31, 40))
		_, err := robot.NewTask(robot.NewField(g, nil), triangle(1), robot.Burger().Scaled(20), start, goal, nil)
		if (err == nil) != passes {
			t.Errorf("a door of %d px: %v", width, err)
		}
	}
}

// rosTask is for Burgers on a public ROS map. Its ends are in metres, in the map's frame.
func rosTask(t *testing.T, folder string, robots int, start, goal robot.Vec) *robot.Task {
	t.Helper()
	read := func(name string) []byte { return gridtest.Must(os.ReadFile(gridtest.Data(t, "ros", folder, name))) }
	ros := gridtest.Must(maps.ReadROS(read("map.yaml")))
	g := gridtest.Must(ros.Read(read(ros.Image), nil)).Grid
	start.X, start.Y = ros.Frame.ToPixels(start.X, start.Y, g.H)
	goal.X, goal.Y = ros.Frame.ToPixels(goal.X, goal.Y, g.H)
	return burgerTask(g, 1, robots, robot.Burger(), start, goal)
}

func TestBurgersCrossRealMaps(t *testing.T) {
	for folder, ends := range map[string][2]robot.Vec{
		"turtlebot3": {{X: -2, Y: -0.5}, {X: 2, Y: 0.5}},
		"warehouse":  {{X: -5, Y: 8.5}, {X: 5.5, Y: -9}},
	} {
		for _, robots := range []int{1, 3} {
			if got := summary(rosTask(t, folder, robots, ends[0], ends[1]), follow, 100, 1); got.CleanSuccess < 0.95 {
				t.Errorf("%d on %s: %+v", robots, folder, got)
			}
		}
	}
}
