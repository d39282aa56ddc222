package planners_test

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/planners"
	"pathlab/sim/grid"
)

func TestOnDemandOraclesMatchTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, start, goal := p.Graph()
		toGoal := gridtest.Must(planners.NewOnDemand(g, goal))
		toStart := gridtest.Must(toGoal.ForGoal(start))
		toStart.Distance(goal) // which must not disturb the other
		checkOracle(t, g, toGoal, p.Distances(false))
		p.Goal = p.Start
		checkOracle(t, g, toStart, p.Distances(false))
	})
}

func TestOnDemandSearchesOnceForAWholePath(t *testing.T) {
	o := gridtest.Must(planners.NewOnDemand(grid.NewGraph(gridtest.Draw("....."), grid.Four), 4))
	for c := range grid.Cell(5) {
		o.Distance(c)
		if o.Expanded() != 5 {
			t.Errorf("after cell %d, it has expanded %d tiles", c, o.Expanded())
		}
	}
}

func TestOnDemandExpandsNoTileTwiceAndYields(t *testing.T) {
	g := grid.NewGraph(maps.Terrain(grid.Size{W: 200, H: 150}, 1), grid.Eight)
	start, goal, _ := g.FarApart()
	field := gridtest.Must(planners.NewField(g, grid.TerrainCost, g.Cell(goal), nil))
	o := gridtest.Must(planners.NewOnDemand(g, g.Cell(goal)))
	yields := 0
	o.Measure(g.Cell(start), func() { yields++ })
	for c := range grid.Cell(g.Cells()) {
		if o.Distance(c) != field.Distance(c) {
			t.Fatalf("%v: %v, want %v", g.Pos(c), o.Distance(c), field.Distance(c))
		}
	}
	if yields == 0 || o.Expanded() != field.Expanded() {
		t.Errorf("%d yields, and %d expansions of %d tiles", yields, o.Expanded(), field.Expanded())
	}
}

func TestOnDemandKeepsOnlyWhatItHasReached(t *testing.T) {
	g := grid.NewGraph(grid.New(grid.Size{W: 1000, H: 1000}), grid.Four)
	o := gridtest.Must(planners.NewOnDemand(g, 0))
	o.Distance(g.Cell(grid.Pos{X: 50, Y: 50}))
	if o.Expanded() > 51*51 || o.Bytes() > 100_000 {
		t.Errorf("%d tiles in %d bytes", o.Expanded(), o.Bytes())
	}
}

func TestOnDemandChecksItsArguments(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw("..."), grid.Four)
	if _, err := planners.NewOnDemand(g, -1); !errors.Is(err, planners.ErrOffMap) {
		t.Errorf("goal -1: %v", err)
	}
	if _, err := gridtest.Must(planners.NewOnDemand(g, 0)).ForGoal(3); !errors.Is(err, planners.ErrOffMap) {
		t.Errorf("goal 3: %v", err)
	}
	if _, err := planners.NewOnDemand(nil, 0); !errors.Is(err, planners.ErrNoGraph) {
		t.Errorf("with no graph: %v", err)
	}
}
