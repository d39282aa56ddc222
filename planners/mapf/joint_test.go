package mapf_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/dev/puzzletest"
	"pathlab/maps"
	"pathlab/planners/mapf"
	"pathlab/sim/grid"
)

func taskOf(p puzzletest.Puzzle) task {
	k := task{tiles: p.Tiles}
	for agent, start := range p.Starts {
		k.trips = append(k.trips, mapf.Trip{Start: start, Goal: p.Goals[agent]})
	}
	return k
}

// refinedCost refines a task for some yields, checks the plan, and returns its sum of costs.
func (k task) refinedCost(t *testing.T, yields int) int {
	t.Helper()
	planner := k.solved(t)
	refine(t, planner, yields, nil)
	k.check(t, gridtest.Must(planner.Plan()), planner.Costs())
	return planner.Costs().Sum
}

func TestRefiningFindsTheOptimaOfRandomPuzzles(t *testing.T) {
	source := rand.New(rand.NewPCG(2, 0))
	for solved := 0; solved < 60; {
		p := puzzletest.Corridors(source, grid.Size{W: 5, H: 5}, 6+source.IntN(6), 2+source.IntN(3))
		least, solvable := p.LeastCost()
		if !solvable {
			continue
		}
		solved++
		if got := taskOf(p).refinedCost(t, 3000); got != least {
			t.Errorf("%d, want %d, %v", got, least, p)
		}
	}
}

func TestAPuzzleIsRefinedBesideAgentsInAnotherRoom(t *testing.T) {
	tiles := gridtest.Draw(
		".####.....",
		"....#.....",
		".####.....",
		".####.....",
		".####.....",
		".####.....",
	)
	tunnel := puzzletest.Puzzle{Tiles: tiles, Starts: []grid.Cell{50, 40, 30, 10}, Goals: []grid.Cell{20, 30, 40, 50}}
	least, _ := tunnel.LeastCost()
	k := taskOf(tunnel)
	for row := range grid.Cell(6) { // each goes four steps along a row of its own
		k.trips = append(k.trips, mapf.Trip{Start: 10*row + 5, Goal: 10*row + 9})
		least += 4
	}
	if got := k.refinedCost(t, 10_000); got != least {
		t.Errorf("%d, want %d", got, least)
	}
}

// With more agents than a joint search takes, the rest are moving obstacles for it.
func TestJointPlansAvoidTheOtherAgents(t *testing.T) {
	source := rand.New(rand.NewPCG(3, 0))
	for solved := 0; solved < 10; {
		k := taskOf(puzzletest.Corridors(source, grid.Size{W: 8, H: 8}, 30, 10))
		if k.planner().Solve(forYields(2000, nil)) == mapf.Solved {
			solved++
			k.refinedCost(t, 5000)
		}
	}
}

// No search takes in the agent that is walled off, so the plan is never known to be optimal, and restarts go on.
func TestARestartNeverMakesThePlanWorse(t *testing.T) {
	k := taskOf(puzzletest.Puzzle{
		Tiles:  gridtest.Draw(".....#.", "##.####"),
		Starts: []grid.Cell{0, 1, 4, 6},
		Goals:  []grid.Cell{4, 3, 0, 6},
	})
	planner := k.solved(t)
	best := planner.Costs().Sum
	refine(t, planner, 15_000, func() {
		cost := planner.Costs().Sum
		if cost > best {
			t.Fatalf("the cost rose from %d to %d", best, cost)
		}
		best = cost
	})
	k.check(t, gridtest.Must(planner.Plan()), planner.Costs())
}

func publicPuzzle(t *testing.T, name string) puzzletest.Puzzle {
	read := func(ending string) []byte {
		return gridtest.Must(os.ReadFile(gridtest.Data(t, "mapf", "small", name+ending)))
	}
	p := puzzletest.Puzzle{Tiles: gridtest.Must(maps.ReadMovingAI(read(".map"))), Moves: grid.Four}
	for _, query := range gridtest.Must(maps.ReadScenario(read(".scen"), p.Tiles)) {
		p.Starts = append(p.Starts, p.Tiles.Cell(query.Start))
		p.Goals = append(p.Goals, p.Tiles.Cell(query.Goal))
	}
	return p
}

var searchConnector = flag.Bool("connector", false, "confirm the optimum of connector, which takes two minutes")

func TestThePublicPuzzlesAreRefinedToWithinATenthOfTheirOptima(t *testing.T) {
	for _, name := range []string{"tree", "corners", "tunnel", "string", "loop-chain", "connector"} {
		t.Run(name, func(t *testing.T) {
			p := publicPuzzle(t, name)
			if len(p.Starts) > 5 {
				gridtest.SkipUnlessLong(t)
			}
			least := 80 // what LeastCost gives for connector
			if name != "connector" || *searchConnector {
				least, _ = p.LeastCost()
			}
			if got := taskOf(p).refinedCost(t, 60_000); got < least || 10*got > 11*least {
				t.Errorf("%d, and the optimum is %d", got, least)
			}
		})
	}
}
