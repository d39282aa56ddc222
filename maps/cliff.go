package maps

import (
	"image"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// cliffEnds are the two bottom corners.
func cliffEnds(size grid.Size) (start, goal grid.Pos) {
	return grid.Pos{Y: size.H - 1}, grid.Pos{X: size.W - 1, Y: size.H - 1}
}

// drawCliff is the cliff walk: each tile between the start and the goal is a teleport back to the start.
// The only way on from the start is a trap, so that a fall costs as much as twenty steps on the grass, and more.
func drawCliff(size grid.Size, _ uint64, _ work.Yield) *grid.Grid {
	g := grid.New(size)
	start, goal := cliffEnds(size)
	fill(g, image.Rect(0, 0, size.W, size.H), grid.Grass)
	if size.H == 1 {
		return g // there would be no way round
	}
	g.Set(start.Add(grid.North.Offset()), grid.Trap)
	for x := start.X + 1; x < goal.X; x++ {
		g.SetPortal(grid.Pos{X: x, Y: start.Y}, grid.Teleport{To: start})
	}
	return g
}
