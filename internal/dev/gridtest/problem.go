package gridtest

import (
	"pgregory.net/rapid"

	"pathlab/sim/grid"
)

// Problem is a map with a start and a goal on plain tiles.
type Problem struct {
	Grid        *grid.Grid
	Moves       grid.Moves
	Start, Goal grid.Pos
}

// Graph returns the problem as the product sees it.
func (p Problem) Graph() (g *grid.Graph, start, goal grid.Cell) {
	g = grid.NewGraph(p.Grid, p.Moves)
	return g, g.Cell(p.Start), g.Cell(p.Goal)
}

// palettes are the mixes of tiles from which maps are drawn. Each starts with a plain tile.
var palettes = [][]grid.Tile{
	{grid.Floor, grid.Floor, grid.Floor, grid.Obstacle, grid.Floor},
	{grid.Floor, grid.Grass, grid.Obstacle, grid.Water, grid.Trap},
	{grid.Water, grid.Obstacle},
}

// Random draws a small problem. It has uniform or mixed terrain, and often one-way teleports and
// jumps, some of which land on walls, on other specials or off the map.
func Random(t *rapid.T) Problem {
	size := grid.Size{W: rapid.IntRange(1, 13).Draw(t, "w"), H: rapid.IntRange(1, 11).Draw(t, "h")}
	palette := rapid.SampledFrom(palettes).Draw(t, "palette")
	g := grid.New(size)
	for c := range grid.Cell(size.Cells()) {
		g.Set(size.Pos(c), rapid.SampledFrom(palette).Draw(t, "tile"))
	}
	for range rapid.SampledFrom([]int{0, 0, 1, 3, 6, 60}).Draw(t, "specials") {
		at := drawPos(t, size, 0)
		to := drawPos(t, size, 1)
		if rapid.Bool().Draw(t, "teleport") {
			g.SetPortal(at, grid.Teleport{To: to})
		} else {
			g.SetPortal(at, grid.Jump{By: to.Sub(at)})
		}
	}
	p := Problem{
		Grid:  g,
		Moves: rapid.SampledFrom([]grid.Moves{grid.Four, grid.Eight}).Draw(t, "moves"),
		Start: drawPos(t, size, 0),
		Goal:  drawPos(t, size, 0),
	}
	g.Set(p.Start, palette[0])
	g.Set(p.Goal, palette[0])
	return p
}

// drawPos draws a position on the map, or within a margin around it.
func drawPos(t *rapid.T, size grid.Size, margin int) grid.Pos {
	return grid.Pos{
		X: rapid.IntRange(-margin, size.W-1+margin).Draw(t, "x"),
		Y: rapid.IntRange(-margin, size.H-1+margin).Draw(t, "y"),
	}
}
