package gridworld_test

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/walk"
)

func oracleTo(p gridtest.Problem, goal grid.Pos) walk.Oracle {
	g, _, _ := p.Graph()
	return gridtest.Must(planners.NewField(g, grid.TerrainCost, g.Cell(goal), nil))
}

func newSlippery(p gridtest.Problem, beta float64) *gridworld.Slippery {
	env := newEnv(p, gridworld.Cost)
	return gridtest.Must(gridworld.NewSlippery(env, oracleTo(p, p.Goal), beta, math.Log(12), nil))
}

// slipChances works out from the formula where an action from the start may end.
func slipChances(p gridtest.Problem, action grid.Dir, beta float64) map[grid.Pos]float64 {
	distances := p.Distances(false)
	aim := p.Start.Add(action.Offset())
	weights := map[grid.Pos]float64{}
	for _, step := range p.Steps(p.Start) {
		weights[step.To] = math.Exp(beta * (distances[p.Start] - step.Cost - distances[step.To]))
	}
	if p.Grid.At(aim) == grid.Obstacle {
		weights[p.Start] = 12
	} else {
		weights[aim] *= 12
	}
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	for to := range weights {
		weights[to] /= total
	}
	return weights
}

// On "..~.", with the goal at the right, the second tile is 1.2 from the goal, and its neighbours 1.4 and 0.2.
func TestClassicSlipsWeighOnlyTheDistanceGained(t *testing.T) {
	p := gridtest.Problem{Grid: gridtest.Draw("..~."), Moves: grid.Four, Start: grid.Pos{X: 1}, Goal: grid.Pos{X: 3}}
	outcomes := func(beta float64) []learn.Outcome {
		slips := gridworld.Slips{Oracle: oracleTo(p, p.Goal), Walk: walk.Classic, Beta: beta, ActionBias: math.Log(12)}
		return gridtest.Must(newEnv(p, gridworld.Cost).WithSlips(slips, nil)).Outcomes(nil, 1, int(grid.North))
	}
	weights := map[int]float64{0: math.Exp(2 * -0.2), 1: 12, 2: math.Exp(2 * 1)}
	for _, o := range outcomes(2) {
		if want := weights[o.Next] / (weights[0] + weights[1] + weights[2]); math.Abs(o.Chance-want) > 1e-9 {
			t.Errorf("%+v, want the chance %v", o, want)
		}
	}
	if got := outcomes(5000); len(got) != 1 || got[0].Next != 2 || got[0].Chance != 1 {
		t.Errorf("a pull too strong for exp gives %+v", got)
	}
}

func TestSlipFrequenciesMatchTheFormula(t *testing.T) {
	const n, beta = 40_000, 2
	p := gridtest.Problem{
		Grid: gridtest.Draw(".#..", ",.,.", ".~.."), Moves: grid.Four,
		Start: grid.Pos{X: 1, Y: 1}, Goal: grid.Pos{X: 3, Y: 1},
	}
	env := newSlippery(p, beta)
	start := int(p.Grid.Cell(p.Start))
	source := random.New(1, 0)
	for action := range grid.Dir(4) {
		counts := map[int]float64{}
		for range n {
			next, _ := env.Step(start, int(action), source)
			counts[next]++
		}
		chances := slipChances(p, action, beta)
		for _, o := range env.Outcomes(nil, start, int(action)) {
			want := chances[p.Grid.Pos(grid.Cell(o.Next))]
			count := counts[o.Next]
			if math.Abs(o.Chance-want) > 1e-9 || math.Abs(count-n*want) > 4*math.Sqrt(n*want*(1-want)) {
				t.Errorf("choosing %v has the outcome %+v with the share %v, want %v", action, o, count/n, want)
			}
		}
	}
}

func TestAnOpenTileObeysFourTimesInFive(t *testing.T) {
	p := gridtest.Problem{Grid: gridtest.Draw("...", "...", "..."), Moves: grid.Four, Start: grid.Pos{X: 1, Y: 1}}
	got := newSlippery(p, 0).Outcomes(nil, 4, int(grid.East))[0]
	if got.Next != 5 || math.Abs(got.Chance-0.8) > 1e-12 {
		t.Errorf("%+v", got)
	}
}

func TestATileCutOffFromTheGoalCanBeSteppedFrom(t *testing.T) {
	p := gridtest.Problem{Grid: gridtest.Draw("..#.."), Moves: grid.Four, Goal: grid.Pos{X: 1}}
	if next, _ := newSlippery(p, 2).Step(3, int(grid.East), random.New(1, 0)); next != 4 {
		t.Error(next)
	}
}

func TestSlipsThatMakeNoSenseAreRefused(t *testing.T) {
	env := newEnv(corridor, gridworld.Cost)
	for _, c := range []struct{ beta, bias float64 }{{beta: -1}, {beta: math.NaN()}, {bias: -1}, {bias: 1000}} {
		if _, err := gridworld.NewSlippery(env, oracleTo(corridor, corridor.Goal), c.beta, c.bias, nil); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
	if _, err := gridworld.NewSlippery(env, oracleTo(corridor, corridor.Start), 2, 1, nil); err == nil {
		t.Error("an oracle for another goal was accepted")
	}
}

func TestExactCostsMatchSamplingAndValueIteration(t *testing.T) {
	p := gridtest.Problem{Grid: gridtest.Draw(".,~.", ".#^.", ",,.."), Moves: grid.Four, Goal: grid.Pos{X: 3}}
	env := newSlippery(p, 2)
	want := gridworld.GoalReward - gridtest.Must(learn.ValueIteration(env, 1, nil)).Value(0)
	if got := gridtest.Must(env.OptimalCost(nil)); math.Abs(got-want) > 1e-9 {
		t.Errorf("the optimal cost is %v, want %v", got, want)
	}

	eastward := newTable(p) // it hits walls often
	source := random.New(1, 0)
	costs := make([]float64, 5000)
	for i := range costs {
		costs[i] = gridworld.GoalReward
		for state := 0; state != learn.End; {
			next, reward := env.Step(state, eastward.Greedy(state), source)
			costs[i] -= reward
			state = next
		}
	}
	gridtest.MeanIs(t, "the cost of always going east", costs, gridtest.Must(env.PolicyCost(eastward, nil)))
}
