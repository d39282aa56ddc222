package view

import (
	"encoding/binary"
	"image"
	"math"

	"pathlab/internal/view/spell"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// Tint gives the colour laid over a tile, or 0 for none.
type Tint func(grid.Cell) sprites.Color

// Heat colours a share from 0 to 1 as an overlay, through which the terrain still shows a little.
func Heat(share float64) sprites.Color {
	const opacity = 0xD4
	return sprites.Heat(share)&^0xFF | opacity
}

// Overlay tints the visible tiles. Far out it samples them, to bound the work of a frame.
func (v *View) Overlay(size grid.Size, tint Tint) {
	const samples = 90_000
	visible := v.Box(v.Visible(size))
	if visible.W == 0 {
		return
	}
	tiles, stride := v.blocks(size, math.Sqrt(visible.W*visible.H/samples))
	w, h := tiles.Dx()/stride, tiles.Dy()/stride
	v.overlay.Renew(w, h)
	for y := range h {
		pixels := v.overlay.Pix[y*v.overlay.Stride:]
		first := size.Cell(grid.Pos{X: tiles.Min.X, Y: tiles.Min.Y + y*stride})
		for x := range w {
			binary.LittleEndian.PutUint32(pixels[4*x:], tint(first+grid.Cell(x*stride)).Pixel())
		}
	}
	v.Stretch(&v.overlay, v.Box(tiles))
}

// numbers is the values that are written on the tiles of the picture under way.
type numbers struct {
	size  grid.Size
	tint  Tint
	value func(grid.Cell) float64
}

// numberZoom is the size of tile from which it has room for a number.
const numberZoom = 3.5 * 10.5

// ShowsNumbers reports whether tiles are large enough for [View.Numbers].
func (v *View) ShowsNumbers() bool { return v.Zoom >= numberZoom }

// Numbers writes a value on each tinted tile, once tiles are large enough to hold it. Paths pass under them.
func (v *View) Numbers(size grid.Size, tint Tint, value func(grid.Cell) float64) {
	v.numbers = numbers{size: size, tint: tint, value: value}
	v.EachVisible(size, numberZoom, func(p grid.Pos) { v.number(p, false) })
}

// numbersOver writes the numbers along a path again, each on a patch of its tile's colour.
func (v *View) numbersOver(path grid.Path) {
	if v.numbers.tint == nil || !v.ShowsNumbers() {
		return
	}
	visible := v.Visible(v.numbers.size)
	for _, p := range path.Tiles(v.numbers.size) {
		if image.Pt(p.X, p.Y).In(visible) {
			v.number(p, true)
		}
	}
}

func (v *View) number(p grid.Pos, onPatch bool) {
	cell := v.numbers.size.Cell(p)
	ground := v.numbers.tint(cell)
	if ground == 0 {
		return
	}
	ink := sprites.White
	if _, green, _, _ := ground.Channels(); green > 0xB0 {
		ink = sprites.Outline
	}
	x := v.numbers.value(cell)
	if math.Abs(x) >= 100 {
		x = math.Round(x)
	}
	text := spell.Amount(math.Round(x*10) / 10)
	font := sprites.Caption.Sized(min(15, v.Zoom/3.5))
	tile := v.Tile(p)
	box := tile.CutBottom(font.Leading())
	if onPatch {
		v.Round(box.Inset((box.W-v.Width(text, font))/2-3, 1.5), 4, ground|0xFF)
	}
	v.Text(text, box, font, sprites.Centre, ink)
}

// Distances draws the map under a field's heatmap: bright at the goal, and dark far from it.
func (v *View) Distances(tiles *grid.Grid, field *planners.Field) {
	scale := 1 / float64(max(field.Farthest(), 1))
	tint := func(c grid.Cell) sprites.Color {
		if d := field.Distance(c); d != grid.Unreachable {
			return Heat(1 - float64(d)*scale)
		}
		return 0
	}
	v.Terrain(tiles, tint)
	v.Numbers(tiles.Size, tint, func(c grid.Cell) float64 { return field.Distance(c).Float() })
}

// DistanceKey is the legend's entry for [View.Distances].
func DistanceKey(label string, field *planners.Field) Key {
	return Key{Label: label, Low: spell.Amount(field.Farthest().Float()), High: "0"}
}

// DistanceText spells a distance from an oracle.
func DistanceText(d grid.Cost) string {
	if d == grid.Unreachable {
		return "no path"
	}
	return spell.Amount(d.Float())
}
