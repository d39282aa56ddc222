package formation

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// posed has the goal at 400,100, and robot 0 at 100,100 with one neighbour 50 px east and one 80 px south.
func posed(walls ...grid.Pos) *robot.Episode {
	g := grid.New(grid.Size{W: 500, H: 300})
	for _, wall := range walls {
		g.Set(wall, grid.Obstacle)
	}
	triangle := gridtest.Must(robot.NewFormation(robot.Triangle, 3, 50))
	start, goal := robot.Vec{X: 200, Y: 200}, robot.Vec{X: 400, Y: 100}
	task := gridtest.Must(robot.NewTask(robot.NewField(g, nil), triangle, robot.DefaultConfig(), start, goal, nil))
	e := &robot.Episode{}
	e.Reset(task, random.New(1, 0), robot.Exact)
	e.Poses = []robot.Pose{
		{Vec: robot.Vec{X: 100, Y: 100}},
		{Vec: robot.Vec{X: 150, Y: 100}, Heading: math.Pi},
		{Vec: robot.Vec{X: 100, Y: 180}},
	}
	return e
}

func envOf(learner Learner, e *robot.Episode) *Env[Observation] {
	env := gridtest.Must(NewEnv(learner.Formulate(DefaultConfig(learner))))
	env.Reset(e)
	return env
}

// observe returns what robot 0 observes.
func observe(learner Learner, e *robot.Episode) Observation {
	observation, _ := envOf(learner, e).Sense(0)
	return observation
}

func TestParametersThatMakeNoSenseAreRefused(t *testing.T) {
	tables := gridtest.Must(NewTables(Guided{}, 3))
	for name, spoil := range map[string]func(*Config){
		"no learner":       func(c *Config) { c.Learner = nil },
		"no discount":      func(c *Config) { c.Gamma = 1 },
		"α above 1":        func(c *Config) { c.Alpha = 2 },
		"a negative ε":     func(c *Config) { c.Epsilon = -1 },
		"a NaN caution":    func(c *Config) { c.Caution = math.NaN() },
		"an infinite step": func(c *Config) { c.SpeedStep = math.Inf(1) },
	} {
		config := DefaultConfig(Guided{})
		spoil(&config)
		if _, err := NewTeam(config, tables); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestTheQuickHeadingAgreesWithTheAngle(t *testing.T) {
	for degrees := range 360 {
		angle := float64(degrees) * math.Pi / 180
		want := (degrees + 22) / 45 % 8
		if got := headingOf(robot.Facing(angle)); got != want || headingNear(robot.Wrap(angle)) != want {
			t.Errorf("%d° has the heading %d, want %d", degrees, got, want)
		}
	}
}
