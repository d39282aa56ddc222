package robot

import (
	"math"

	"pathlab/sim/grid"
)

// Field is a map made ready for robots. Its edge is a wall. It takes eight bytes a pixel, and is safe for concurrent use.
type Field struct {
	grid.Size
	// clearance is the distance from each pixel's centre to that of the nearest blocked one.
	clearance []float32
	// squares has a table for each quadrant of directions, mirrored so that a ray in it runs right and down.
	// It gives the side of the largest free square with its top left corner at each pixel.
	squares [4][]uint8
}

// NewField prepares a map, in which every tile but an obstacle is free. Pause, which may be nil, is called now and then.
func NewField(g *grid.Grid, pause func()) *Field {
	if pause == nil {
		pause = func() {}
	}
	f := &Field{Size: g.Size}
	for quadrant := range f.squares {
		f.squares[quadrant] = freeSquares(g, quadrant&1 != 0, quadrant&2 != 0, pause)
	}
	f.measureClearance(g, pause)
	return f
}

func freeSquares(g *grid.Grid, flipX, flipY bool, pause func()) []uint8 {
	stride := g.W + 1 // with a blocked column and row beyond the map
	sides := make([]uint8, stride*(g.H+1))
	for y := g.H - 1; y >= 0; y-- {
		tiles, row, below := g.Row(y), sides[y*stride:][:stride], sides[(y+1)*stride:][:stride]
		if flipY {
			tiles = g.Row(g.H - 1 - y)
		}
		source, step, side := g.W-1, -1, 0
		if flipX {
			source, step = 0, 1
		}
		for x := g.W - 1; x >= 0; x, source = x-1, source+step {
			if side = 1 + min(side, int(below[x]), int(below[x+1]), math.MaxUint8-1); tiles[source] == grid.Obstacle {
				side = 0
			}
			row[x] = uint8(side)
		}
		if y%32 == 0 {
			pause()
		}
	}
	return sides
}

// measureClearance is the exact distance transform of Felzenszwalb and Huttenlocher:
// first along each column, then the lower envelope of parabolas along each row.
func (f *Field) measureClearance(g *grid.Grid, pause func()) {
	f.clearance = make([]float32, g.Cells())
	run := make([]int32, g.W)
	for pass := range 2 * g.H { // down, and then up
		y := min(pass, 2*g.H-1-pass)
		if pass == g.H {
			clear(run)
		}
		row := f.clearance[y*g.W:][:g.W]
		for x, t := range g.Row(y) {
			if run[x]++; t == grid.Obstacle {
				run[x] = 0
			}
			if d := float32(run[x]); pass < g.H || d < row[x] {
				row[x] = d
			}
		}
		if pass%32 == 0 {
			pause()
		}
	}
	envelope := make([]parabola, 0, g.W+2)
	for y := range g.H {
		if spreadAlong(f.clearance[y*g.W:][:g.W], envelope); y%8 == 0 {
			pause()
		}
	}
}

// parabola is (x − at)² + lift − at², and is the lowest from `from` on.
type parabola struct{ at, lift, from float64 }

func spreadAlong(row []float32, envelope []parabola) {
	envelope = append(envelope, parabola{-1, 1, math.Inf(-1)}) // the wall at the left edge
	for x := 0; x <= len(row); x++ {
		p := parabola{at: float64(x), lift: float64(x * x)}
		if x < len(row) {
			p.lift += float64(row[x]) * float64(row[x])
		}
		for {
			last := &envelope[len(envelope)-1]
			if p.from = (p.lift - last.lift) / (2 * (p.at - last.at)); p.from > last.from {
				break
			}
			envelope = envelope[:len(envelope)-1]
		}
		envelope = append(envelope, p)
	}
	for x := range row {
		at := float64(x)
		for len(envelope) > 1 && envelope[1].from < at {
			envelope = envelope[1:]
		}
		row[x] = float32(math.Sqrt(at*at - 2*at*envelope[0].at + envelope[0].lift))
	}
}

// Clearance is the distance from a point to the nearest wall, to within a pixel. It is 0 in a wall.
func (f *Field) Clearance(p Vec) float64 {
	if !(p.X >= 0 && p.Y >= 0 && p.X < float64(f.W) && p.Y < float64(f.H)) {
		return 0
	}
	if d := f.clearance[int(p.Y)*f.W+int(p.X)]; d > 0 {
		return float64(d) - 0.5
	}
	return 0
}

// Fits reports, exactly, whether a disc overlaps no blocked pixel.
func (f *Field) Fits(centre Vec, radius float64) bool {
	if clearance := f.Clearance(centre); clearance > radius+1 {
		return true
	} else if clearance < max(radius-1, 0.5) {
		return false
	}
	gap := func(from float64, pixel int) float64 { return max(0, float64(pixel)-from, from-float64(pixel+1)) }
	for y := int(math.Floor(centre.Y - radius)); y <= int(centre.Y+radius); y++ {
		for x := int(math.Floor(centre.X - radius)); x <= int(centre.X+radius); x++ {
			if blocked := !f.Contains(grid.Pos{X: x, Y: y}) || f.clearance[y*f.W+x] == 0; blocked &&
				(Vec{gap(centre.X, x), gap(centre.Y, y)}).Length() < radius {
				return false
			}
		}
	}
	return true
}
