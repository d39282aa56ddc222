package robot

import (
	"image"
	"math"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// area is a connected part of the places where a disc fits.
type area struct {
	field *Field
	// coarse is where the disc fits, at step pixels to a tile.
	coarse *grid.Grid
	step   int
	// labels gives each of its tiles a region. The area is one of them.
	labels []int32
	region region
}

// These are the labels of tiles that are in no region. Regions are numbered from 1.
const (
	unlabelled  = 0
	wallLabel   = -1
	marginLabel = -2
)

// region is a connected part of what is free and not margin.
type region struct {
	label  int32
	tiles  int
	bounds image.Rectangle // in tiles
	// Its outline, in sides of tiles, is made of walls and of openings to the margin.
	walls, openings int
}

func newArea(f *Field, radius float64) *area {
	a := &area{field: f}
	a.coarse, a.step = f.FreeSpace(radius)
	a.labels = make([]int32, a.coarse.Cells())
	for y := range a.coarse.H {
		for x, tile := range a.coarse.Row(y) {
			if tile == grid.Obstacle {
				a.labels[y*a.coarse.W+x] = wallLabel
			}
		}
	}
	return a
}

// findArea returns the area that holds a given point. With none, or one that is too near a wall, it is the widest.
func findArea(f *Field, radius float64, given *Vec, yield work.Yield) *area {
	a := newArea(f, radius)
	if given != nil && inside(*given, f.corner) && a.labelAt(tileOf(*given, a.step)) == unlabelled {
		a.region = a.flood(tileOf(*given, a.step), 1, yield)
	} else {
		a.chooseWidest(func(region) bool { return true }, yield)
	}
	return a
}

// chooseWidest labels every region, and makes the area the widest of those that qualify, if any does.
func (a *area) chooseWidest(qualifies func(region) bool, yield work.Yield) {
	regions := int32(0)
	for tile := range a.labels {
		if a.labels[tile] != unlabelled {
			continue
		}
		regions++
		r := a.flood(grid.Pos{X: tile % a.coarse.W, Y: tile / a.coarse.W}, regions, yield)
		if qualifies(r) && diagonal(r.bounds) > diagonal(a.region.bounds) {
			a.region = r
		}
	}
}

func diagonal(r image.Rectangle) float64 { return Vec{X: float64(r.Dx()), Y: float64(r.Dy())}.Length() }

// span is the diagonal of the box around the area, in pixels.
func (a *area) span() float64 { return diagonal(a.region.bounds) * float64(a.step) }

// flood gives a label to all that is connected to a tile, and measures that region.
func (a *area) flood(first grid.Pos, label int32, yield work.Yield) region {
	width := a.coarse.W
	r := region{label: label}
	a.labels[first.Y*width+first.X] = label
	queue := []grid.Pos{first}
	for len(queue) > 0 {
		at := queue[0]
		queue = queue[1:]
		r.tiles++
		r.bounds = r.bounds.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
		for _, move := range [...]grid.Pos{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			next := at.Add(move)
			switch a.labelAt(next) {
			case wallLabel:
				r.walls++
			case marginLabel:
				r.openings++
			case unlabelled:
				a.labels[next.Y*width+next.X] = label
				queue = append(queue, next)
			}
		}
		yield.Every(8*nodesPerYield, r.tiles)
	}
	return r
}

func (a *area) labelAt(tile grid.Pos) int32 {
	if !a.coarse.Contains(tile) {
		return wallLabel
	}
	return a.labels[tile.Y*a.coarse.W+tile.X]
}

// contains reports whether a point is in the area.
func (a *area) contains(p Vec) bool {
	return inside(p, a.field.corner) && a.labelAt(tileOf(p, a.step)) == a.region.label
}

// samples returns about a thousand places, spread evenly over the area, in reading order.
func (a *area) samples() (places []Vec) {
	const wanted = 1000
	stride := max(1, int(math.Sqrt(float64(a.region.tiles)/wanted)))
	bounds := a.region.bounds
	for y := bounds.Min.Y; y < bounds.Max.Y; y += stride {
		for x := bounds.Min.X; x < bounds.Max.X; x += stride {
			if at := pixelOf(grid.Pos{X: x, Y: y}, a.step); a.contains(at) {
				places = append(places, at)
			}
		}
	}
	return places
}
