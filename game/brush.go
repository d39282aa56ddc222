package game

import (
	"image"
	"iter"
	"math"

	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

const largestBrush = 64

// line yields tiles that share an edge, so that not even a diagonal move slips through it.
func line(from, to grid.Pos) iter.Seq[grid.Pos] {
	gap := to.Sub(from)
	across, down := max(gap.X, -gap.X), max(gap.Y, -gap.Y)
	return func(yield func(grid.Pos) bool) {
		x, y := 0, 0 // steps so far
		for at := from; yield(at) && at != to; {
			// Step along the axis whose next edge the true line crosses first.
			if (2*x+1)*down < (2*y+1)*across {
				at.X += gap.X / across
				x++
			} else {
				at.Y += gap.Y / down
				y++
			}
		}
	}
}

func brushBox(centre grid.Pos, width int) image.Rectangle {
	return image.Rect(0, 0, width, width).Add(image.Pt(centre.X-width/2, centre.Y-width/2))
}

// brushTiles yields the tiles of a map under a round brush.
func brushTiles(centre grid.Pos, width int, size grid.Size) iter.Seq[grid.Pos] {
	box := brushBox(centre, width)
	onMap := box.Intersect(image.Rect(0, 0, size.W, size.H))
	return func(yield func(grid.Pos) bool) {
		for y := onMap.Min.Y; y < onMap.Max.Y; y++ {
			for x := onMap.Min.X; x < onMap.Max.X; x++ {
				// In half tiles, from the middle of the brush to the middle of the tile.
				dx, dy := 2*(x-box.Min.X)+1-width, 2*(y-box.Min.Y)+1-width
				if dx*dx+dy*dy <= width*width && !yield(grid.Pos{X: x, Y: y}) {
					return
				}
			}
		}
	}
}

func (e *editor) resizeBrush(by int) { e.brush = max(1, min(e.brush+by, largestBrush)) }

// drawCursor shows what a press would touch.
func (e *editor) drawCursor(v *view.View, at grid.Pos) {
	if e.anchor != nil {
		v.Dashes(v.Centre(*e.anchor), v.Centre(at), 2, sprites.Outline)
		v.Sprite(e.tool().art, v.Centre(*e.anchor), v.MarkerSize(), sprites.White)
	}
	width := 1
	if e.tool().kind == painting {
		width = e.brush
	}
	outline := brushOutline(v.Box(brushBox(at, width)), width)
	v.Polygon(outline, 3.2, sprites.Outline.Fade(0.6))
	v.Polygon(outline, 1.4, sprites.White)
}

// brushOutline is a square for the smallest brushes, which paint one, and a circle for the rest.
func brushOutline(box sprites.Rect, width int) []sprites.Point {
	if width <= 3 {
		return []sprites.Point{box.Min(), {X: box.Max().X, Y: box.Y}, box.Max(), {X: box.X, Y: box.Max().Y}}
	}
	circle := make([]sprites.Point, 48)
	for i := range circle {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(circle)))
		circle[i] = box.Centre().Add(sprites.Pt(cos, sin).Mul(box.W / 2))
	}
	return circle
}
