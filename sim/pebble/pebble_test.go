package pebble_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/dev/puzzletest"
	"pathlab/sim/grid"
	"pathlab/sim/pebble"
)

func solvableBySearch(p puzzletest.Puzzle, rules pebble.Rules) bool {
	if rules == pebble.Together {
		_, solvable := p.LeastCost()
		return solvable
	}
	return p.SolvableInTurn(rules == pebble.Leaving)
}

func TestItAgreesWithExhaustiveSearch(t *testing.T) {
	puzzles := 500
	if gridtest.Long() {
		puzzles = 5000
	}
	for _, rules := range []pebble.Rules{pebble.InTurn, pebble.Leaving, pebble.Together} {
		source := rand.New(rand.NewPCG(1, uint64(rules)))
		unsolvable := 0
		for range puzzles {
			free := 1 + source.IntN(10)
			p := puzzletest.Corridors(source, grid.Size{W: 5, H: 4}, free, 1+source.IntN(5))
			if source.IntN(8) == 0 {
				p.Moves = grid.Eight
			}
			var trips []pebble.Trip
			for agent, start := range p.Starts {
				trips = append(trips, pebble.Trip{Start: start, Goal: p.Goals[agent]})
			}
			g := grid.NewGraph(p.Tiles, p.Moves)
			proved := len(gridtest.Must(pebble.Unsolvable(g, trips, rules))) > 0
			solvable := solvableBySearch(p, rules)
			mayMiss := len(g.Region(p.Starts[0])) < len(trips)+2
			if proved && solvable || !proved && !solvable && !mayMiss {
				t.Fatalf("rules %d: solvable is %v %v", rules, solvable, p)
			}
			if proved {
				unsolvable++
			}
		}
		if unsolvable < puzzles/10 || unsolvable > puzzles*9/10 {
			t.Errorf("rules %d: the puzzles are too one-sided, with %d unsolvable", rules, unsolvable)
		}
	}
}

func TestOnlyTheAgentsOfAnUnsolvableRegionAreListed(t *testing.T) {
	tiles := gridtest.Draw(
		"..........",
		"##########",
		"...#......",
		".#.#......",
		"...#......",
	)
	corridor := []pebble.Trip{{Start: 0, Goal: 9}, {Start: 9, Goal: 0}}
	room := []pebble.Trip{{Start: 24, Goal: 49}, {Start: 49, Goal: 24}}
	turnedRing := []pebble.Trip{{Start: 20, Goal: 22}, {Start: 22, Goal: 42}, {Start: 42, Goal: 20}}
	mirroredRing := []pebble.Trip{{Start: 20, Goal: 22}, {Start: 22, Goal: 20}, {Start: 42, Goal: 42}}
	expect := func(name string, trips []pebble.Trip, rules pebble.Rules, want ...int) {
		t.Helper()
		got := gridtest.Must(pebble.Unsolvable(grid.NewGraph(tiles, grid.Four), trips, rules))
		if !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", name, got, want)
		}
	}
	expect("corridor", slices.Concat(room, corridor, turnedRing), pebble.InTurn, 2, 3)
	expect("ring", slices.Concat(mirroredRing, room), pebble.Together, 0, 1, 2)
	expect("leaving a ring", mirroredRing, pebble.Leaving)
	oneGoal := []pebble.Trip{{Start: 0, Goal: 5}, {Start: 9, Goal: 5}}
	expect("staying on one goal", oneGoal, pebble.InTurn, 0, 1)
	expect("leaving by one goal", oneGoal, pebble.Leaving)
	expect("a goal elsewhere", []pebble.Trip{{Start: 0, Goal: 49}}, pebble.InTurn)
	tiles.SetPortal(grid.Pos{X: 4}, grid.Teleport{To: grid.Pos{X: 7}})
	expect("teleport", corridor, pebble.InTurn)
}

func TestItChecksItsArguments(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw("..#"), grid.Four)
	refuses := func(want string, g *grid.Graph, rules pebble.Rules, trips ...pebble.Trip) {
		t.Helper()
		if _, err := pebble.Unsolvable(g, trips, rules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	refuses("graph is nil", nil, pebble.InTurn)
	refuses("no rules 3", g, 3)
	refuses("not a free tile", g, pebble.InTurn, pebble.Trip{Start: 2})
	refuses("not a free tile", g, pebble.InTurn, pebble.Trip{Goal: -1})
	refuses("agent 1 starts on 0,0", g, pebble.InTurn, pebble.Trip{}, pebble.Trip{Goal: 1})
}
