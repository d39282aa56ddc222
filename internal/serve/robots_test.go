package serve

import (
	"math"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/setup/setting"
	"pathlab/learn/navigation"
	"pathlab/maps"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

func randomActions(source *random.Source, n int) []navigation.Action {
	actions := make([]navigation.Action, n)
	for i := range actions {
		actions[i] = navigation.Action{Speed: float32(2*source.Float64() - 1), Turn: float32(2*source.Float64() - 1)}
	}
	return actions
}

func TestRobotsAreTheLibrarysThroughAnAutoreset(t *testing.T) {
	const ticks = 20
	c := newClient(t, robotsName, 2,
		setting.Values{"start": "80,150", "goal": "700,150", "noise": "0.1", "movers": "2", "max-ticks": "20"})
	body := robot.DefaultConfig()
	body.Noise = 0.1
	body.Movers = 2
	body.MaxTicks = ticks
	field := robot.NewField(maps.Arenas()[0].Make(maps.ArenaSize, 1), nil)
	formation := gridtest.Must(robot.NewFormation(robot.Triangle, 3, 50))
	start, goal := robot.Vec{X: 80, Y: 150}, robot.Vec{X: 700, Y: 150}
	task := gridtest.Must(robot.NewTask(field, formation, body, start, goal, nil))
	env := gridtest.Must(navigation.NewEnv(navigation.DefaultEnvConfig(task)))

	source := random.New(1, 0)
	c.ask(opReset, resetBody(3, 7))
	for episode := range uint64(2) {
		if err := env.ResetEpisode(0, task, 7, episode); err != nil {
			t.Fatal(err)
		}
		for tick := 0; tick <= ticks; tick++ {
			want := env.SharedObservations()
			if !slices.Equal(read[float32](c, "observation")[len(want):], want) ||
				!slices.Equal(read[float32](c, "rewards")[3:], env.SharedRewards()) ||
				read[float64](c, "poses")[9] != env.SharedEpisode(0).Poses[0].X ||
				read[bool](c, "truncated")[1] != (tick == ticks) {
				t.Fatalf("episode %d differs at tick %d", episode, tick)
			}
			actions := randomActions(source, 6)
			c.ask(opStep, encode(actions...))
			if err := env.Step(actions[3:]); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestAScaledMapIsInMetresWithYUp(t *testing.T) {
	c := newClient(t, robotsName, 1, setting.Values{"resolution": "0.02", "origin": "10,20", "robots": "1"})
	c.ask(opReset, resetBody(1))
	before := read[float64](c, "poses")
	c.ask(opStep, encode[float32](1, 0.5))
	after := read[float64](c, "poses")
	burger := robot.Burger()
	turned := robot.Wrap(after[2] - before[2])
	driven := math.Hypot(after[0]-before[0], after[1]-before[1])
	if before[0] < 10 || before[1] < 20 || math.Abs(driven/(burger.MaxSpeed*burger.Tick)-1) > 0.01 {
		t.Errorf("it went from %v to %v", before, after)
	}
	if turned >= 0 || math.Abs(turned-0.5*c.Robots.TurnRate*c.StepSeconds) > 1e-6 {
		t.Errorf("it turned by %v, at a rate of %v", turned, c.Robots.TurnRate)
	}
	if longest := slices.Max(read[float32](c, "ranges")); longest > float32(burger.Range) {
		t.Errorf("a ray of %v m", longest)
	}
}

// BenchmarkStep leaves out the pipes and Python, which python/benchmark.py includes.
func BenchmarkStep(b *testing.B) {
	const batch = 256
	c := newClient(b, robotsName, batch, setting.Values{"map": "course"})
	seeds := make([]uint64, batch)
	for i := range seeds {
		seeds[i] = uint64(i)
	}
	c.ask(opReset, resetBody(seeds...))
	source := random.New(1, 0)
	var bodies [16][]byte
	for i := range bodies {
		bodies[i] = encode(randomActions(source, 3*batch)...)
	}
	for b.Loop() {
		c.ask(opStep, bodies[source.IntN(len(bodies))])
	}
	b.ReportMetric(float64(3*batch*b.N)/b.Elapsed().Seconds(), "robot-steps/s")
}
