package gridworld_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

func solvable(p gridtest.Problem) bool {
	g, start, goal := p.Graph()
	return start != goal && g.Reachable(start, goal)
}

func drawSolvable(t *rapid.T) gridtest.Problem {
	return rapid.Custom(gridtest.Random).Filter(solvable).Draw(t, "problem")
}

func drawConfig(t *rapid.T) learn.Config {
	method := rapid.SampledFrom([]learn.Method{learn.QLearning, learn.Sweeping}).Draw(t, "method")
	return learn.Config{Method: method, Gamma: 1, Epsilon: 0.2}
}

func newEnv(p gridtest.Problem, reward gridworld.Reward) *gridworld.Env {
	g, start, goal := p.Graph()
	return gridtest.Must(gridworld.New(g, start, goal, reward, nil))
}

func newTable(p gridtest.Problem) *learn.Table {
	g, _, _ := p.Graph()
	return gridtest.Must(gridworld.NewTable(g))
}

func newTrainer(p gridtest.Problem, config learn.Config) (*learn.Trainer, *learn.Table) {
	table := newTable(p)
	return gridtest.Must(learn.NewTrainer(newEnv(p, gridworld.Cost), table, config, random.New(1, 0))), table
}

func TestBothMethodsLearnAndRelearnTheLeastCost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawSolvable(t)
		config := drawConfig(t)
		trainer, table := newTrainer(p, config)
		env := newEnv(p, gridworld.Cost)
		for range 2 {
			trainer.Finish(nil)
			played := gridtest.Must(env.Playback(table))
			cost, _ := p.Walk(t, played.Tiles(p.Grid.Size))
			least := p.Distances(false)[p.Start]
			if !trainer.Settled() || math.Abs(cost-least) > 1e-9 {
				t.Fatalf("cost %v, least %v, settled %v", cost, least, trainer.Settled())
			}
			greedy, circles, err := env.GreedyPath(table)
			if err != nil || circles || !slices.Equal(greedy.Moves, played.Moves) {
				t.Fatalf("the greedy path is %v, and the playback %v: %v", greedy, played, err)
			}

			for x := range p.Grid.W { // a new short cut, which optimism alone would never find
				if at := (grid.Pos{X: x, Y: p.Start.Y}); p.Grid.At(at) != grid.Special {
					p.Grid.Set(at, grid.Grass)
				}
			}
			if !solvable(p) {
				return
			}
			env = newEnv(p, gridworld.Cost)
			if err := trainer.Use(env, config); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestSliceSizeChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawSolvable(t)
		config := drawConfig(t)
		whole, wholeTable := newTrainer(p, config)
		whole.Finish(nil)
		sliced, slicedTable := newTrainer(p, config)
		slice := rapid.IntRange(1, 9).Draw(t, "slice")
		for !sliced.Done() {
			sliced.Train(slice)
		}
		if !slices.Equal(wholeTable.SharedValues(), slicedTable.SharedValues()) {
			t.Fatal("the tables differ")
		}
		if fmt.Sprint(whole.Counts()) != fmt.Sprint(sliced.Counts()) {
			t.Fatal("the counts differ")
		}
	})
}

func TestRewards(t *testing.T) {
	p := gridtest.Problem{Grid: gridtest.Draw("~,^"), Moves: grid.Four, Goal: grid.Pos{X: 2}}
	for reward, want := range map[gridworld.Reward]string{
		gridworld.Cost:    "1 -0.1; -1 98; 0 -1; ",
		gridworld.Classic: "1 -1; -1 100; 0 -1; ",
	} {
		got := ""
		for _, try := range [][2]int{{0, int(grid.East)}, {1, int(grid.East)}, {0, int(grid.North)}} {
			next, paid := newEnv(p, reward).Step(try[0], try[1], nil)
			got += fmt.Sprint(next, " ", paid, "; ")
		}
		if got != want {
			t.Errorf("%v: %s, want %s", reward, got, want)
		}
	}
}

func TestATaskThatCannotBeLearnedIsRefused(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw("..#."), grid.Four)
	for name, ends := range map[string][2]grid.Cell{
		"a start off the map":  {-1, 1},
		"a goal off the map":   {0, 4},
		"a start in a wall":    {2, 1},
		"a goal behind a wall": {0, 3},
		"a start on the goal":  {1, 1},
	} {
		if _, err := gridworld.New(g, ends[0], ends[1], gridworld.Cost, nil); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if _, err := gridworld.New(g, 0, 1, 7, nil); err == nil {
		t.Error("an unknown scheme of rewards was accepted")
	}
}

func TestTheStartsBelongToTheCaller(t *testing.T) {
	p := gridtest.Problem{Grid: gridtest.Draw("...#."), Moves: grid.Four, Start: grid.Pos{X: 2}}
	env := newEnv(p, gridworld.Cost)
	clear(env.Starts())
	if got := env.Starts(); !slices.Equal(got, []int32{2, 1}) {
		t.Error(got)
	}
}
