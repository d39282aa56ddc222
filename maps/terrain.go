package maps

import (
	"math"
	"slices"

	"github.com/ojrac/opensimplex-go"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// Terrain cuts OpenSimplex noise into bands: lakes, then grass, floor and rock as the ground rises,
// with patches of traps from a second noise.
func Terrain(size grid.Size, seed uint64) *grid.Grid { return drawTerrain(size, seed, nil) }

func drawTerrain(size grid.Size, seed uint64, yield work.Yield) *grid.Grid {
	// Larger maps get larger features as well as more of them.
	feature := 1.9 * math.Sqrt(float64(max(size.W, size.H, 24)))
	height := sampleNoise(size, int64(2*seed), feature, 3, yield)
	hazard := sampleNoise(size, int64(2*seed+1), feature/2.4, 2, yield)
	levels := height.quantiles(0.17, 0.55, 0.83)
	shore, treeLine, rockLine := levels[0], levels[1], levels[2]
	danger := hazard.quantiles(0.92)[0]

	g := grid.New(size)
	heights := make([]int32, size.W)
	hazards := make([]int32, size.W)
	for y := range size.H {
		yield.Every(32, y)
		height.row(heights, y)
		hazard.row(hazards, y)
		row := g.Row(y)
		for x, h := range heights {
			switch {
			case h < shore:
				row[x] = grid.Water
			case h > rockLine && size.Cells() > 4: // a tiny map keeps somewhere to stand
				row[x] = grid.Obstacle
			case hazards[x] > danger:
				row[x] = grid.Trap
			case h < treeLine:
				row[x] = grid.Grass
			}
		}
	}
	return g
}

// lattice holds noise at every step-th tile. Its samples are rounded and all that follows is in
// integers, so the last bit of a float, which differs between processors, cannot move a shore.
type lattice struct {
	step, w int
	samples []int32
}

func sampleNoise(size grid.Size, seed int64, feature float64, octaves int, yield work.Yield) lattice {
	step := max(1, int(feature/14))
	l := lattice{step: step, w: (size.W-1)/step + 2}
	l.samples = make([]int32, l.w*((size.H-1)/step+2))
	noise := opensimplex.New(seed)
	for i := range l.samples {
		yield.Every(2048, i)
		x, y := float64(i%l.w*step+1000)/feature, float64(i/l.w*step+1000)/feature
		for octave := range octaves {
			scale := float64(int(1) << octave)
			l.samples[i] += int32(noise.Eval2(x*scale, y*scale) * 4096 / scale)
		}
	}
	return l
}

// row interpolates the noise along one row of tiles, scaled by step².
func (l lattice) row(out []int32, y int) {
	step := int32(l.step)
	down := int32(y % l.step)
	above := l.samples[y/l.step*l.w:]
	below := above[l.w:]
	for i := 0; i*l.step < len(out); i++ {
		left := above[i]*(step-down) + below[i]*down
		right := above[i+1]*(step-down) + below[i+1]*down
		for k := range min(l.step, len(out)-i*l.step) {
			out[i*l.step+k] = left*step + (right-left)*int32(k)
		}
	}
}

// quantiles returns the levels below which those shares of the map lie, on the scale of row.
func (l lattice) quantiles(shares ...float64) []int32 {
	var sorted []int32
	for i := 0; i < len(l.samples); i += 1 + len(l.samples)/8192*2 {
		sorted = append(sorted, l.samples[i])
	}
	slices.Sort(sorted)
	levels := make([]int32, len(shares))
	for i, share := range shares {
		levels[i] = sorted[int(share*float64(len(sorted)))] * int32(l.step*l.step)
	}
	return levels
}
