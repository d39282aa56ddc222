package planners

import (
	"math"
	"testing"

	"pathlab/sim/grid"
)

func TestResetForgetsEveryTileEvenWhenZeroWrapsRound(t *testing.T) {
	g := grid.NewGraph(grid.New(grid.Size{W: 2, H: 1}), grid.Four)
	var tree searchTree
	tree.reset(g, 0)
	tree.zero = math.MinInt64/2 + 2*tree.infinity // as after a great many searches
	for search := range 5 {
		tree.reset(g, 0)
		if tree.g(0) != 0 || tree.isReached(1) {
			t.Fatalf("search %d begins with g = %d and %d", search, tree.g(0), tree.g(1))
		}
		tree.setParent(g.Move(0, grid.East), grid.Tenth)
	}
	if tree.zero < math.MinInt64/2 {
		t.Errorf("zero went on falling, to %d", tree.zero)
	}
}
