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
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

func drawSolvable(t *rapid.T) gridtest.Problem {
	return rapid.Custom(gridtest.Random).Filter(func(p gridtest.Problem) bool {
		g, start, goal := p.Graph()
		return start != goal && g.Reachable(start, goal)
	}).Draw(t, "problem")
}

func world(p gridtest.Problem, reward gridworld.Reward) *gridworld.World {
	g, start, goal := p.Graph()
	return gridworld.New(g, start, goal, reward, nil)
}

func TestBothMethodsLearnAndRelearnTheLeastCost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, config := drawSolvable(t), learn.Config{Gamma: 1, Epsilon: 0.2, Method: learn.Method(rapid.IntRange(0, 1).Draw(t, "method"))}
		w := world(p, gridworld.Cost)
		trainer := learn.NewTrainer(w, gridworld.NewTable(w.Graph), config, random.New(1, 0))
		for range 2 {
			trainer.Finish()
			cost, _ := p.Walk(t, gridworld.Playback(w.Graph, trainer.Table, w.Start, w.Goal).Tiles(p.Grid.Size))
			if least := p.Distances(false)[p.Start]; !trainer.Settled() || math.Abs(cost-least) > 1e-9 {
				t.Fatalf("cost %v, least %v, settled %v", cost, least, trainer.Settled())
			}
			for x := range p.Grid.W { // a new short cut, which optimism alone would never find
				if at := (grid.Pos{X: x, Y: p.Start.Y}); p.Grid.At(at) != grid.Special {
					p.Grid.Set(at, grid.Grass)
				}
			}
			if w = world(p, gridworld.Cost); !w.Graph.Reachable(w.Start, w.Goal) {
				return
			}
			trainer.Use(w)
		}
	})
}

func TestSliceSizeChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := world(drawSolvable(t), gridworld.Cost)
		config := learn.Config{Gamma: 1, Epsilon: 0.2, Method: learn.Method(rapid.IntRange(0, 1).Draw(t, "method"))}
		whole, sliced := learn.NewTrainer(w, gridworld.NewTable(w.Graph), config, random.New(1, 0)), learn.NewTrainer(w, gridworld.NewTable(w.Graph), config, random.New(1, 0))
		whole.Finish()
		for slice := rapid.IntRange(1, 9).Draw(t, "slice"); !sliced.Done(); {
			sliced.Train(slice)
		}
		if !slices.Equal(whole.Table.Values(), sliced.Table.Values()) || fmt.Sprint(whole.Counts()) != fmt.Sprint(sliced.Counts()) {
			t.Fatal("the tables differ")
		}
	})
}

func TestRewards(t *testing.T) {
	p := gridtest.Problem{Grid: gridtest.Draw("~,^"), Moves: grid.Four, Goal: grid.Pos{X: 2}}
	for reward, want := range map[gridworld.Reward]string{gridworld.Cost: "1 -0.1; -1 98; 0 -1; ", gridworld.Classic: "1 -1; -1 100; 0 -1; "} {
		got := ""
		for _, try := range [][2]int{{0, int(grid.East)}, {1, int(grid.East)}, {0, int(grid.North)}} {
			next, r := world(p, reward).Step(try[0], try[1], nil)
			got += fmt.Sprint(next, " ", r, "; ")
		}
		if got != want {
			t.Errorf("%v: %s, want %s", reward, got, want)
		}
	}
}

func slippery(p gridtest.Problem, beta float64) *gridworld.Slippery {
	w := world(p, gridworld.Cost)
	return gridworld.NewSlippery(w, planners.NewSurveyor(w.Graph, grid.TerrainCost).Field(w.Goal), beta, math.Log(12), nil)
}

func TestSlipFrequenciesMatchTheFormula(t *testing.T) {
	const n, beta = 40_000, 2
	p := gridtest.Problem{Grid: gridtest.Draw(".#..", ",.,.", ".~.."), Moves: grid.Four, Start: grid.Pos{X: 1, Y: 1}, Goal: grid.Pos{X: 3, Y: 1}}
	env, distances, source := slippery(p, beta), p.Distances(false), random.New(1, 0)
	for action := range grid.Dir(4) {
		aim := p.Start.Add(action.Offset())
		weights, total := map[grid.Pos]float64{}, 0.0
		if p.Grid.At(aim) == grid.Obstacle {
			weights[p.Start] = 12
		}
		for _, step := range p.Steps(p.Start) {
			weights[step.To] = math.Exp(beta*(distances[p.Start]-step.Cost-distances[step.To])) * (1 + 11*gridtest.Indicator(step.To == aim))
		}
		counts := map[grid.Pos]float64{}
		for range n {
			next, _ := env.Step(int(env.Start), int(action), source)
			counts[p.Grid.Pos(grid.Cell(next))]++
		}
		for _, weight := range weights {
			total += weight
		}
		for _, o := range env.Outcomes(nil, int(env.Start), int(action)) {
			to := p.Grid.Pos(grid.Cell(o.Next))
			if want := weights[to] / total; math.Abs(o.Chance-want) > 1e-9 || math.Abs(counts[to]-n*want) > 4*math.Sqrt(n*want*(1-want)) {
				t.Errorf("choosing %v ends on %v with chance %v and share %v, want %v", action, to, o.Chance, counts[to]/n, want)
			}
		}
	}
}

func TestAnOpenTileObeysFourTimesInFive(t *testing.T) {
	env := slippery(gridtest.Problem{Grid: gridtest.Draw("...", "...", "..."), Moves: grid.Four, Start: grid.Pos{X: 1, Y: 1}}, 0)
	if got := env.Outcomes(nil, 4, int(grid.East))[0]; got.Next != 5 || math.Abs(got.Chance-0.8) > 1e-12 {
		t.Errorf("%+v", got)
	}
}

func TestExactCostsMatchSamplingAndValueIteration(t *testing.T) {
	env := slippery(gridtest.Problem{Grid: gridtest.Draw(".,~.", ".#^.", ",,.."), Moves: grid.Four, Goal: grid.Pos{X: 3}}, 2)
	best := learn.ValueIteration(env, 1)
	if got, want := env.OptimalCost(nil), gridworld.GoalReward-best.Value(0); math.Abs(got-want) > 1e-9 {
		t.Errorf("the optimal cost is %v, want %v", got, want)
	}
	eastward, source := gridworld.NewTable(env.Graph), random.New(1, 0) // it hits walls often
	costs := make([]float64, 5000)
	for i := range costs {
		for state, reward := 0, 0.0; state != learn.End; costs[i] -= reward {
			state, reward = env.Step(state, eastward.Greedy(state), source)
		}
		costs[i] += gridworld.GoalReward
	}
	gridtest.MeanIs(t, "the cost of always going east", costs, env.PolicyCost(eastward, nil))
}
