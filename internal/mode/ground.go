package mode

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"pathlab/sim/grid"
	"pathlab/sprites"
)

// Tint gives the colour laid over a tile, or 0 for none.
type Tint func(grid.Cell) sprites.Color

// detailZoom is the size of tile from which the ground gets curves and texture.
const detailZoom = 11

// groundLayer is the visible terrain, at one pixel for each block of stride×stride tiles.
type groundLayer struct {
	sprites.Layer
	revision *Revision
	tiles    image.Rectangle
	stride   int
	kinds    []uint8
}

// Map draws the terrain with its specials, under a tint that may be nil.
func (v *View) Map(w *World, tint Tint) {
	g := w.Grid
	whole := v.Box(image.Rect(0, 0, g.W, g.H))
	v.Round(whole.Inset(-3, -3).Intersect(v.Clip().Inset(-8, -8)), 5, sprites.Border)
	if v.Visible(g.Size).Empty() {
		return
	}
	v.Within(whole, func() {
		// Far out, a pixel stands for a block of tiles, so that no thin wall falls between pixels.
		tiles, stride := v.blocks(g.Size, 1/v.Scale)
		if l := &v.ground; l.revision != w.Revision || l.tiles != tiles || l.stride != stride {
			l.revision, l.tiles, l.stride = w.Revision, tiles, stride
			l.paint(g)
		}
		v.Stretch(&v.ground.Layer, v.Box(tiles))
		if !w.Atlas.Pixels {
			v.EachVisible(g.Size, detailZoom, func(p grid.Pos) { v.texture(g, p) })
		}
		if tint != nil {
			v.Overlay(g.Size, tint)
		}
		if !w.Atlas.Pixels {
			v.EachVisible(g.Size, detailZoom, func(p grid.Pos) { v.detail(g, p, tint) })
		}
	})
	v.portals(g)
}

// blocks covers the visible tiles with whole blocks that are at least that large on screen.
func (v *View) blocks(size grid.Size, least float64) (tiles image.Rectangle, stride int) {
	stride, tiles = int(math.Ceil(least/v.Zoom-1e-9)), v.Visible(size)
	return image.Rectangle{Min: tiles.Min.Div(stride).Mul(stride), Max: tiles.Max.Add(image.Pt(stride-1, stride-1)).Div(stride).Mul(stride)}, stride
}

func (l *groundLayer) paint(g *grid.Grid) {
	var pixels [256]uint32 // by the set of kinds in a block
	for kinds := 1; kinds < 1<<grid.TileKinds; kinds++ {
		var colour sprites.Color
		for t := range grid.Tile(grid.TileKinds) {
			if kinds>>t&1 != 0 && colour == 0 {
				colour = sprites.Ground(t)
			} else if kinds>>t&1 != 0 {
				colour = colour.Mix(sprites.Ground(t), 0.7)
			}
		}
		pixels[kinds] = colour.Pixel()
	}
	w, h := l.tiles.Dx()/l.stride, l.tiles.Dy()/l.stride
	l.Renew(w, h)
	for y := range h {
		l.kinds = append(l.kinds[:0], make([]uint8, w)...)
		top := l.tiles.Min.Y + y*l.stride
		for line := top; line < min(top+l.stride, g.H); line++ {
			row := g.Row(line)[l.tiles.Min.X:min(l.tiles.Max.X, g.W)]
			for first := range l.stride {
				for x, i := 0, first; i < len(row); x, i = x+1, i+l.stride {
					l.kinds[x] |= 1 << (row[i] & 7)
				}
			}
		}
		out := l.Pix[y*l.Stride:]
		for x, kinds := range l.kinds {
			binary.LittleEndian.PutUint32(out[4*x:], pixels[kinds])
		}
	}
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
		out, first := v.overlay.Pix[y*v.overlay.Stride:], size.Cell(grid.Pos{X: tiles.Min.X, Y: tiles.Min.Y + y*stride})
		for x := range w {
			binary.LittleEndian.PutUint32(out[4*x:], tint(first+grid.Cell(x*stride)).Pixel())
		}
	}
	v.Stretch(&v.overlay, v.Box(tiles))
}

var textures = [grid.TileKinds]struct {
	art    sprites.Art
	colour sprites.Color
	oneIn  uint32
}{
	grid.Grass: {sprites.Tuft, 0x2F6B3A70, 4}, grid.Water: {sprites.Ripple, 0xFFFFFF88, 3},
	grid.Trap: {sprites.Spikes, 0x8A3E12B0, 1}, grid.Obstacle: {sprites.Crag, 0xFFFFFF2A, 4},
}

// texture scatters a few marks over the ground, the same ones on every frame.
func (v *View) texture(g *grid.Grid, p grid.Pos) {
	t := g.At(p)
	scatter := (uint32(p.X)*0x9E3779B1 ^ uint32(p.Y)*0x85EBCA6B) * 0xC2B2AE35 >> 20
	if texture := textures[t]; texture.oneIn != 0 && scatter%texture.oneIn == 0 {
		if t != grid.Obstacle || !slices.ContainsFunc([]grid.Pos{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}, func(d grid.Pos) bool { return g.At(p.Add(d)) != t }) {
			v.Sprite(texture.art, v.Centre(p), v.Zoom*0.9, texture.colour)
		}
	}
}

// detail gives a wall its face, and rounds a tile's outer corners.
func (v *View) detail(g *grid.Grid, p grid.Pos, tint Tint) {
	t, box := g.At(p), v.Tile(p)
	at := func(dx, dy int) grid.Tile {
		if q := p.Add(grid.Pos{X: dx, Y: dy}); g.Contains(q) {
			return g.At(q)
		}
		return t
	}
	if t == grid.Obstacle && at(0, 1) != t {
		face := box
		v.Fill(face.CutBottom(v.Zoom*0.24), sprites.Outline.Fade(0.5))
	}
	if t != grid.Obstacle && v.Zoom >= 22 {
		v.Fill(sprites.Rect{X: box.X, Y: box.Y, W: box.W, H: 1 / v.Scale}, 0x00000012)
		v.Fill(sprites.Rect{X: box.X, Y: box.Y, W: 1 / v.Scale, H: box.H}, 0x00000012)
	}
	for corner, d := range [4]grid.Pos{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		beside, above := at(d.X, 0), at(0, d.Y)
		if beside == t || above == t || at(d.X, d.Y) == t || beside == grid.Obstacle || above == grid.Obstacle {
			continue
		}
		tinted, radius := p, v.Zoom*0.45
		if t == grid.Obstacle {
			tinted, radius = p.Add(grid.Pos{X: d.X}), v.Zoom*0.3
		} else if beside != above {
			continue
		}
		v.Fillet(box, corner, radius, sprites.Ground(beside))
		if tint != nil {
			v.Fillet(box, corner, radius, tint(g.Cell(tinted)))
		}
	}
}

func (v *View) portals(g *grid.Grid) {
	const mostLinks = 60
	size, drawn := max(v.Zoom*0.95, 10), 0
	for at, portal := range g.Portals() {
		from, to := v.Centre(at), v.Centre(portal.Landing(at))
		art, colour, angle, tint := sprites.Vortex, sprites.Teleport, 0.0, sprites.White
		if _, isJump := portal.(grid.Jump); isJump {
			art, colour, angle = sprites.Springboard, sprites.Jump, to.Sub(from).Angle()
		}
		hovered := v.Hover != nil && *v.Hover == at
		if g.Landing(at) == at {
			tint = tint.Fade(0.35) // it acts as floor
		} else if drawn++; drawn <= mostLinks || hovered {
			v.Dashes(from, to, 1.5, colour.Fade(map[bool]float64{false: 0.45, true: 1}[hovered]))
			v.Sprite(sprites.Landing, to, size, colour)
		}
		v.Turned(art, from, size, angle, tint)
	}
}

// TerrainLegend lists the kinds of ground on a map.
func TerrainLegend(g *grid.Graph) []Key {
	var keys []Key
	for _, t := range []grid.Tile{grid.Grass, grid.Floor, grid.Water, grid.Trap} {
		if g.Has(t) {
			keys = append(keys, Key{Art: sprites.Square, Color: sprites.Ground(t), Label: t.String() + " " + Amount(t.EntryCost(grid.East).Float())})
		}
	}
	if g.Has(grid.Obstacle) {
		keys = append(keys, Key{Art: sprites.Square, Color: sprites.Ground(grid.Obstacle), Label: "obstacle"})
	}
	if g.Has(grid.Special) {
		keys = append(keys, Key{Art: sprites.Vortex, Color: sprites.White, Label: "teleport"}, Key{Art: sprites.Springboard, Color: sprites.White, Label: "jump"})
	}
	return keys
}
