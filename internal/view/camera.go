package view

import (
	"image"
	"math"
	"slices"

	"pathlab/internal/store/memo"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// Camera places the map on the screen. In map units, tile (x, y) covers x to x+1 and y to y+1.
type Camera struct {
	Origin sprites.Point // where the map's top left corner is
	Zoom   float64       // the side of a tile
}

// MaxZoom is the largest side of a tile on screen.
const MaxZoom = 112

// Area is the part of a map that is worth showing. That is all of it, unless most of it is one great wall,
// as the unexplored space around a robot's own map is.
func Area(g *grid.Grid) image.Rectangle {
	area, _ := areas.Get(g, func() (image.Rectangle, error) {
		whole := image.Rect(0, 0, g.W, g.H)
		free := freeBounds(g)
		free = free.Inset(-max(free.Dx(), free.Dy()) / 12).Intersect(whole)
		if free.Empty() || 2*free.Dx()*free.Dy() > g.Cells() {
			return whole, nil
		}
		return free, nil
	})
	return area
}

var areas memo.Table[grid.Grid, image.Rectangle]

func freeBounds(g *grid.Grid) (bounds image.Rectangle) {
	isFree := func(t grid.Tile) bool { return t != grid.Obstacle }
	for y := range g.H {
		row := g.Row(y)
		first := slices.IndexFunc(row, isFree)
		if first < 0 {
			continue
		}
		last := len(row) - 1
		for !isFree(row[last]) {
			last--
		}
		bounds = bounds.Union(image.Rect(first, y, last+1, y+1))
	}
	return bounds
}

// Fit returns the camera that shows an area of a map in a frame.
func Fit(area image.Rectangle, frame sprites.Rect) Camera { return FitOn(area, frame, 1) }

// FitOn is [Fit] for a display with that many pixels to a unit.
func FitOn(area image.Rectangle, frame sprites.Rect, scale float64) Camera {
	extent := sprites.Pt(float64(area.Dx()), float64(area.Dy()))
	zoom := max(1e-3, min(frame.W/extent.X, frame.H/extent.Y, MaxZoom))
	if zoom >= 6 {
		zoom = math.Floor(zoom*scale) / scale // tiles of equal width look tidier
	}
	middle := sprites.Pt(float64(area.Min.X), float64(area.Min.Y)).Add(extent.Mul(0.5))
	origin := frame.Centre().Sub(middle.Mul(zoom))
	return Camera{Origin: sprites.Pt(math.Round(origin.X), math.Round(origin.Y)), Zoom: zoom}
}

// Screen converts from map units.
func (c Camera) Screen(p sprites.Point) sprites.Point { return c.Origin.Add(p.Mul(c.Zoom)) }

// Unproject converts to map units.
func (c Camera) Unproject(screen sprites.Point) sprites.Point {
	return screen.Sub(c.Origin).Mul(1 / c.Zoom)
}

// TileAt returns the tile under a point of the screen, which may be off the map.
func (c Camera) TileAt(screen sprites.Point) grid.Pos {
	p := c.Unproject(screen)
	return grid.Pos{X: int(math.Floor(p.X)), Y: int(math.Floor(p.Y))}
}

// Middle returns the centre of a tile in map units.
func Middle(p grid.Pos) sprites.Point { return sprites.Pt(float64(p.X)+0.5, float64(p.Y)+0.5) }

// Centre returns the centre of a tile on the screen.
func (c Camera) Centre(p grid.Pos) sprites.Point { return c.Screen(Middle(p)) }

// Box returns the rectangle of some tiles on the screen.
func (c Camera) Box(tiles image.Rectangle) sprites.Rect {
	at := c.Screen(sprites.Pt(float64(tiles.Min.X), float64(tiles.Min.Y)))
	return sprites.Rect{X: at.X, Y: at.Y, W: float64(tiles.Dx()) * c.Zoom, H: float64(tiles.Dy()) * c.Zoom}
}

// Tile returns the square of one tile on the screen.
func (c Camera) Tile(p grid.Pos) sprites.Rect { return c.Box(image.Rect(p.X, p.Y, p.X+1, p.Y+1)) }

// MarkerSize is how large the start and the goal are drawn: never too small to see or to grab.
func (c Camera) MarkerSize() float64 { return max(c.Zoom*1.15, 20) }
