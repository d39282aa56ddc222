package worlds_test

import (
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn/formation"
	"pathlab/learn/worlds"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
)

var learners = []formation.Learner{formation.Guided{}, formation.Classic{}}

func newTask(robots int) *robot.Task {
	field := robot.NewField(grid.New(grid.Size{W: 300, H: 200}), nil)
	triangle := gridtest.Must(robot.NewFormation(robot.Triangle, robots, 50))
	config := robot.DefaultConfig()
	config.MaxTicks = 150
	start, goal := robot.Vec{X: 60, Y: 100}, robot.Vec{X: 240, Y: 100}
	return gridtest.Must(robot.NewTask(field, triangle, config, start, goal, nil))
}

func newConfig(learner formation.Learner, exchange worlds.Exchange) worlds.Config {
	return worlds.Config{
		Team: formation.DefaultConfig(learner), Worlds: 4, Exchange: exchange, MergeEvery: 5, Schedule: 40, Seed: 1,
	}
}

// trained returns a trainer after that many iterations.
func trained(config worlds.Config, iterations int) *worlds.Trainer {
	trainer := gridtest.Must(worlds.New(config, newTask(3)))
	check(trainer.Train(iterations, nil))
	return trainer
}

func sameTables(a, b *worlds.World) bool {
	return slices.EqualFunc(a.Tables, b.Tables, func(x, y *formation.Table) bool {
		ours, theirs := x.SharedContents(), y.SharedContents()
		for want, state := range ours.States {
			if number, _ := y.Find(state); number != want {
				return false
			}
		}
		return slices.Equal(ours.States, theirs.States) && slices.Equal(ours.Values, theirs.Values)
	})
}

func sameRun(a, b *worlds.Trainer) bool {
	return reflect.DeepEqual(a.History, b.History) && slices.EqualFunc(a.Worlds, b.Worlds, sameTables)
}

func TestCoresAndSlicesChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, exchange := range []worlds.Exchange{worlds.None, worlds.Best, worlds.Merge} {
		config := newConfig(formation.Guided{}, exchange)
		runtime.GOMAXPROCS(1)
		whole := trained(config, 40)
		runtime.GOMAXPROCS(2)
		sliced := trained(config, 0)
		for sliced.Iteration() < 40 {
			gridtest.Must(sliced.Advance(7))
		}
		if !sameRun(whole, sliced) {
			t.Errorf("%v differs", exchange)
		}
	}
}

func TestARunIsCarriedOnExactlyFromItsPublicState(t *testing.T) {
	for _, learner := range learners {
		config := newConfig(learner, worlds.Merge)
		stopped := trained(config, 7)
		resumed := trained(config, 0)
		resumed.History = slices.Clone(stopped.History)
		for i, w := range resumed.Worlds {
			w.Source = stopped.Worlds[i].Source
			w.Ticks = stopped.Worlds[i].Ticks
			for j, table := range w.Tables {
				check(table.Load(stopped.Worlds[i].Tables[j].SharedContents()))
			}
		}
		check(resumed.Train(12, nil))
		if !sameRun(resumed, trained(config, 12)) {
			t.Errorf("%v differs", learner)
		}
	}
}

func TestAnUnsetScheduleAndMergeIntervalHaveDefaults(t *testing.T) {
	unset := worlds.Config{Team: formation.DefaultConfig(formation.Guided{}), Worlds: 2, Exchange: worlds.Merge}
	set := unset
	set.Schedule = 1000
	set.MergeEvery = 5
	trainer := trained(unset, 10)
	values := trainer.Worlds[0].Tables[0].SharedContents().Values
	if slices.ContainsFunc(values, math.IsNaN) || !sameRun(trainer, trained(set, 10)) {
		t.Error("the run is not that of the defaults")
	}
	if got := worlds.Exchanges(trainer.History); got != 2 {
		t.Errorf("%d merges", got)
	}
}

func TestARunThatCannotTrainIsRefused(t *testing.T) {
	three, two := newTask(3), newTask(2)
	good := newConfig(formation.Classic{}, worlds.Best)
	for name, spoil := range map[string]func(*worlds.Config){
		"no world":            func(c *worlds.Config) { c.Worlds = 0 },
		"too many worlds":     func(c *worlds.Config) { c.Worlds = worlds.MaxWorlds + 1 },
		"no learner":          func(c *worlds.Config) { c.Team = formation.Config{} },
		"an unknown exchange": func(c *worlds.Config) { c.Exchange = 9 },
		"a negative schedule": func(c *worlds.Config) { c.Schedule = -1 },
		"a negative interval": func(c *worlds.Config) { c.MergeEvery = -1 },
		"a NaN discount":      func(c *worlds.Config) { c.FormationDiscount = math.NaN() },
	} {
		config := good
		spoil(&config)
		if _, err := worlds.New(config, three); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	for name, tasks := range map[string][]*robot.Task{"none": nil, "nil": {nil}, "unlike": {three, two}} {
		if _, err := worlds.New(good, tasks...); err == nil {
			t.Errorf("tasks that are %s were accepted", name)
		}
	}
	if trainer := trained(good, 0); trainer.SetTasks(two) == nil || trainer.SetTasks() == nil {
		t.Error("the tables were given a task that they do not fit")
	}
}
