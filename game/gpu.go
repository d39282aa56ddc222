package game

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"pathlab/sprites"
)

// gpuCanvas is the [sprites.Canvas] of the window. Fills, lines and sprites are all triangles on one
// sheet, so a frame takes a handful of draw calls, even with ten thousand agents.
type gpuCanvas struct {
	screen, target *ebiten.Image
	vertices       []ebiten.Vertex
	indices        []uint32

	sheet  *ebiten.Image
	places map[*image.RGBA]image.Point
	shelf  image.Rectangle // the free end of the row being filled
	layers map[*sprites.Layer]*gpuLayer
}

type gpuLayer struct {
	image    *ebiten.Image
	revision int
	used     bool
}

const (
	sheetSide = 2048
	solidSide = 4 // the white square in the sheet's corner
)

func newGPUCanvas() *gpuCanvas {
	c := &gpuCanvas{sheet: newUnmanaged(sheetSide, sheetSide), layers: map[*sprites.Layer]*gpuLayer{}}
	const quads = 1 << 14 // room for the largest swarm on the first frame that shows it
	c.vertices, c.indices = make([]ebiten.Vertex, 0, 4*quads), make([]uint32, 0, 6*quads)
	solid := image.Rect(0, 0, solidSide, solidSide)
	part(c.sheet, solid).Fill(sprites.White)
	c.emptySheet()
	return c
}

func newUnmanaged(w, h int) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rect(0, 0, w, h), &ebiten.NewImageOptions{Unmanaged: true})
}

func part(of *ebiten.Image, r image.Rectangle) *ebiten.Image {
	sub, _ := of.SubImage(r).(*ebiten.Image)
	return sub
}

func (c *gpuCanvas) emptySheet() {
	c.places, c.shelf = map[*image.RGBA]image.Point{}, image.Rect(solidSide, 0, sheetSide, solidSide)
}

func (c *gpuCanvas) begin(screen *ebiten.Image) { c.screen, c.target = screen, screen }

func (c *gpuCanvas) end() {
	c.flush()
	for key, layer := range c.layers {
		if !layer.used {
			layer.image.Deallocate()
			delete(c.layers, key)
		}
		layer.used = false
	}
}

func (c *gpuCanvas) flush() {
	if len(c.indices) > 0 && !c.target.Bounds().Empty() {
		c.target.DrawTriangles32(c.vertices, c.indices, c.sheet, nil)
	}
	c.vertices, c.indices = c.vertices[:0], c.indices[:0]
}

func (c *gpuCanvas) Clip(r image.Rectangle) {
	c.flush()
	c.target = part(c.screen, r)
}

func vertex(colour sprites.Color) ebiten.Vertex {
	r, g, b, a := colour.Channels()
	return ebiten.Vertex{
		SrcX: solidSide / 2, SrcY: solidSide / 2,
		ColorR: float32(r) / 0xFF, ColorG: float32(g) / 0xFF, ColorB: float32(b) / 0xFF, ColorA: float32(a) / 0xFF,
	}
}

// join makes a quad of the last four vertices.
func (c *gpuCanvas) join() {
	n := uint32(len(c.vertices))
	c.indices = append(c.indices, n-4, n-3, n-2, n-3, n-2, n-1)
}

func (c *gpuCanvas) quad(dst, src image.Rectangle, colour sprites.Color) {
	v := vertex(colour)
	c.vertices = append(c.vertices, v, v, v, v)
	q := (*[4]ebiten.Vertex)(c.vertices[len(c.vertices)-4:])
	left, top, right, bottom := float32(dst.Min.X), float32(dst.Min.Y), float32(dst.Max.X), float32(dst.Max.Y)
	u0, v0, u1, v1 := float32(src.Min.X), float32(src.Min.Y), float32(src.Max.X), float32(src.Max.Y)
	q[0].DstX, q[0].DstY, q[0].SrcX, q[0].SrcY = left, top, u0, v0
	q[1].DstX, q[1].DstY, q[1].SrcX, q[1].SrcY = right, top, u1, v0
	q[2].DstX, q[2].DstY, q[2].SrcX, q[2].SrcY = left, bottom, u0, v1
	q[3].DstX, q[3].DstY, q[3].SrcX, q[3].SrcY = right, bottom, u1, v1
	c.join()
}

func (c *gpuCanvas) Fill(r image.Rectangle, colour sprites.Color) {
	if !r.Empty() {
		c.quad(r, image.Rect(1, 1, solidSide-1, solidSide-1), colour)
	}
}

// Line fades its edges through the vertices' alpha, which costs far less than the engine's anti-aliasing.
func (c *gpuCanvas) Line(a, b sprites.Point, width float64, colour sprites.Color) {
	length := b.Sub(a).Length()
	if length == 0 {
		return
	}
	across, v := sprites.Pt(a.Y-b.Y, b.X-a.X).Mul(1/length), vertex(colour)
	outer, inner, alpha := width/2+0.5, max(0, width/2-0.5), v.ColorA*float32(min(width, 1))
	for i, offset := range [4]float64{-outer, -inner, inner, outer} {
		if v.ColorA = alpha; i == 0 || i == 3 {
			v.ColorA = 0
		}
		for _, end := range [2]sprites.Point{a, b} {
			v.DstX, v.DstY = float32(end.X+across.X*offset), float32(end.Y+across.Y*offset)
			c.vertices = append(c.vertices, v)
		}
		if i > 0 {
			c.join()
		}
	}
}

func (c *gpuCanvas) Stamp(sprite *image.RGBA, at image.Point, tint sprites.Color) {
	place, ok := c.places[sprite]
	if sprite.Rect.Empty() || tint&0xFF == 0 {
		return
	}
	if !ok {
		place = c.upload(sprite)
	}
	c.quad(sprite.Rect.Add(at), sprite.Rect.Add(place), tint)
}

// upload packs a sprite onto the sheet in rows, and starts afresh when the sheet is full.
func (c *gpuCanvas) upload(sprite *image.RGBA) image.Point {
	size := sprite.Rect.Size()
	if size.X > c.shelf.Dx() {
		c.shelf = image.Rect(0, c.shelf.Max.Y, sheetSide, c.shelf.Max.Y)
	}
	if c.shelf.Min.Y+size.Y > sheetSide {
		c.flush()
		c.emptySheet()
	}
	place := c.shelf.Min
	c.shelf.Min.X, c.shelf.Max.Y = place.X+size.X, max(c.shelf.Max.Y, place.Y+size.Y)
	part(c.sheet, sprite.Rect.Add(place)).WritePixels(sprite.Pix)
	c.places[sprite] = place
	return place
}

func (c *gpuCanvas) Stretch(layer *sprites.Layer, r sprites.Rect) {
	if layer.Rect.Empty() || c.target.Bounds().Empty() {
		return
	}
	c.flush()
	held := c.layers[layer]
	if held == nil || !layer.Rect.In(held.image.Bounds()) {
		if held != nil {
			held.image.Deallocate()
		}
		// With room to grow, since panning changes the size a little every frame.
		held = &gpuLayer{image: newUnmanaged(layer.Rect.Dx()|127+1, layer.Rect.Dy()|127+1), revision: -1}
		c.layers[layer] = held
	}
	pixels := part(held.image, layer.Rect)
	if held.used = true; held.revision != layer.Revision {
		held.revision = layer.Revision
		pixels.WritePixels(layer.Pix)
	}
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(r.W/float64(layer.Rect.Dx()), r.H/float64(layer.Rect.Dy()))
	options.GeoM.Translate(r.X, r.Y)
	c.target.DrawImage(pixels, &options)
}
