package grid_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
)

func TestReachabilityMatchesTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, _, goal := p.Graph()
		distances := p.Distances(true)
		basin := g.Basin(goal)
		for c := range grid.Cell(g.Cells()) {
			_, reaches := distances[g.Pos(c)]
			if g.Reachable(c, goal) != reaches || slices.Contains(basin, c) != reaches {
				t.Fatalf("from %v: reachable should be %v", g.Pos(c), reaches)
			}
		}
	})
}
