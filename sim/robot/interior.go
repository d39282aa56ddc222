package robot

import (
	"image"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// interior is the inside of a building or a track, on a map that has an open margin around that.
type interior struct {
	field *Field
	// coarse is where one robot fits, at step pixels to a tile.
	coarse *grid.Grid
	step   int
	// labels gives each of its tiles a region. The interior is one of them.
	labels []int32
	region region
}

// Regions are numbered from 1.
const (
	unlabelled  = 0
	wallLabel   = -1
	marginLabel = -2
)

// region is a connected part of what is free and not margin.
type region struct {
	label  int32
	bounds image.Rectangle // in tiles
	// Its outline, in sides of tiles, is made of walls and of openings to the margin.
	walls, openings int
}

// findInterior returns the widest region that is mostly walled in, and that spans much of what is drawn on the map.
// The first rules out the gaps between obstacles, and the second the hollows inside them. A track is wider than
// its infield, so it wins. If the map has no margin or no such region, the result is nil.
func findInterior(f *Field, radius float64, yield work.Yield) *interior {
	const (
		wallsPerOpening = 4
		leastSpan       = 0.5 // of the box around all walls
	)
	in := &interior{field: f}
	in.coarse, in.step = f.FreeSpace(radius)
	drawn, hasMargin := in.labelMargin(yield)
	if !hasMargin {
		return nil
	}
	widest := leastSpan * diagonal(drawn) / float64(in.step)
	regions := int32(0)
	for tile := range in.labels {
		if in.labels[tile] != unlabelled {
			continue
		}
		regions++
		r := in.flood(tile, regions, yield)
		if r.walls >= wallsPerOpening*r.openings && diagonal(r.bounds) > widest {
			widest = diagonal(r.bounds)
			in.region = r
		}
	}
	if in.region.label == unlabelled {
		return nil
	}
	return in
}

func diagonal(r image.Rectangle) float64 { return Vec{X: float64(r.Dx()), Y: float64(r.Dy())}.Length() }

// labelMargin marks the walls and the margin, and returns the box around all blocked pixels. A place is in the margin
// if the map's edge is in plain view both along its row and along its column.
func (in *interior) labelMargin(yield work.Yield) (drawn image.Rectangle, hasMargin bool) {
	f := in.field
	columns := make([]wallSpan, in.coarse.W)
	for x := range columns {
		columns[x] = f.wallsAlong(Vec{X: float64(x*in.step) + 0.5}, Vec{Y: 1}, f.corner.Y)
	}
	in.labels = make([]int32, in.coarse.Cells())
	for y := range in.coarse.H {
		row := f.wallsAlong(Vec{Y: float64(y*in.step) + 0.5}, Vec{X: 1}, f.corner.X)
		if row.first < row.last {
			drawn = drawn.Union(image.Rect(int(row.first), y*in.step, int(row.last), (y+1)*in.step))
		}
		for x, tile := range in.coarse.Row(y) {
			switch {
			case tile == grid.Obstacle:
				in.labels[y*in.coarse.W+x] = wallLabel
			case !row.covers(x*in.step) && !columns[x].covers(y*in.step):
				in.labels[y*in.coarse.W+x] = marginLabel
				hasMargin = true
			}
		}
		yield.Every(rowsPerYield, y)
	}
	return drawn, hasMargin
}

// wallSpan is the part of a row or a column from its first wall to its last.
type wallSpan struct{ first, last float64 }

func (s wallSpan) covers(pixel int) bool { return float64(pixel) >= s.first && float64(pixel) < s.last }

// wallsAlong casts a ray from each end of a line across the map.
func (f *Field) wallsAlong(from, direction Vec, length float64) wallSpan {
	const inset = 1e-3 // the far edge itself is off the map
	farEnd := from.Add(direction.Mul(length - inset))
	return wallSpan{
		first: f.Cast(from, direction, length),
		last:  length - inset - f.Cast(farEnd, direction.Mul(-1), length),
	}
}

// flood gives a label to all that is connected to a tile, and measures that region.
func (in *interior) flood(first int, label int32, yield work.Yield) region {
	width := in.coarse.W
	r := region{label: label}
	in.labels[first] = label
	queue := []grid.Pos{{X: first % width, Y: first / width}}
	for count := 0; len(queue) > 0; count++ {
		at := queue[0]
		queue = queue[1:]
		r.bounds = r.bounds.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
		for _, move := range [...]grid.Pos{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			next := at.Add(move)
			switch in.labelAt(next) {
			case wallLabel:
				r.walls++
			case marginLabel:
				r.openings++
			case unlabelled:
				in.labels[next.Y*width+next.X] = label
				queue = append(queue, next)
			}
		}
		yield.Every(8*nodesPerYield, count+1)
	}
	return r
}

func (in *interior) labelAt(tile grid.Pos) int32 {
	if !in.coarse.Contains(tile) {
		return wallLabel
	}
	return in.labels[tile.Y*in.coarse.W+tile.X]
}

// contains reports whether a point is in the interior.
func (in *interior) contains(p Vec) bool {
	return inside(p, in.field.corner) && in.labelAt(tileOf(p, in.step)) == in.region.label
}

// farApart returns two far places with room for a disc, or the given end and one that is far from it.
// The way between them may be narrower than the disc.
func (in *interior) farApart(disc float64, given *Vec, yield work.Yield) trip {
	const leastSpan = 0.4 // of the interior, so that the ends are not both in its one large room
	var far trip
	if given != nil {
		far.start = *given
	} else {
		corner := in.region.bounds.Max
		far.start = in.farthestFrom(pixelOf(grid.Pos{X: corner.X, Y: corner.Y}, in.step), disc, yield)
	}
	far.goal = in.farthestFrom(far.start, disc, yield)
	if far.length() < leastSpan*diagonal(in.region.bounds)*float64(in.step) {
		return trip{}
	}
	return far
}

// farthestFrom returns the farthest place with room for a disc, or the point itself if there is none.
func (in *interior) farthestFrom(p Vec, disc float64, yield work.Yield) Vec {
	best := p
	bounds := in.region.bounds
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			at := pixelOf(grid.Pos{X: x, Y: y}, in.step)
			if in.field.Clearance(at) > disc+1 && in.contains(at) && at.Sub(p).Length() > best.Sub(p).Length() {
				best = at
			}
		}
		yield.Every(rowsPerYield, y)
	}
	return best
}
