package walk_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/dev/puzzletest"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/walk"
)

// finishPuzzle runs a puzzle for at most a million events, and fails the test if two agents ever share a tile.
func finishPuzzle(t *testing.T, m *walk.Model, p puzzletest.Puzzle, seed uint64) bool {
	var agents []walk.Agent
	for i, start := range p.Starts {
		agents = append(agents, agent(m, start, p.Goals[i]))
	}
	config := walk.SwarmConfig{Arrival: walk.Stay, MakeWay: true}
	swarm := gridtest.Must(walk.NewSwarm(m, agents, config, random.New(seed, 0)))
	at := slices.Clone(p.Starts)
	for events := 0; events < 1_000_000 && !math.IsInf(swarm.Next(), 1); events++ {
		e := gridtest.Must(swarm.Step())
		if e.Action != walk.Moved {
			continue
		}
		if at[e.Agent] != e.Move.From || slices.Contains(at, e.Move.To) {
			t.Fatalf("%+v among %v", e, at)
		}
		at[e.Agent] = e.Move.To
	}
	return slices.Equal(at, p.Goals)
}

func TestAgentsThatMakeWayFinishSolvablePuzzles(t *testing.T) {
	source := rand.New(rand.NewPCG(5, 0))
	for _, model := range []walk.Model{{Beta: 2}, {Beta: 20}, {Beta: 2, Bias: walk.Classic}} {
		for seed := uint64(0); seed < 60; {
			p := puzzletest.Corridors(source, grid.Size{W: 6, H: 5}, 5+source.IntN(10), 3)
			if !p.SolvableInTurn(false) {
				continue
			}
			seed++
			model.Graph = grid.NewGraph(p.Tiles, p.Moves)
			if !finishPuzzle(t, &model, p, seed) {
				t.Errorf("%v, β = %v: unfinished: %v", model.Bias, model.Beta, p)
			}
		}
	}
}

// The rate of the blocked move is e to the power of 100. If requests went at a share of it, nobody could answer one.
func TestASteepClassicPullLeavesTimeToGiveWay(t *testing.T) {
	m := modelOf(".....", "##.##")
	m.Bias = walk.Classic
	m.Metric = grid.MoveCount
	m.Beta = 100
	if !finishPuzzle(t, m, puzzletest.Puzzle{Starts: []grid.Cell{0, 2}, Goals: []grid.Cell{4, 2}}, 1) {
		t.Error("unfinished")
	}
}

func TestARunWaitsOnlyForAgentsThatCanArrive(t *testing.T) {
	m := modelOf("......", "######", "......", "......")
	agents := []walk.Agent{agent(m, 0, 5), agent(m, 5, 0), agent(m, 12, 23), agent(m, 23, 12)}
	for _, arrival := range []walk.Arrival{walk.Leave, walk.Stay} {
		config := walk.SwarmConfig{Arrival: arrival, MakeWay: true}
		swarm := gridtest.Must(walk.NewSwarm(m, agents, config, random.New(1, 0)))
		finish(swarm)
		for i := range agents {
			inCorridor := i < 2
			if swarm.Unsolvable(i) != inCorridor || swarm.AtGoal(i) == inCorridor {
				t.Errorf("%v: agent %d ends on %d", arrival, i, swarm.At(i))
			}
		}
	}
}
