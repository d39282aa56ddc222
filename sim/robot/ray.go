package robot

import "math"

// Cast returns the exact distance from a point on the map, along a unit direction, to the first blocked pixel, up to reach.
//
// It leaps across free squares, and always leaves one through a side, never through a corner,
// so it cannot slip between two pixels that touch diagonally.
func (f *Field) Cast(from, direction Vec, reach float64) float64 {
	// Nothing here branches on the direction, which no processor could predict.
	flipX, flipY := math.Float64bits(direction.X)>>63, math.Float64bits(direction.Y)>>63
	x0 := math.Abs(float64(f.W&-int(flipX)) - from.X)
	y0 := math.Abs(float64(f.H&-int(flipY)) - from.Y)
	dx, dy := math.Abs(direction.X)+1e-100, math.Abs(direction.Y)+1e-100
	perX, perY := 1/dx, 1/dy
	x, y, lastX, lastY := int64(x0), int64(y0), int64(x0+reach*dx), int64(y0+reach*dy)
	// In fixed point, the ray meets column line X at the height yBase + X·yStep, and row line Y at xBase + Y·xStep.
	yStep, xStep := fixed(dy*perX), fixed(dx*perY)
	yBase := fixed(y0+(float64(x+1)-x0)*dy*perX) - (x+1)*yStep
	xBase := fixed(x0+(float64(y+1)-y0)*dx*perY) - (y+1)*xStep
	squares, stride := f.squares[(flipX|flipY<<1)&3], int64(f.W+1)
	for {
		side := int64(squares[y*stride+x])
		if side == 0 {
			return clamp(max((float64(x)-x0)*perX, (float64(y)-y0)*perY), 0, reach)
		}
		right, bottom := x+side, y+side
		down, across := (yBase+right*yStep)>>fraction, (xBase+bottom*xStep)>>fraction
		byBottom := (bottom - 1 - down) >> 63 // all ones where the ray leaves that way
		x, y = within(across|^byBottom&math.MaxInt32, x, right+byBottom), within(down, y, bottom)
		if (lastX-x)|(lastY-y) < 0 {
			return reach
		}
	}
}

const fraction = 34

// fixed converts to fixed point. Anything far beyond the largest map is as good as infinite.
func fixed(x float64) int64 {
	return int64(math.Float64frombits(min(math.Float64bits(x), math.Float64bits(1<<15))) * (1 << fraction))
}

// within clamps without a branch, which the compiler would keep for a value that indexes memory.
func within(n, low, high int64) int64 { return n - (n-high)&^((n-high)>>63) - (n-low)&((n-low)>>63) }
