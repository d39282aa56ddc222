package grid_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
)

func TestRatesAndCostsAreReciprocal(t *testing.T) {
	for tile, rate := range map[grid.Tile]float64{grid.Grass: 10, grid.Floor: 5, grid.Water: 1, grid.Trap: 0.5, grid.Special: 5} {
		straight, diagonal := tile.EntryCost(grid.North).Float(), tile.EntryCost(grid.NorthEast).Float()
		if tile.Rate() != rate || straight != 1/rate || math.Abs(diagonal-math.Sqrt2/rate) > 1e-14 {
			t.Errorf("%v: rate %v, costs %v and %v", tile, tile.Rate(), straight, diagonal)
		}
	}
}

func TestMovesAndReachabilityMatchTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, _, goal := p.Graph()
		distances := p.Distances(true)
		for c := range grid.Cell(g.Cells()) {
			want := map[[2]grid.Pos]bool{}
			for _, step := range p.Steps(g.Pos(c)) {
				want[[2]grid.Pos{step.Via, step.To}] = true
			}
			for m := range g.MovesFrom(c) {
				key := [2]grid.Pos{g.Pos(m.Via), g.Pos(m.To)}
				if !want[key] {
					t.Fatalf("illegal move %v from %v", key, g.Pos(c))
				}
				delete(want, key)
			}
			if _, reaches := distances[g.Pos(c)]; len(want) > 0 || g.Reachable(c, goal) != reaches || slices.Contains(g.Basin(goal), c) != reaches {
				t.Fatalf("from %v: missing moves %v, reachable should be %v", g.Pos(c), want, reaches)
			}
		}
	})
}

func TestFarApartEndsAreConnected(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, _, _ := p.Graph()
		var err error
		p.Start, p.Goal, err = g.FarApart()
		if _, reaches := p.Distances(true)[p.Start]; err != nil || !reaches || p.Grid.CheckEnd(p.Start) != nil || p.Grid.CheckEnd(p.Goal) != nil {
			t.Fatalf("ends %v and %v: %v", p.Start, p.Goal, err)
		}
	})
}

func TestAGraphIgnoresLaterEdits(t *testing.T) {
	g := gridtest.Draw("...")
	graph := grid.NewGraph(g, grid.Four)
	g.Set(grid.Pos{X: 1}, grid.Obstacle)
	if !graph.Reachable(0, 2) || grid.NewGraph(g, grid.Four).Reachable(0, 2) {
		t.Error("only the new snapshot should see the wall")
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for want, rows := range map[string][]string{"no rows": nil, "row 2 has 1": {"..", "."}, "column 2: 'é'": {".é"}} {
		if _, err := grid.Parse(rows...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", rows, err, want)
		}
	}
}

// Any function from position to position makes a special tile.
func ExamplePortalFunc() {
	g, _ := grid.Parse("..#..")
	mirror := grid.PortalFunc(func(at grid.Pos) grid.Pos { return grid.Pos{X: g.W - 1 - at.X, Y: at.Y} })
	g.SetPortal(grid.Pos{X: 1}, mirror)
	graph := grid.NewGraph(g, grid.Four)
	fmt.Println(graph.Reachable(0, 4), graph.Reachable(4, 0))
	// Output: true false
}
