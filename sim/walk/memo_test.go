package walk

import (
	"slices"
	"testing"

	"pathlab/maps"
	"pathlab/planners"
	"pathlab/sim/grid"
)

func TestRememberedRatesEqualFreshOnes(t *testing.T) {
	var memo rateMemo // one for all, as when a swarm's pull is changed
	for _, moves := range []grid.Moves{grid.Four, grid.Eight} {
		g := grid.NewGraph(maps.Terrain(grid.Size{W: 60, H: 60}, 2), moves)
		_, goal, _ := g.FarApart()
		field, err := planners.NewField(g, grid.TerrainCost, g.Cell(goal), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range []Model{{Beta: 2}, {Beta: 2, Bias: Classic}, {}, {Bias: Classic}, {Beta: 100}} {
			m.Graph = g
			for c := range grid.Cell(g.Cells()) {
				got := m.Exponents(nil, c, field, m.Bias)
				memo.toRates(&m, got, c, m.Bias)
				if want := m.Options(nil, c, field); !slices.Equal(got, want) {
					t.Fatalf("%v, β = %v, at %v: %v, want %v", m.Bias, m.Beta, g.Pos(c), got, want)
				}
			}
		}
	}
}
