package robot

import "math"

// Cast returns the exact distance from a point on the map, along a unit direction, to the first blocked pixel, up to reach.
//
// It leaps across free squares, and always leaves one through a side, never through a corner,
// so it cannot slip between two pixels that touch diagonally.
func (f *Field) Cast(from, direction Vec, reach float64) float64 {
	// Mirrored without a branch, since a ray's quadrant cannot be predicted.
	flipX, flipY := math.Float64bits(direction.X)>>63, math.Float64bits(direction.Y)>>63
	x0 := math.Abs(float64(f.W&-int(flipX)) - from.X)
	y0 := math.Abs(float64(f.H&-int(flipY)) - from.Y)
	dx, dy := math.Abs(direction.X)+1e-300, math.Abs(direction.Y)+1e-300
	squares, stride, perX, perY := f.squares[(flipX|flipY<<1)&3], f.W+1, 1/dx, 1/dy
	x, y, travelled := int(x0), int(y0), 0.0
	for {
		side := int(squares[y*stride+x])
		if side == 0 {
			return travelled
		}
		toX, toY := (float64(x+side)-x0)*perX, (float64(y+side)-y0)*perY
		if toX < toY {
			travelled, x, y = toX, x+side, max(y, min(int(y0+toX*dy), y+side-1))
		} else {
			travelled, x, y = toY, max(x, min(int(x0+toY*dx), x+side-1)), y+side
		}
		if travelled >= reach {
			return reach
		}
	}
}
