package robot

import (
	"image"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// findInterior returns the inside of a building or a track, on a map that has an open margin around that.
//
// It is the widest area that is mostly walled in, and that spans much of what is drawn on the map. The first rules
// out the gaps between obstacles, and the second the hollows inside them. A track is wider than its infield,
// so it wins. If the map has no margin or no such area, the result is nil.
func findInterior(f *Field, radius float64, yield work.Yield) *area {
	const (
		wallsPerOpening = 4
		leastSpan       = 0.5 // of the box around all walls
	)
	a := newArea(f, radius)
	drawn, hasMargin := a.labelMargin(yield)
	if !hasMargin {
		return nil
	}
	a.chooseWidest(func(r region) bool { return r.walls >= wallsPerOpening*r.openings }, yield)
	if a.span() <= leastSpan*diagonal(drawn) {
		return nil
	}
	return a
}

// labelMargin marks the margin, and returns the box around all blocked pixels. A place is in the margin
// if the map's edge is in plain view both along its row and along its column.
func (a *area) labelMargin(yield work.Yield) (drawn image.Rectangle, hasMargin bool) {
	f := a.field
	columns := make([]wallSpan, a.coarse.W)
	for x := range columns {
		columns[x] = f.wallsAlong(Vec{X: float64(x*a.step) + 0.5}, Vec{Y: 1}, f.corner.Y)
	}
	for y := range a.coarse.H {
		row := f.wallsAlong(Vec{Y: float64(y*a.step) + 0.5}, Vec{X: 1}, f.corner.X)
		if row.first < row.last {
			drawn = drawn.Union(image.Rect(int(row.first), y*a.step, int(row.last), (y+1)*a.step))
		}
		for x, tile := range a.coarse.Row(y) {
			if tile != grid.Obstacle && !row.covers(x*a.step) && !columns[x].covers(y*a.step) {
				a.labels[y*a.coarse.W+x] = marginLabel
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
