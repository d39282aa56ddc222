package walk_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/spn"
	"pathlab/sim/walk"
)

// denseTime restates the formulas for the rates, and solves T(from) − Σ chance·T(to) = mean wait with a dense LU.
func denseTime(p gridtest.Problem, m *walk.Model) float64 {
	distances := p.Distances(m.Metric == grid.MoveCount)
	n := p.Grid.Cells()
	a := mat.NewDense(n, n, nil)
	waits := mat.NewVecDense(n, nil)
	for i := range n {
		a.Set(i, i, 1)
		from := p.Grid.Pos(grid.Cell(i))
		_, reaches := distances[from]
		if !reaches || from == p.Goal {
			continue
		}
		weights, sum := referenceWeights(p, m, distances, from)
		for j, w := range weights {
			a.Set(i, j, a.At(i, j)-w/sum)
		}
		totalRate := p.Grid.At(from).Rate()
		if m.Bias == walk.Classic {
			totalRate *= sum
		}
		waits.SetVec(i, 1/totalRate)
	}
	var times mat.VecDense
	if err := times.SolveVec(a, waits); err != nil {
		panic(err)
	}
	return times.AtVec(int(p.Grid.Cell(p.Start)))
}

// referenceWeights returns the weight of going to each cell from a tile, and their sum.
func referenceWeights(
	p gridtest.Problem, m *walk.Model, distances map[grid.Pos]float64, from grid.Pos,
) (weights map[int]float64, sum float64) {
	weights = map[int]float64{}
	for _, step := range p.Steps(from) {
		there, reaches := distances[step.To]
		if !reaches {
			continue
		}
		cost := step.Cost
		switch {
		case m.Bias == walk.Classic:
			cost = 0
		case m.Metric == grid.MoveCount:
			cost = 1
		}
		w := math.Exp(m.Beta * (distances[from] - cost - there))
		weights[int(p.Grid.Cell(step.To))] += w
		sum += w
	}
	return weights, sum
}

func TestExpectedTimeMatchesADenseSolve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, start, goal := p.Graph()
		m := drawModel(t, g, 0, 0.5, 2)
		got := gridtest.Must(m.ExpectedTime(start, goal, oracle(m, goal), nil))
		if !g.Reachable(start, goal) {
			if !math.IsInf(got, 1) {
				t.Fatalf("%v with no path", got)
			}
			return
		}
		want := denseTime(p, m)
		if !(math.Abs(got-want) <= 1e-8*want+1e-13) {
			t.Fatalf("%v, want %v", got, want)
		}
	})
}

// mixedProblem has every kind of tile.
func mixedProblem() gridtest.Problem {
	p := gridtest.Problem{Grid: gridtest.Draw(".,~..", ".#^#.", ",,..."), Moves: grid.Four, Goal: grid.Pos{X: 4}}
	p.Grid.SetPortal(grid.Pos{X: 3, Y: 2}, grid.Teleport{})
	return p
}

func TestTheNetTakesTheExpectedTimeOfTheModelAsItWas(t *testing.T) {
	p := mixedProblem()
	g, start, goal := p.Graph()
	m := &walk.Model{Graph: g, Beta: 2}
	want := denseTime(p, m)
	net := gridtest.Must(m.Net(goal, oracle(m, goal)))
	m.Beta = 0
	sim := gridtest.Must(spn.NewSimulator(net))
	times := make([]float64, 5000)
	for run := range times {
		if err := sim.Reset(map[spn.Place]int{spn.Place(start): 1}, random.New(1, uint64(run))); err != nil {
			t.Fatal(err)
		}
		if err := sim.RunUntil(math.Inf(1)); err != nil {
			t.Fatal(err)
		}
		times[run] = sim.Time()
	}
	gridtest.MeanIs(t, "time to the goal", times, want)
}
