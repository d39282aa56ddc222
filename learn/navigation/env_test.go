package navigation

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// placed returns an environment whose robots stand in those poses.
func placed(config EnvConfig, poses ...robot.Pose) *Env {
	env := gridtest.Must(NewEnv(config))
	copy(env.slots[0].episode.Poses, poses)
	env.slots[0].begin()
	return env
}

func pose(x, y, heading float64) robot.Pose {
	return robot.Pose{Vec: robot.Vec{X: x, Y: y}, Heading: heading}
}

func step(t testing.TB, env *Env, actions ...Action) {
	t.Helper()
	if err := env.Step(actions); err != nil {
		t.Fatal(err)
	}
}

func near(a, b float64) bool { return math.Abs(a-b) < 2e-3 }

func TestObservationByHand(t *testing.T) {
	config := DefaultEnvConfig(across(room(400, 200), 3, robot.DefaultConfig()))
	config.Observe = Route
	env := placed(config, pose(265, 100, math.Pi/2), pose(265, 165, 0), pose(235, 100, math.Pi/2))
	// Robot 0 faces down the screen, and the goal is 10 radii toward a smaller heading.
	want := map[string]float64{
		"ray_4": 3 / (100 / 7.5), "goal_ahead": 0, "goal_aside": -1, "goal_distance": 1,
		"neighbour_0_ahead": 0, "neighbour_0_aside": 1, "neighbour_0_closeness": 1,
		"neighbour_0_spacing_error": -20. / 15, "neighbour_0_heading_ahead": 1,
		"neighbour_1_ahead": 1, "neighbour_1_spacing_error": 1, "neighbour_1_heading_aside": -1,
		"last_speed": 0, "route_aside": -1,
	}
	if got := len(env.SharedObservations()); got != 3*len(env.Features()) {
		t.Fatalf("there are %d numbers for 3 robots with the features %v", got, env.Features())
	}
	for name, value := range want {
		if got := env.SharedObservations()[slices.Index(env.Features(), name)]; !near(float64(got), value) {
			t.Errorf("%s is %v, want %v", name, got, value)
		}
	}
}

func TestRaysMeetOnlyTheRobotsThatAreNotFollowed(t *testing.T) {
	wedge := gridtest.Must(robot.NewFormation(robot.Wedge, 5, 50))
	start := robot.Vec{X: 100, Y: 150}
	goal := robot.Vec{X: 500, Y: 150}
	task := gridtest.Must(robot.NewTask(room(600, 300), wedge, robot.DefaultConfig(), start, goal, nil))
	// Robot 1 is linked to all the others. It follows 0 and 2, though 3 and 4 are now nearer.
	env := placed(DefaultEnvConfig(task),
		pose(350, 150, 0), pose(300, 150, 0), pose(250, 150, 0), pose(300, 180, 0), pose(300, 110, 0))
	episode := env.SharedEpisode(0)
	ranges := episode.Readings[1].Ranges
	if !near(ranges[0], 32.5) || ranges[4] != 100 || !near(ranges[8], 22.5) || len(episode.MoverPoses) > 0 {
		t.Errorf("robot 1 reads %v, among the movers %v", ranges, episode.MoverPoses)
	}
	observation := env.SharedObservations()[len(env.Features()):]
	for _, name := range []string{"neighbour_0_aside", "neighbour_1_aside"} {
		if got := observation[slices.Index(env.Features(), name)]; got != 0 {
			t.Errorf("%s is %v, so it follows a robot beside it", name, got)
		}
	}
}

func TestActionsAreSharesOfTheLimits(t *testing.T) {
	body := robot.DefaultConfig()
	body.TurnRate = 90
	config := DefaultEnvConfig(across(room(400, 200), 1, body))
	config.Hold = 2
	for action, want := range map[Action]robot.Pose{
		{Speed: 0.5}: pose(105, 100, 0),
		{Speed: 7}:   pose(110, 100, 0),
		{Speed: -1}:  pose(98, 100, 0),
		{Turn: -0.5}: pose(100, 100, -math.Pi/20),
	} {
		env := placed(config, pose(100, 100, 0))
		step(t, env, action)
		got := env.SharedEpisode(0).Poses[0]
		if !near(got.Sub(want.Vec).Length(), 0) || !near(got.Heading, want.Heading) {
			t.Errorf("%+v led to %v, want %v", action, got, want)
		}
	}
}

func TestRewardTermsByHand(t *testing.T) {
	config := DefaultEnvConfig(across(room(400, 200, image.Rect(100, 0, 110, 40)), 3, robot.DefaultConfig()))
	config.Weights = Terms{Progress: 1, Time: 1, Spacing: 1, Nearness: 1, Contact: 1, Arrival: 1}
	config.Hold = 3
	const duration = 2 // 0.3 s at 50 px/s, in radii

	env := placed(config, pose(200, 100, 0), pose(135, 100, 0), pose(167.5, 140, 0))
	step(t, env, Action{Speed: 1}, Action{Speed: 1}, Action{Speed: 1})
	terms := env.Terms(0, 0)
	if math.Abs(terms[Progress]-duration) > 0.1 || !near(terms[Time], duration) ||
		!near(terms[Spacing], duration*2./3) || terms[Nearness]+terms[Contact]+terms[Arrival] != 0 {
		t.Errorf("in the open, with a link too long by the tolerance, the terms are %v", terms)
	}

	env = placed(config, pose(92, 20, 0), pose(42, 20, 0), pose(67, 63, 0))
	step(t, env, Action{Speed: 1}, Action{}, Action{})
	terms = env.Terms(0, 0)
	if terms[Contact] != 1 || !near(terms[Nearness], duration) || !env.Contact(0, 0) || env.Contact(0, 1) {
		t.Errorf("against a wall, the terms are %v", terms)
	}
	if sum := floats.Sum(terms[:]); !near(float64(env.SharedRewards()[0]), sum) {
		t.Errorf("the reward is %v, and its terms add up to %v", env.SharedRewards()[0], sum)
	}
}

func TestEndingsAreToldApartAndTheNextStepBeginsAnew(t *testing.T) {
	body := robot.DefaultConfig()
	body.MaxTicks = 7
	config := DefaultEnvConfig(across(room(400, 200), 1, body))
	config.Hold = 5
	config.Episodes = 2
	env := placed(config, pose(282, 100, 0)) // 33 px short of the goal's circle, which takes 7 ticks
	ahead := []Action{{Speed: 1}, {Speed: 1}}
	step(t, env, ahead...)
	step(t, env, ahead...)
	if env.Status(0) != robot.Arrived || env.Status(1) != robot.TimedOut || env.SharedEpisode(1).Ticks != 7 ||
		env.Terms(0, 0)[Arrival] <= 0 || env.Terms(1, 0)[Arrival] != 0 {
		t.Fatalf("the episodes ended with the statuses %v and %v", env.Status(0), env.Status(1))
	}
	step(t, env, ahead...)
	for i := range env.Episodes() {
		if env.Status(i) != robot.Running || env.SharedEpisode(i).Ticks != 0 || env.SharedRewards()[i] != 0 {
			t.Errorf("episode %d did not begin anew, with no reward", i)
		}
	}
}

func randomActions(source *random.Source, actions []Action) []Action {
	for i := range actions {
		actions[i] = Action{Speed: float32(source.Between(-0.2, 1)), Turn: float32(source.Between(-0.3, 0.3))}
	}
	return actions
}

// busyConfig has short episodes with noise, on one task without movers and one with.
func busyConfig(episodes int) EnvConfig {
	body := robot.DefaultConfig()
	body.MaxTicks = 10
	body.Noise = 0.2
	plain := across(smallFields[0], 3, body)
	body.Movers = 3
	config := DefaultEnvConfig(plain, across(smallFields[1], 3, body))
	config.Episodes = episodes
	return config
}

func TestAnEpisodeDependsOnTheSeedAndNotOnTheBatch(t *testing.T) {
	play := func(episodes int, seed uint64) (seen []float32) {
		env := gridtest.Must(NewEnv(busyConfig(episodes)))
		env.Reset(seed)
		for i := range uint64(40) {
			step(t, env, randomActions(random.New(i, 0), make([]Action, 3*episodes))...)
			seen = append(seen, env.SharedObservations()[:3*len(env.Features())]...)
		}
		return seen
	}
	alone := play(1, 5)
	if !slices.Equal(alone, play(4, 5)) || slices.Equal(alone, play(1, 6)) {
		t.Error("the batch changed an episode, or the seed did not")
	}
	if slices.Min(alone) < -FeatureLimit || slices.Max(alone) > FeatureLimit {
		t.Errorf("the features run from %v to %v", slices.Min(alone), slices.Max(alone))
	}
}

func TestStepAllocatesNothing(t *testing.T) {
	env := gridtest.Must(NewEnv(busyConfig(4)))
	actions := randomActions(random.New(1, 0), make([]Action, 12))
	if allocations := testing.AllocsPerRun(1, func() {
		for range 100 {
			_ = env.Step(actions)
		}
	}); allocations > 0 {
		t.Errorf("100 steps allocate %v times", allocations)
	}
}

func TestScaleChangesNoObservation(t *testing.T) {
	var seen [][]float32
	for _, scale := range []int{1, 2} {
		k := float64(scale)
		body := robot.DefaultConfig().Scaled(k)
		formation := gridtest.Must(robot.NewFormation(robot.Triangle, 3, 50*k))
		field := room(220*scale, 100*scale, image.Rect(110*scale, 0, 120*scale, 40*scale))
		start := robot.Vec{X: 60, Y: 50}.Mul(k)
		goal := robot.Vec{X: 160, Y: 50}.Mul(k)
		task := gridtest.Must(robot.NewTask(field, formation, body, start, goal, nil))
		env := gridtest.Must(NewEnv(DefaultEnvConfig(task)))
		step(t, env, randomActions(random.New(1, 0), make([]Action, 3))...)
		seen = append(seen, env.SharedObservations())
	}
	if !slices.EqualFunc(seen[0], seen[1], func(a, b float32) bool { return near(float64(a), float64(b)) }) {
		t.Errorf("at one scale the robots observe\n%v\nand at twice that\n%v", seen[0], seen[1])
	}
}

func TestEnvRefusesBadInput(t *testing.T) {
	lone := across(smallFields[0], 1, robot.DefaultConfig())
	for name, damage := range map[string]func(*EnvConfig){
		"no tasks":     func(c *EnvConfig) { c.Tasks = nil },
		"nil task":     func(c *EnvConfig) { c.Tasks[0] = nil },
		"empty task":   func(c *EnvConfig) { c.Tasks[0] = &robot.Task{} },
		"unlike tasks": func(c *EnvConfig) { c.Tasks[1] = lone },
		"no episodes":  func(c *EnvConfig) { c.Episodes = 0 },
		"too many":     func(c *EnvConfig) { c.Episodes = math.MaxInt },
		"no hold":      func(c *EnvConfig) { c.Hold = 0 },
		"observe":      func(c *EnvConfig) { c.Observe = 2 },
		"NaN weight":   func(c *EnvConfig) { c.Weights[Time] = math.NaN() },
	} {
		config := busyConfig(1)
		damage(&config)
		if _, err := NewEnv(config); err == nil {
			t.Errorf("%s: it was accepted", name)
		}
	}
	config := busyConfig(1)
	env := gridtest.Must(NewEnv(config))
	for name, err := range map[string]error{
		"too few actions": env.Step(make([]Action, 2)),
		"NaN":             env.Step([]Action{{Speed: 1}, {}, {Turn: float32(math.NaN())}}),
		"infinity":        env.Step([]Action{{Speed: 1}, {}, {Speed: float32(math.Inf(1))}}),
		"no such episode": env.ResetEpisode(1, config.Tasks[0], 1, 0),
		"unlike task":     env.ResetEpisode(0, lone, 1, 0),
	} {
		if err == nil || env.SharedEpisode(0).Ticks != 0 {
			t.Errorf("%s: it was accepted, or the robots moved", name)
		}
	}
}

func BenchmarkEnvStep(b *testing.B) {
	for _, sensor := range []struct {
		rays int
		fan  float64
	}{{rays: 9, fan: 180}, {rays: 360, fan: 360}} {
		for _, episodes := range []int{1, 256} {
			b.Run(fmt.Sprintf("rays=%d/episodes=%d", sensor.rays, episodes), func(b *testing.B) {
				body := robot.DefaultConfig()
				body.Rays = sensor.rays
				body.Fan = sensor.fan
				config := DefaultEnvConfig(courseFor(body, 1))
				config.Episodes = episodes
				env := gridtest.Must(NewEnv(config))
				source := random.New(1, 0)
				actions := make([]Action, 3*episodes)
				b.ReportAllocs()
				for b.Loop() {
					if err := env.Step(randomActions(source, actions)); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.N*len(actions))/b.Elapsed().Seconds(), "robot-steps/s")
			})
		}
	}
}
