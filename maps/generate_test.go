package maps_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/planners"
	"pathlab/sim/grid"
)

func drawSize(t *rapid.T) grid.Size {
	return grid.Size{W: rapid.IntRange(1, 26).Draw(t, "w"), H: rapid.IntRange(1, 20).Draw(t, "h")}
}

func TestDefaultEndsAreConnected(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		generator := rapid.SampledFrom(maps.Generators()).Draw(t, "generator")
		p := gridtest.Problem{Grid: generator.Make(drawSize(t), rapid.Uint64().Draw(t, "seed")), Moves: grid.Four}
		var err error
		p.Start, p.Goal, err = grid.NewGraph(p.Grid, p.Moves).FarApart()
		if _, reaches := p.Distances(true)[p.Start]; err != nil || !reaches {
			t.Fatalf("%s: %v does not reach %v: %v", generator.Name, p.Start, p.Goal, err)
		}
	})
}

// A connected graph with one edge fewer than it has nodes is a tree.
func TestAMazeIsPerfect(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Problem{Grid: maps.Maze(drawSize(t), rapid.Uint64().Draw(t, "seed")), Moves: grid.Four}
		free, steps := 0, 0
		for c := range grid.Cell(p.Grid.Cells()) {
			if at := p.Grid.Pos(c); p.Grid.At(at) != grid.Obstacle {
				free++
				steps += len(p.Steps(at))
				p.Goal = at
			}
		}
		if reached := len(p.Distances(true)); reached != free || steps/2 != free-1 {
			t.Fatalf("%d free tiles, %d connected, %d edges", free, reached, steps/2)
		}
	})
}

func TestTerrainHasEveryGround(t *testing.T) {
	for seed := range uint64(20) {
		g := grid.NewGraph(maps.Terrain(grid.Size{W: 40, H: 36}, seed), grid.Four)
		for _, tile := range []grid.Tile{grid.Floor, grid.Grass, grid.Water, grid.Trap, grid.Obstacle} {
			if !g.Has(tile) {
				t.Errorf("seed %d has no %v", seed, tile)
			}
		}
	}
}

func TestSomeSpecialsHelpAndSomeMislead(t *testing.T) {
	for seed := range uint64(20) {
		g := grid.NewGraph(maps.Specials(grid.Size{W: 40, H: 36}, seed), grid.Four)
		forward, back := 0, 0
		for _, c := range g.Portals() {
			if g.Pos(g.Landing(c)).X > g.Pos(c).X {
				forward++
			} else {
				back++
			}
		}
		if forward == 0 || back == 0 {
			t.Errorf("seed %d: %d specials lead on and %d back", seed, forward, back)
		}
	}
}

// CI repeats this test with fused multiply-add and in wasm. The digests pin what users' seeds mean.
func TestMapsAndPlansAreTheSameOnEveryPlatform(t *testing.T) {
	t.Run("course", checkCourseDigest)
	want := map[string]string{
		"terrain":  "79e797fd75e9",
		"maze":     "e1ab1999057f",
		"specials": "1eb14f38a71d",
		"open":     "f158a874f9a7",
		"cliff":    "d6792b41b8d5",
	}
	for _, generator := range maps.Generators() {
		var all bytes.Buffer
		for seed, size := range []grid.Size{{W: 40, H: 36}, {W: 31, H: 31}, {W: 400, H: 300}} {
			tiles := generator.Make(size, uint64(seed))
			if err := maps.WriteTOML(&all, maps.Map{Grid: tiles}); err != nil {
				t.Fatal(err)
			}
			g := grid.NewGraph(tiles, grid.Eight)
			start, goal, _ := g.FarApart()
			for h := range planners.Squared + 1 {
				found := gridtest.Must(planners.Find(planners.NewAStar(g, h, 0.9), g.Cell(start), g.Cell(goal)))
				fmt.Fprint(&all, found.Path)
			}
		}
		if got := fmt.Sprintf("%.6x", sha256.Sum256(all.Bytes())); got != want[generator.Name] {
			t.Errorf("%s has the digest %s, want %s", generator.Name, got, want[generator.Name])
		}
	}
}
