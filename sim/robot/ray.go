package robot

import (
	"math"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

const (
	// fractionBits is the precision of the fixed-point numbers in [Field.Cast].
	fractionBits = 34
	// farthest is far beyond the largest map, and so as good as infinite.
	farthest = 1 << 15
)

// Cast returns the exact distance from a point, along a unit direction, to the first blocked pixel, up to reach.
// From a point in a wall or off the map, that is 0. A ray cannot slip between two pixels that touch diagonally.
func (f *Field) Cast(from, direction Vec, reach float64) float64 {
	// The textbook steps from each pixel into the next, across its right or its bottom side, whichever the ray
	// meets first. This does the same, with four tricks:
	//   - It crosses the largest free square at the pixel, and not just the pixel.
	//   - It mirrors the map, so that every ray runs right and down.
	//   - It finds the crossings in fixed point.
	//   - It chooses by bit masks, since no processor could predict branches on the direction.
	if !inside(from, f.corner) {
		return 0
	}
	mirrored := &f.quadrants[signBit(direction.X)|signBit(direction.Y)<<1]
	x0, y0 := math.Abs(mirrored.origin.X-from.X), math.Abs(mirrored.origin.Y-from.Y)
	dx, dy := math.Abs(direction.X)+1e-100, math.Abs(direction.Y)+1e-100 // never 0, so they can be divided by
	perX, perY := 1/dx, 1/dy
	x, y := int64(x0), int64(y0)
	length := reach
	if !(length < farthest) {
		length = farthest
	}
	lastX, lastY := int64(x0+length*dx), int64(y0+length*dy)

	// The ray meets column line X at the height yBase + X·yStep, and row line Y at xBase + Y·xStep.
	xStep, yStep := fixedPoint(dx*perY), fixedPoint(dy*perX)
	xBase := fixedPoint(x0+(float64(y+1)-y0)*dx*perY) - (y+1)*xStep
	yBase := fixedPoint(y0+(float64(x+1)-x0)*dy*perX) - (x+1)*yStep

	squares := mirrored.squares
	stride := int64(f.W + 1)
	for {
		side := int64(squares[y*stride+x])
		if side == 0 { // a wall, which the ray entered by the later of its left and top sides
			return clamp(max((float64(x)-x0)*perX, (float64(y)-y0)*perY), 0, reach)
		}
		right, bottom := x+side, y+side
		yAtRight := (yBase + right*yStep) >> fractionBits
		xAtBottom := (xBase + bottom*xStep) >> fractionBits

		// The ray leaves the square by one side, and never by the corner.
		byBottom := (bottom - 1 - yAtRight) >> 63    // −1, which is all ones, if it is the bottom, and otherwise 0
		exitX := xAtBottom | ^byBottom&math.MaxInt32 // huge if it is the right side
		x = clampInt(exitX, x, right+byBottom)
		y = clampInt(yAtRight, y, bottom)
		if (lastX-x)|(lastY-y) < 0 { // either is past the ray's end
			return reach
		}
	}
}

// marchCone returns a distance for which a cone of rays surely meets no wall, given one for which that is known.
// It moves along the axis. At each point, every ray can go on by the clearance there, less its offset from the axis.
func (f *Field) marchCone(from, axis Vec, halfAngle, distance, reach float64) float64 {
	const leastStep = 1
	for distance < reach {
		sureClearance := f.Clearance(from.Add(axis.Mul(distance))) - 1
		step := sureClearance - distance*halfAngle
		if step < leastStep {
			break
		}
		distance += step
	}
	return distance
}

func signBit(x float64) uint64 { return math.Float64bits(x) >> 63 }

// fixedPoint converts min(x, farthest), for x ≥ 0. Comparing bits is quicker than comparing floats.
func fixedPoint(x float64) int64 {
	limited := math.Float64frombits(min(math.Float64bits(x), math.Float64bits(farthest)))
	return int64(limited * (1 << fractionBits))
}

// clampInt is max(low, min(n, high)) with no branch. The compiler would keep one for a value that indexes memory.
func clampInt(n, low, high int64) int64 {
	over := (n - high) &^ ((n - high) >> 63) // max(n − high, 0)
	under := (n - low) & ((n - low) >> 63)   // min(n − low, 0)
	return n - over - under
}

// mirroredMap is a map turned over so that the rays of one quadrant run right and down.
type mirroredMap struct {
	origin Vec // the corner of the real map that is now at the top left
	// squares holds the side of the largest free square with its top left corner at each pixel.
	squares []uint8
}

func mirror(g *grid.Grid, flipX, flipY bool, yield work.Yield) mirroredMap {
	m := mirroredMap{squares: freeSquares(g, flipX, flipY, yield)}
	if flipX {
		m.origin.X = float64(g.W)
	}
	if flipY {
		m.origin.Y = float64(g.H)
	}
	return m
}

// freeSquares works from the bottom right. A free pixel's square is one larger than the least of those
// to its right, below it, and diagonally between them.
func freeSquares(g *grid.Grid, flipX, flipY bool, yield work.Yield) []uint8 {
	stride := g.W + 1 // with a blocked column and row beyond the map
	sides := make([]uint8, stride*(g.H+1))
	for y := g.H - 1; y >= 0; y-- {
		tiles := g.Row(y)
		if flipY {
			tiles = g.Row(g.H - 1 - y)
		}
		column := g.W - 1 // in the map as it is
		step := -1
		if flipX {
			column = 0
			step = 1
		}
		row := sides[y*stride:][:stride]
		below := sides[(y+1)*stride:][:stride]
		side := 0
		for x := g.W - 1; x >= 0; x-- {
			side = 1 + min(side, int(below[x]), int(below[x+1]), math.MaxUint8-1)
			if tiles[column] == grid.Obstacle {
				side = 0
			}
			row[x] = uint8(side)
			column += step
		}
		yield.Every(rowsPerYield, y)
	}
	return sides
}
