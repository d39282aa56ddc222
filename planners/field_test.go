package planners_test

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/sim/grid"
)

type oracle interface {
	Distance(grid.Cell) grid.Cost
	Lookup(grid.Cell) (grid.Cost, error)
}

// checkOracle compares every tile's distance with the reference, and asks about cells off the map.
func checkOracle(t rapid.TB, g *grid.Graph, o oracle, reference map[grid.Pos]float64) {
	t.Helper()
	for c := range grid.Cell(g.Cells()) {
		want, reaches := reference[g.Pos(c)]
		got := o.Distance(c)
		if reaches != (got != grid.Unreachable) || reaches && math.Abs(got.Float()-want) > 1e-9 {
			t.Fatalf("at %v: %v, want %v (reaches: %v)", g.Pos(c), got.Float(), want, reaches)
		}
		if again, err := o.Lookup(c); again != got || err != nil {
			t.Fatalf("at %v: Lookup gives %v, %v, and Distance %v", g.Pos(c), again, err, got)
		}
	}
	for _, off := range []grid.Cell{-1, grid.Cell(g.Cells())} {
		_, err := o.Lookup(off)
		if !errors.Is(err, planners.ErrOffMap) || o.Distance(off) != grid.Unreachable {
			t.Fatalf("cell %d: distance %v, error %v", off, o.Distance(off), err)
		}
	}
}

func TestFieldsMatchTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, start, goal := p.Graph()
		for _, metric := range []grid.Metric{grid.MoveCount, grid.TerrainCost} {
			builder := gridtest.Must(planners.NewFieldBuilder(g, metric, nil))
			gridtest.Must(builder.Build(start))
			field := gridtest.Must(builder.Build(goal))
			gridtest.Must(builder.Build(start)) // must not change the field before it

			reference := p.Distances(metric == grid.MoveCount)
			checkOracle(t, g, field, reference)
			if field.Expanded() != len(reference) {
				t.Fatalf("it expanded %d tiles, and %d reach the goal", field.Expanded(), len(reference))
			}
		}
	})
}

func TestFieldsOutgrowSixteenBits(t *testing.T) {
	const w, h = 1000, 141 // a serpentine of 71 corridors
	tiles := grid.New(grid.Size{W: w, H: h})
	for y := 1; y < h; y += 2 {
		for x := range w - 1 {
			tiles.Set(grid.Pos{X: x + y/2%2, Y: y}, grid.Obstacle)
		}
	}
	yields := 0
	field := gridtest.Must(planners.NewField(grid.NewGraph(tiles, grid.Four), grid.MoveCount, 0, func() { yields++ }))
	const want = 71*(w-1) + h - 1
	if got := field.Distance(w*h - 1).Float(); got != want || field.Farthest().Float() != want {
		t.Errorf("the far end is %v moves away, want %v", got, want)
	}
	if field.Expanded() != want+1 || yields < want/10_000 {
		t.Errorf("it expanded %d tiles, and yielded %d times", field.Expanded(), yields)
	}
}

func TestNothingReachesAnObstacle(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw(".#."), grid.Four)
	checkOracle(t, g, gridtest.Must(planners.NewField(g, grid.TerrainCost, 1, nil)), nil)
	checkOracle(t, g, gridtest.Must(planners.NewOnDemand(g, 1)), nil)
}

func TestAFieldChecksItsArguments(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw("..."), grid.Four)
	for _, goal := range []grid.Cell{-1, 3} {
		if _, err := planners.NewField(g, grid.TerrainCost, goal, nil); !errors.Is(err, planners.ErrOffMap) {
			t.Errorf("goal %d: %v", goal, err)
		}
	}
	if _, err := planners.NewField(nil, grid.TerrainCost, 0, nil); !errors.Is(err, planners.ErrNoGraph) {
		t.Errorf("with no graph: %v", err)
	}
	if _, err := planners.NewField(g, grid.MoveCount+1, 0, nil); err == nil {
		t.Error("it took an unknown metric")
	}
}
