package view

import (
	"encoding/binary"
	"image"

	"pathlab/internal/view/spell"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// detailZoom is the size of tile from which the ground gets curves and texture.
const detailZoom = 11

// groundLayer is the visible terrain, at one pixel for each block of stride×stride tiles.
// A map that is on show is never changed, so its address says whether the layer is still good.
type groundLayer struct {
	sprites.Layer
	of     *grid.Grid
	tiles  image.Rectangle
	stride int
	kinds  []uint8
}

// Terrain draws a map of tiles with its specials, under a tint that may be nil.
func (v *View) Terrain(g *grid.Grid, tint Tint) {
	v.Floorplan(g)
	if v.Visible(g.Size).Empty() {
		return
	}
	v.Within(v.Box(image.Rect(0, 0, g.W, g.H)), func() {
		v.EachVisible(g.Size, detailZoom, func(p grid.Pos) { v.texture(g, p) })
		if tint != nil {
			v.Overlay(g.Size, tint)
		}
		v.EachVisible(g.Size, detailZoom, func(p grid.Pos) {
			v.edges(g, p)
			v.roundCorners(g, p, tint)
		})
	})
	v.portals(g)
}

// Floorplan draws a map in flat colours, as suits one whose tiles are pixels.
func (v *View) Floorplan(g *grid.Grid) {
	v.numbers = numbers{}
	whole := v.Box(image.Rect(0, 0, g.W, g.H))
	v.Round(whole.Inset(-3, -3).Intersect(v.Clip().Inset(-8, -8)), 5, sprites.Border)
	if v.Visible(g.Size).Empty() {
		return
	}
	v.Within(whole, func() {
		// Far out, a pixel stands for a block of tiles, so that no thin wall falls between pixels.
		tiles, stride := v.blocks(g.Size, 1/v.Scale)
		v.ground.show(g, tiles, stride)
		v.Stretch(&v.ground.Layer, v.Box(tiles))
	})
}

// blendedColours holds a block's pixel for each set of kinds of tile in it, one bit a kind.
var blendedColours = func() (pixels [256]uint32) {
	for kinds := 1; kinds < 1<<grid.TileKinds; kinds++ {
		var colour sprites.Color
		for t := range grid.Tile(grid.TileKinds) {
			switch {
			case kinds>>t&1 == 0:
			case colour == 0:
				colour = sprites.Ground(t)
			default:
				colour = colour.Mix(sprites.Ground(t), 0.7)
			}
		}
		pixels[kinds] = colour.Pixel()
	}
	return pixels
}()

func (l *groundLayer) show(g *grid.Grid, tiles image.Rectangle, stride int) {
	if l.of == g && l.tiles == tiles && l.stride == stride {
		return
	}
	l.of = g
	l.tiles = tiles
	l.stride = stride
	w, h := tiles.Dx()/stride, tiles.Dy()/stride
	l.Renew(w, h)
	for y := range h {
		l.kinds = append(l.kinds[:0], make([]uint8, w)...)
		top := tiles.Min.Y + y*stride
		for line := top; line < min(top+stride, g.H); line++ {
			l.gatherKinds(g.Row(line)[tiles.Min.X:min(tiles.Max.X, g.W)])
		}
		pixels := l.Pix[y*l.Stride:]
		for x, kinds := range l.kinds {
			binary.LittleEndian.PutUint32(pixels[4*x:], blendedColours[kinds])
		}
	}
}

// gatherKinds adds tile i of the row to block i/stride. It takes every block's first tile, then every block's
// second, and so on, which needs no division.
func (l *groundLayer) gatherKinds(row []grid.Tile) {
	for first := range l.stride {
		block := 0
		for i := first; i < len(row); i += l.stride {
			l.kinds[block] |= 1 << (row[i] & 7)
			block++
		}
	}
}

// TerrainLegend lists the kinds of ground on a map.
func TerrainLegend(g *grid.Graph) []Key {
	var keys []Key
	for _, t := range []grid.Tile{grid.Grass, grid.Floor, grid.Water, grid.Trap} {
		if g.Has(t) {
			label := t.String() + " " + spell.Amount(t.EntryCost(grid.East).Float())
			keys = append(keys, Key{Art: sprites.Square, Color: sprites.Ground(t), Label: label})
		}
	}
	if g.Has(grid.Obstacle) {
		keys = append(keys, Key{Art: sprites.Square, Color: sprites.Ground(grid.Obstacle), Label: "obstacle"})
	}
	return append(keys, SpecialsLegend(g)...)
}

// SpecialsLegend names the teleports and jumps, if the map has any.
func SpecialsLegend(g *grid.Graph) []Key {
	if !g.Has(grid.Special) {
		return nil
	}
	return []Key{
		{Art: sprites.Vortex, Color: sprites.White, Label: "teleport"},
		{Art: sprites.Springboard, Color: sprites.White, Label: "jump"},
	}
}
