package robot

import (
	"math"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// Field is a map made ready for robots. All that is off the map is a wall.
// It takes eight bytes a pixel, and is safe for concurrent use.
type Field struct {
	grid.Size
	corner Vec // the bottom right one
	// clearance is the distance from each pixel's centre to that of the nearest blocked one.
	clearance []float32
	// quadrants has a copy of the map for each quadrant of directions: bit 0 is set for leftward, and bit 1 for upward.
	quadrants [4]mirroredMap
}

// rowsPerYield is how many rows of pixels are prepared before a yield.
const rowsPerYield = 32

// NewField prepares a map, in which every tile but an obstacle is free.
func NewField(g *grid.Grid, yield work.Yield) *Field {
	f := &Field{Size: g.Size, corner: Vec{X: float64(g.W), Y: float64(g.H)}}
	for quadrant := range f.quadrants {
		f.quadrants[quadrant] = mirror(g, quadrant&1 != 0, quadrant&2 != 0, yield)
	}
	f.clearance = distanceTransform(g, yield)
	return f
}

// inside reports whether a point is in the rectangle from the origin to a corner.
//
// That is 0 ≤ x < corner.X, and the same for y. It takes one comparison for each, since the bits of positive
// floats are in the order of their values, and those of negative floats and NaN are above them all.
func inside(p, corner Vec) bool {
	return math.Float64bits(p.X) < math.Float64bits(corner.X) && math.Float64bits(p.Y) < math.Float64bits(corner.Y)
}

// Clearance is the distance from a point to the nearest wall, to within a pixel. It is 0 in a wall.
func (f *Field) Clearance(p Vec) float64 {
	if !inside(p, f.corner) {
		return 0
	}
	if d := f.clearance[int(p.Y)*f.W+int(p.X)]; d > 0 {
		return float64(d) - 0.5
	}
	return 0
}

// FineClearance is like [Field.Clearance], but it does not jump from pixel to pixel. Within 10 pixels of a wall
// it is exact. Farther off it is interpolated between the pixel's corners, and is at most 0.71 of a pixel out.
func (f *Field) FineClearance(p Vec) float64 {
	const exactWithin = 10
	rough := f.Clearance(p)
	switch {
	case rough == 0:
		return 0
	case rough < exactWithin+1:
		return f.nearestWall(p, rough+0.5) // a wall is no farther than the centres of the two pixels are apart
	}
	x, y := int(p.X), int(p.Y)
	share := Vec{X: p.X - float64(x), Y: p.Y - float64(y)}
	top := f.cornerClearance(x, y)*(1-share.X) + f.cornerClearance(x+1, y)*share.X
	bottom := f.cornerClearance(x, y+1)*(1-share.X) + f.cornerClearance(x+1, y+1)*share.X
	return top + (bottom-top)*share.Y
}

// cornerClearance is the exact distance to a wall from the top left corner of a pixel that is not at the map's edge.
// The nearest point of a wall is a corner too, so that is the least distance of the four pixels that meet there.
func (f *Field) cornerClearance(x, y int) float64 {
	above, below := f.clearance[(y-1)*f.W+x-1:], f.clearance[y*f.W+x-1:]
	return float64(min(above[0], above[1], below[0], below[1]))
}

// Fits reports, exactly, whether a disc overlaps no blocked pixel.
func (f *Field) Fits(centre Vec, radius float64) bool {
	clearance := f.Clearance(centre)
	switch {
	case clearance == 0:
		return false
	case clearance > radius+1:
		return true
	case clearance >= radius-1: // too close to call, since the clearance may be a pixel off
		return f.nearestWall(centre, radius) >= radius
	}
	return false
}

// nearestWall returns the exact distance from a point to the nearest blocked pixel, up to a radius.
func (f *Field) nearestWall(centre Vec, radius float64) float64 {
	least := math.Inf(1) // squared
	for y := int(math.Floor(centre.Y - radius)); y <= int(centre.Y+radius); y++ {
		for x := int(math.Floor(centre.X - radius)); x <= int(centre.X+radius); x++ {
			if free := f.pixelClearance(x, y); free > 0 {
				x += int(free) - 1 // no wall is nearer than that
				continue
			}
			gap := Vec{X: gapToPixel(centre.X, x), Y: gapToPixel(centre.Y, y)}
			if squared := gap.Dot(gap); squared < least {
				least = squared
			}
		}
	}
	return min(math.Sqrt(least), radius)
}

func (f *Field) pixelClearance(x, y int) float32 {
	if !f.Contains(grid.Pos{X: x, Y: y}) {
		return 0
	}
	return f.clearance[y*f.W+x]
}

// gapToPixel is the distance along one axis from a coordinate to the nearest point of a pixel.
func gapToPixel(from float64, pixel int) float64 {
	return max(0, float64(pixel)-from, from-float64(pixel+1))
}

// FreeSpace returns a coarse map of where a disc fits, and the pixels to each of its tiles.
func (f *Field) FreeSpace(radius float64) (coarse *grid.Grid, step int) {
	step = max(1, min(4, int(radius/4)))
	coarse = grid.New(grid.Size{W: (f.W + step - 1) / step, H: (f.H + step - 1) / step})
	for y := range coarse.H {
		tiles := coarse.Row(y)
		for x := range tiles {
			if float64(f.clearance[y*step*f.W+x*step]) < radius+1 {
				tiles[x] = grid.Obstacle
			}
		}
	}
	return coarse, step
}
