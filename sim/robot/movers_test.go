package robot_test

import (
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// crossing is the task of crossing a built-in map.
func crossing(field *robot.Field, robots int, config robot.Config, movers int) *robot.Task {
	config.Movers = movers
	start, goal := robot.Vec{X: 70, Y: 150}, robot.Vec{X: 730, Y: 150}
	return gridtest.Must(robot.NewTask(field, triangle(robots), config, start, goal, nil))
}

func checkNoOverlap(t *testing.T, e *robot.Episode) {
	t.Helper()
	discs := slices.Concat(e.Poses, e.MoverPoses)
	for i, disc := range discs {
		if !e.Field.Fits(disc.Vec, e.Radius) {
			t.Fatalf("in tick %d, disc %d is in a wall, at %v", e.Ticks, i, disc)
		}
		for j, other := range discs[:i] {
			if disc.Sub(other.Vec).Length() < 2*e.Radius {
				t.Fatalf("in tick %d, discs %d and %d overlap", e.Ticks, i, j)
			}
		}
	}
}

func TestNothingOverlapsInACrowd(t *testing.T) {
	for _, speed := range []float64{0, 400} {
		config := robot.DefaultConfig()
		config.MoverSpeed = speed
		config.MaxSpeed = 300
		task := crossing(builtIn("slalom"), 3, config, 60)
		var e robot.Episode
		contacts := 0
		for seed := range uint64(4) {
			source := random.New(seed, 0)
			e.Reset(task, source, robot.Jittered)
			for range 300 {
				checkNoOverlap(t, &e)
				reckless := drive(source.Between(100, 300), source.Between(100, 300))
				if err := e.Step([]robot.Command{reckless, reckless, reckless}); err != nil {
					t.Fatal(err)
				}
			}
			contacts += e.Contacts
		}
		if contacts == 0 || len(e.MoverPoses) != 60 {
			t.Errorf("%d contacts among %d movers", contacts, len(e.MoverPoses))
		}
	}
}

func TestMoversKeepWalkingAndLeaveStandingRobotsAlone(t *testing.T) {
	const ticks = 2000
	e := begin(crossing(builtIn("arena"), 3, robot.DefaultConfig(), 8))
	stride := 37.8 / 2 * 0.1
	walked := make([]float64, 8)
	for range ticks {
		before := slices.Clone(e.MoverPoses)
		step(t, e, robot.Command{})
		for mover, pose := range e.MoverPoses {
			moved := pose.Sub(before[mover].Vec).Length()
			if moved != 0 && !near(moved, stride) {
				t.Fatalf("mover %d went %v in a tick", mover, moved)
			}
			walked[mover] += moved
		}
		checkNoOverlap(t, e)
	}
	if e.Contacts != 0 || slices.Min(walked) < 0.9*ticks*stride {
		t.Errorf("%d contacts, and the movers walked %.0f", e.Contacts, walked)
	}
}

func TestDrivingIntoAMoverIsAContact(t *testing.T) {
	e := begin(crossing(builtIn("empty"), 1, robot.DefaultConfig(), 1))
	e.MoverPoses[0] = pose(87, 150)
	if ahead := e.Sense(nil, 0)[4]; ahead != 9.5 {
		t.Errorf("the ray ahead reads %v", ahead)
	}
	step(t, e, drive(40, 40))
	if !e.Blocked[0] || e.Contacts != 1 {
		t.Errorf("the robot is at %v", e.Poses[0])
	}
}

func TestMoversComeFromTheSeedAndLeaveTheJitterAlone(t *testing.T) {
	field := builtIn("arena")
	var e robot.Episode // reused, so that anything left over from an episode would show
	play := func(movers int, seed uint64) (start, end []robot.Pose) {
		e.Reset(crossing(field, 3, robot.DefaultConfig(), movers), random.New(seed, 0), robot.Jittered)
		start = slices.Clone(e.Poses)
		for range 50 {
			step(t, &e, robot.Command{})
		}
		return start, slices.Clone(e.MoverPoses)
	}
	start, first := play(8, 1)
	_, other := play(8, 2)
	_, again := play(8, 1)
	alone, none := play(0, 1)
	if !slices.Equal(first, again) || slices.Equal(first, other) || !slices.Equal(start, alone) || len(none) != 0 {
		t.Error(first, again, other, start, alone)
	}
}

func TestWithNoMoversAResetDrawsOnlyTheDrift(t *testing.T) {
	source := random.New(1, 0)
	want := random.New(1, 0)
	var e robot.Episode
	e.Reset(openTask(3), source, robot.Exact)
	for range 6 { // two motors a robot
		want.Uint64()
	}
	if *source != *want {
		t.Error("the reset drew other numbers")
	}
}

func TestAnEpisodeWithMoversAllocatesNothing(t *testing.T) {
	task := crossing(builtIn("arena"), 3, robot.DefaultConfig(), 8)
	e := begin(task)
	controller := robot.NewFollow(e)
	if allocations := testing.AllocsPerRun(3, func() {
		for range 200 {
			controller.Tick()
		}
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestMoreMoversThanFitAreRefused(t *testing.T) {
	config := robot.DefaultConfig()
	config.Movers = 50
	field := robot.NewField(grid.New(grid.Size{W: 150, H: 60}), nil)
	_, err := robot.NewTask(field, triangle(1), config, robot.Vec{X: 30, Y: 30}, robot.Vec{X: 120, Y: 30}, nil)
	if err == nil || !strings.Contains(err.Error(), "movers, not 50") {
		t.Error(err)
	}
}

func TestFollowIsCleanAmongEightMovers(t *testing.T) {
	config := robot.DefaultConfig()
	config.Movers = 8
	for _, name := range []string{"arena", "slalom"} {
		if got := summary(crossing(builtIn(name), 3, config, 8), follow, 40, 7); got.CleanSuccess < 0.9 {
			t.Errorf("%s: %+v", name, got)
		}
	}
	const courses = 20
	clean := 0.0
	for seed := range uint64(courses) {
		m := maps.Course(maps.ArenaSize, seed)
		start := robot.Vec{X: float64(m.Start.X), Y: float64(m.Start.Y)}
		goal := robot.Vec{X: float64(m.Goal.X), Y: float64(m.Goal.Y)}
		task := gridtest.Must(robot.NewTask(robot.NewField(m.Grid, nil), triangle(3), config, start, goal, nil))
		clean += summary(task, follow, 2, seed).CleanSuccess / courses
	}
	if clean < 0.9 {
		t.Errorf("on courses: %v", clean)
	}
}
