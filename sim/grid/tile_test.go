package grid_test

import (
	"math"
	"testing"

	"pathlab/sim/grid"
)

func TestRatesAndCostsAreReciprocal(t *testing.T) {
	rates := map[grid.Tile]float64{grid.Grass: 10, grid.Floor: 5, grid.Water: 1, grid.Trap: 0.5, grid.Special: 5}
	for tile, rate := range rates {
		straight := tile.EntryCost(grid.North).Float()
		diagonal := tile.EntryCost(grid.NorthEast).Float()
		if tile.Rate() != rate || straight != 1/rate || math.Abs(diagonal-math.Sqrt2/rate) > 1e-14 {
			t.Errorf("%v: rate %v, costs %v and %v", tile, tile.Rate(), straight, diagonal)
		}
	}
}
