package maps

import (
	"math/rand/v2"

	"pathlab/sim/grid"
)

// Generator is a named way to make a map. The same size and seed give the same map on every platform.
type Generator struct {
	Name string
	Make func(size grid.Size, seed uint64) *grid.Grid
}

// Generators lists the built-in tile maps, the default first.
func Generators() []Generator {
	return []Generator{{"terrain", Terrain}, {"maze", Maze}, {"specials", Specials}, {"open", Open}}
}

// Open is all floor.
func Open(size grid.Size, _ uint64) *grid.Grid { return grid.New(size) }

// mapRandom has a stream of its own, so that a run with the same seed draws other numbers.
func mapRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x6D617073)) }

// fill paints the rectangle from (x0,y0) up to, but without, (x1,y1).
func fill(g *grid.Grid, x0, y0, x1, y1 int, t grid.Tile) {
	for y := y0; y < y1; y++ {
		for x := x0; x < x1; x++ {
			g.Set(grid.Pos{X: x, Y: y}, t)
		}
	}
}
