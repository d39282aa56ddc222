package gridtest_test

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
)

// The wall forbids both diagonals past it, so the way round it is grass, floor, water and floor.
func TestTheReferenceSolvesAMapThatIsEasyToCheck(t *testing.T) {
	p := gridtest.Problem{Grid: gridtest.Draw(".#.", ",.~"), Moves: grid.Eight, Goal: grid.Pos{X: 2}}
	const want = 0.1 + 0.2 + 1 + 0.2
	cost, moves := p.Walk(t, []grid.Pos{{}, {Y: 1}, {X: 1, Y: 1}, {X: 2, Y: 1}, {X: 2}})
	if math.Abs(cost-want) > 1e-12 || moves != 4 {
		t.Errorf("the walk costs %v in %d moves", cost, moves)
	}
	distance := p.Distances(false)[p.Start]
	if math.Abs(distance-want) > 1e-12 {
		t.Errorf("the distance is %v", distance)
	}
	p.Grid.SetPortal(grid.Pos{Y: 1}, grid.Teleport{To: p.Goal})
	cost, moves = p.Walk(t, []grid.Pos{{}, {Y: 1}, {X: 2}})
	if cost != 0.2 || moves != 1 || p.Distances(true)[p.Start] != 1 {
		t.Errorf("through the teleport, the walk costs %v in %d moves", cost, moves)
	}
}
