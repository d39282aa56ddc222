package view

import (
	"encoding/binary"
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

// Numbers writes a value on each tinted tile, once tiles are large enough to hold it.
func (v *View) Numbers(size grid.Size, tint Tint, value func(grid.Cell) float64) {
	const leastZoom = 32
	font := sprites.Caption.Sized(min(15, v.Zoom/3.5))
	v.EachVisible(size, leastZoom, func(p grid.Pos) {
		ground := tint(size.Cell(p))
		if ground == 0 {
			return
		}
		ink := sprites.White
		if _, green, _, _ := ground.Channels(); green > 0xB0 {
			ink = sprites.Outline
		}
		x := value(size.Cell(p))
		if math.Abs(x) >= 100 {
			x = math.Round(x)
		}
		box := v.Tile(p)
		v.Text(spell.Amount(math.Round(x*10)/10), box.CutBottom(font.Leading()), font, sprites.Centre, ink)
	})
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
