package mode

import (
	"image"
	"math"

	"pathlab/sim/grid"
	"pathlab/sprites"
)

// Camera places the map on the screen.
type Camera struct {
	Origin sprites.Point // where the map's top left corner is
	Zoom   float64       // the side of a tile
}

// MaxZoom is the largest side of a tile on screen.
const MaxZoom = 112

// Fit returns the camera that shows the whole of a map in a frame.
func Fit(size grid.Size, frame sprites.Rect) Camera {
	zoom := max(1e-3, min(frame.W/float64(size.W), frame.H/float64(size.H), MaxZoom))
	if zoom >= 6 {
		zoom = math.Floor(zoom) // tiles of equal width look tidier
	}
	origin := frame.Centre().Sub(sprites.Pt(float64(size.W), float64(size.H)).Mul(zoom / 2))
	return Camera{sprites.Pt(math.Round(origin.X), math.Round(origin.Y)), zoom}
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

// View is what a run draws on: a painter, seen through a camera. Its cost follows the size of the
// screen, not that of the map.
type View struct {
	*sprites.Painter
	Camera
	// Hover is the tile under the pointer, or nil.
	Hover *grid.Pos

	ground  groundLayer
	overlay sprites.Layer
}

// Visible returns the tiles that are on screen.
func (v *View) Visible(size grid.Size) image.Rectangle {
	low, high := v.TileAt(v.Clip().Min()), v.TileAt(v.Clip().Max())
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

// Numbers writes a value on each tile that has one, once tiles are large enough to hold it.
func (v *View) Numbers(size grid.Size, value func(grid.Cell) (x float64, ground sprites.Color)) {
	font := sprites.Caption.Sized(min(15, v.Zoom/3.5))
	v.EachVisible(size, 32, func(p grid.Pos) {
		x, ground := value(size.Cell(p))
		if ground == 0 {
			return
		}
		ink := sprites.White
		if _, green, _, _ := ground.Channels(); green > 0xB0 {
			ink = sprites.Outline
		}
		if math.Abs(x) >= 100 {
			x = math.Round(x)
		}
		box := v.Tile(p)
		v.Text(Amount(math.Round(x*10)/10), box.CutBottom(font.Leading()), font, sprites.Centre, ink)
	})
}
