package formation

import (
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// Greedy returns a pilot for an episode that has just been reset.
func Greedy(config Config, brain Brain, e *robot.Episode, source *random.Source) *Crew {
	crew := &Crew{Config: config, Brain: brain}
	crew.Begin(e, source, nil)
	return crew
}

// Trial is a set of episodes with jittered starts, by which pilots are compared.
type Trial struct {
	Task     *robot.Task
	Episodes int
	// Episode i draws from stream FirstStream+i of the seed.
	Seed, FirstStream uint64
	// Pause, if set, is called now and then.
	Pause func()
}

// Run gives each episode to a new pilot, and returns the means.
func (t Trial) Run(newPilot func(*robot.Episode, *random.Source) robot.Pilot) (summary robot.Summary) {
	var e robot.Episode
	for i := range t.Episodes {
		source := random.New(t.Seed, t.FirstStream+uint64(i))
		e.Reset(t.Task, source, true)
		for pilot := newPilot(&e, source); !e.Done(); pilot.Tick(&e) {
			if t.Pause != nil && e.Ticks%64 == 0 {
				t.Pause()
			}
		}
		summary.Add(e.Score())
	}
	return summary
}
