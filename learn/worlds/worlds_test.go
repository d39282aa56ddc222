package worlds_test

import (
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

func trainer(kind formation.Kind, exchange worlds.Exchange) *worlds.Trainer {
	config := robot.DefaultConfig()
	config.MaxTicks = 150
	task := gridtest.Must(robot.NewTask(robot.NewField(grid.New(grid.Size{W: 300, H: 200}), nil), robot.NewFormation(robot.Triangle, 3, 50),
		config, robot.Vec{X: 60, Y: 100}, robot.Vec{X: 240, Y: 100}, nil))
	return worlds.New(worlds.Config{Learner: formation.DefaultConfig(kind), Worlds: 4, Exchange: exchange, MergeEvery: 5, Schedule: 40, Seed: 1}, task)
}

func same(a, b *worlds.World) bool {
	return slices.EqualFunc(a.Crew.Brain, b.Crew.Brain, func(x, y *formation.Table) bool {
		for i, state := range x.Keys() {
			if row, _ := y.Find(state); row != i {
				return false
			}
		}
		return slices.Equal(x.Keys(), y.Keys()) && slices.Equal(x.Values(), y.Values())
	})
}

func TestBestCopiesExactlyWhenOneWorldLeadsOnBoth(t *testing.T) {
	for _, kind := range []formation.Kind{formation.Guided, formation.Classic} {
		tr, copies := trainer(kind, worlds.Best), 0
		for i := range 40 {
			tr.Train(i + 1)
			first := func(score func(robot.Score) float64) *worlds.World {
				return slices.MinFunc(tr.Worlds, func(a, b *worlds.World) int { return int(1e3 * (score(a.Episode.Score()) - score(b.Episode.Score()))) })
			}
			leader := first(func(s robot.Score) float64 { return s.Formation })
			leads := leader == first(func(s robot.Score) float64 { return s.Trajectory })
			for _, w := range tr.Worlds {
				if w != leader && same(w, leader) != leads {
					t.Fatalf("%v, iteration %d: one world leads: %v, yet the tables say otherwise", kind, i, leads)
				}
			}
			if leads {
				copies++
				leader.Crew.Brain[0].Update(0, 0, 1234+float64(i), 1)
				leader.Crew.Brain[0].Number(formation.State(1<<30 + i))
				if slices.ContainsFunc(tr.Worlds, func(w *worlds.World) bool {
					_, shared := w.Crew.Brain[0].Find(formation.State(1<<30 + i))
					return w != leader && (shared || w.Crew.Brain[0].Row(0)[0] == 1234+float64(i))
				}) {
					t.Fatal("a copy shares memory with its source")
				}
			}
		}
		if copies == 0 || copies == 40 || copies != worlds.Exchanges(tr.History) {
			t.Errorf("%v: %d copies, and %d recorded", kind, copies, worlds.Exchanges(tr.History))
		}
	}
}

func TestATieHasNoLeader(t *testing.T) {
	if got := worlds.Leader([]robot.Score{{Formation: 1, Trajectory: 1}, {Formation: 2, Trajectory: 1}}); got != worlds.NoDonor {
		t.Error(got)
	}
}

func TestCoresAndSlicesChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, exchange := range []worlds.Exchange{worlds.None, worlds.Best, worlds.Merge} {
		one, two := trainer(formation.Guided, exchange), trainer(formation.Guided, exchange)
		runtime.GOMAXPROCS(1)
		one.Train(40)
		for runtime.GOMAXPROCS(2); two.Iteration() < 40; {
			two.Advance(7)
		}
		if !reflect.DeepEqual(one.History, two.History) || !slices.EqualFunc(one.Worlds, two.Worlds, same) {
			t.Errorf("%v differs", exchange)
		}
	}
}
