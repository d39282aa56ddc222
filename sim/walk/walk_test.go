package walk_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/walk"
)

func oracle(m *walk.Model, goal grid.Cell) walk.Oracle {
	return planners.NewSurveyor(m.Graph, m.Metric).Field(goal)
}

// denseTime restates the formulas for the rates, and solves Σ rate·(T(from) − T(to)) = 1 with a dense LU.
func denseTime(p gridtest.Problem, m *walk.Model) float64 {
	distances, n := p.Distances(m.Metric == grid.MoveCount), p.Grid.Cells()
	a, b := mat.NewDense(n, n, nil), mat.NewVecDense(n, nil)
	for i := range n {
		from := p.Grid.Pos(grid.Cell(i))
		if _, reaches := distances[from]; !reaches || from == p.Goal {
			a.Set(i, i, 1)
			continue
		}
		weights, sum := map[int]float64{}, 0.0
		for _, step := range p.Steps(from) {
			if there, reaches := distances[step.To]; reaches {
				cost := map[grid.Metric]float64{grid.TerrainCost: step.Cost, grid.MoveCount: 1}[m.Metric] * gridtest.Indicator(m.Bias == walk.Balanced)
				w := math.Exp(m.Beta * (distances[from] - cost - there))
				weights[int(p.Grid.Cell(step.To))], sum = weights[int(p.Grid.Cell(step.To))]+w, sum+w
			}
		}
		a.Set(i, i, 1)
		for j, w := range weights {
			a.Set(i, j, a.At(i, j)-w/sum)
		}
		b.SetVec(i, 1/p.Grid.At(from).Rate()/map[walk.Bias]float64{walk.Balanced: 1, walk.Classic: sum}[m.Bias])
	}
	var times mat.VecDense
	if err := times.SolveVec(a, b); err != nil {
		panic(err)
	}
	return times.AtVec(int(p.Grid.Cell(p.Start)))
}

func drawModel(t *rapid.T, g *grid.Graph, betas ...float64) *walk.Model {
	return &walk.Model{
		Graph: g, Beta: rapid.SampledFrom(betas).Draw(t, "beta"),
		Metric: rapid.SampledFrom([]grid.Metric{grid.TerrainCost, grid.MoveCount}).Draw(t, "metric"),
		Bias:   rapid.SampledFrom([]walk.Bias{walk.Balanced, walk.Classic}).Draw(t, "bias"),
	}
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
		} else if want := denseTime(p, m); !(math.Abs(got-want) <= 1e-8*want+1e-13) {
			t.Fatalf("%v, want %v", got, want)
		}
	})
}

func TestNoSettingOverflows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, start, goal := gridtest.Random(t).Graph()
		m := drawModel(t, g, 20, 100)
		for c := range grid.Cell(g.Cells()) {
			for _, o := range m.Options(nil, c, oracle(m, goal)) {
				if !(o.Rate > 0 && o.Rate < 1e140) {
					t.Fatalf("rate %v", o.Rate)
				}
			}
		}
		if time := gridtest.Must(m.ExpectedTime(start, goal, oracle(m, goal), nil)); g.Reachable(start, goal) && !(time < 1e6) {
			t.Fatalf("expected time %v", time)
		}
	})
}

func TestATrapHoldsTwentyTimesAsLongAsGrass(t *testing.T) {
	m := &walk.Model{Graph: grid.NewGraph(gridtest.Draw(",,,^^^,"), grid.Four), Beta: 2}
	for start, want := range map[grid.Cell]float64{1: 0.1, 4: 2} {
		var holds []float64
		for run := range uint64(5000) {
			agents := []walk.Agent{{Start: start, Goal: 6, Oracle: oracle(m, 6)}}
			holds = append(holds, gridtest.Must(walk.NewSwarm(m, agents, walk.Manners{}, random.New(1, run))).Next())
		}
		gridtest.MeanIs(t, m.Graph.Tile(start).String(), holds, want)
	}
}

func TestALoneAgentInASwarmTakesTheExpectedTime(t *testing.T) {
	p := gridtest.Problem{Grid: gridtest.Draw(".,~..", ".#^#.", ",,..."), Moves: grid.Four, Goal: grid.Pos{X: 4}}
	p.Grid.SetPortal(grid.Pos{X: 3, Y: 2}, grid.Teleport{})
	g, start, goal := p.Graph()
	m := &walk.Model{Graph: g, Beta: 2}
	agents := []walk.Agent{{Start: start, Goal: goal, Oracle: oracle(m, goal)}}
	times := make([]float64, 10_000)
	for run := range times {
		for swarm := gridtest.Must(walk.NewSwarm(m, agents, walk.Manners{}, random.New(1, uint64(run)))); swarm.Arrived() == 0; {
			times[run] = gridtest.Must(swarm.Step()).Time
		}
	}
	gridtest.MeanIs(t, "time to the goal", times, denseTime(p, m))
}

// A run is stuck only if no agent on its way has a free tile to go to, which fails if a wake-up is missed.
func TestReplayedSwarmsKeepTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, start, _ := p.Graph()
		m, land := drawModel(t, g, 0, 2, 100), g.Region(start)
		starts, goals := rapid.Permutation(land).Draw(t, "starts"), rapid.Permutation(land).Draw(t, "goals")
		manners := walk.Manners{Arrival: walk.Arrival(rapid.IntRange(0, 1).Draw(t, "arrival")), MakeWay: rapid.Bool().Draw(t, "make way")}
		agents, holder := make([]walk.Agent, rapid.IntRange(1, len(land)).Draw(t, "agents")), map[grid.Pos]int{}
		for i := range agents {
			if agents[i] = (walk.Agent{Start: starts[i], Goal: goals[i], Oracle: oracle(m, goals[i])}); starts[i] != goals[i] || manners.Arrival == walk.Stay {
				holder[g.Pos(starts[i])] = i
			}
		}
		swarm, clock := gridtest.Must(walk.NewSwarm(m, agents, manners, random.New(rapid.Uint64().Draw(t, "seed"), 0))), 0.0
		for range 2000 {
			if math.IsInf(swarm.Next(), 1) {
				for at, i := range holder {
					for _, step := range p.Steps(at) {
						if _, taken := holder[step.To]; !taken && !swarm.Home(i) && g.Reachable(g.Cell(step.To), goals[i]) {
							t.Fatalf("stuck, although agent %d could move to %v", i, step.To)
						}
					}
				}
				return
			}
			e := gridtest.Must(swarm.Step())
			if !(e.Time >= clock) {
				t.Fatalf("time went from %v to %v", clock, e.Time)
			} else if clock = e.Time; e.Action != walk.Moved {
				continue
			}
			p.Start, p.Goal = g.Pos(e.Move.From), g.Pos(e.Move.To)
			p.Walk(t, grid.Path{Start: e.Move.From, Moves: []grid.Move{e.Move}}.Tiles(g.Size))
			mover, present := holder[p.Start]
			delete(holder, p.Start)
			if _, taken := holder[p.Goal]; taken || !present || mover != e.Agent {
				t.Fatalf("agent %d moved from %v to %v among %v", e.Agent, p.Start, p.Goal, holder)
			}
			if !swarm.Gone(e.Agent) {
				holder[p.Goal] = e.Agent
			}
		}
	})
}
