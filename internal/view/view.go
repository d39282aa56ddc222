// Package view is what modes draw with: the ground, heatmaps, markers, paths, charts and reports.
package view

import (
	"image"
	"math"

	"pathlab/sim/grid"
	"pathlab/sprites"
)

// View is what a run draws on: a painter, seen through a camera. Its cost follows the size of the
// screen, not that of the map.
type View struct {
	*sprites.Painter
	Camera
	// Hover is the tile under the pointer, or nil.
	Hover *grid.Pos
	// Panels holds the frames of a run that shows the map several times. The camera is that of Panels[Panel].
	Panels []sprites.Rect
	Panel  int

	ground  groundLayer
	overlay sprites.Layer
	numbers numbers
}

// Visible returns the tiles that are on screen.
func (v *View) Visible(size grid.Size) image.Rectangle {
	low := v.TileAt(v.Clip().Min())
	high := v.TileAt(v.Clip().Max())
	return image.Rect(low.X, low.Y, high.X+1, high.Y+1).Intersect(image.Rect(0, 0, size.W, size.H))
}

// EachVisible calls visit for every tile on screen, provided that a tile is at least that large.
func (v *View) EachVisible(size grid.Size, leastZoom float64, visit func(grid.Pos)) {
	if v.Zoom < leastZoom {
		return
	}
	tiles := v.Visible(size)
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			visit(grid.Pos{X: x, Y: y})
		}
	}
}

// blocks covers the visible tiles with whole square blocks that are at least that large on screen.
func (v *View) blocks(size grid.Size, leastSide float64) (tiles image.Rectangle, stride int) {
	stride = int(math.Ceil(leastSide/v.Zoom - 1e-9))
	tiles = v.Visible(size)
	tiles.Min = tiles.Min.Div(stride).Mul(stride)
	tiles.Max = tiles.Max.Add(image.Pt(stride-1, stride-1)).Div(stride).Mul(stride)
	return tiles, stride
}
