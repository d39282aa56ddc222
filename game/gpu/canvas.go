// Package gpu is the [sprites.Canvas] of the window.
package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"pathlab/sprites"
)

// Canvas draws fills, lines and sprites all as triangles on one sheet, so a frame takes a handful of draw calls,
// even with ten thousand agents.
type Canvas struct {
	screen, target *ebiten.Image
	vertices       []ebiten.Vertex
	indices        []uint32
	sheet          *sheet
	layers         map[*sprites.Layer]*uploadedLayer
}

// NewCanvas returns a canvas with room for the largest swarm on the first frame that shows it.
func NewCanvas() *Canvas {
	const quads = 1 << 14
	return &Canvas{
		vertices: make([]ebiten.Vertex, 0, 4*quads),
		indices:  make([]uint32, 0, 6*quads),
		sheet:    newSheet(),
		layers:   map[*sprites.Layer]*uploadedLayer{},
	}
}

// Begin starts a frame.
func (c *Canvas) Begin(screen *ebiten.Image) {
	c.screen = screen
	c.target = screen
}

// End finishes a frame, and frees the layers that it did not show.
func (c *Canvas) End() {
	c.flush()
	for key, layer := range c.layers {
		if !layer.used {
			layer.image.Deallocate()
			delete(c.layers, key)
		}
		layer.used = false
	}
}

func (c *Canvas) flush() {
	if len(c.indices) > 0 && !c.target.Bounds().Empty() {
		c.target.DrawTriangles32(c.vertices, c.indices, c.sheet.image, nil)
	}
	c.vertices = c.vertices[:0]
	c.indices = c.indices[:0]
}

// Clip implements [sprites.Canvas].
func (c *Canvas) Clip(r image.Rectangle) {
	c.flush()
	c.target = part(c.screen, r)
}

// vertex returns a vertex of that colour, on the sheet's white square.
func vertex(colour sprites.Color) ebiten.Vertex {
	r, g, b, a := colour.Channels()
	return ebiten.Vertex{
		SrcX: solidSide / 2, SrcY: solidSide / 2,
		ColorR: float32(r) / 0xFF, ColorG: float32(g) / 0xFF, ColorB: float32(b) / 0xFF, ColorA: float32(a) / 0xFF,
	}
}

// join makes a quad of the last four vertices.
func (c *Canvas) join() {
	n := uint32(len(c.vertices))
	c.indices = append(c.indices, n-4, n-3, n-2, n-3, n-2, n-1)
}

func (c *Canvas) quad(dst, src image.Rectangle, colour sprites.Color) {
	v := vertex(colour)
	c.vertices = append(c.vertices, v, v, v, v)
	corners := (*[4]ebiten.Vertex)(c.vertices[len(c.vertices)-4:])
	place(&corners[0], dst.Min.X, dst.Min.Y, src.Min.X, src.Min.Y)
	place(&corners[1], dst.Max.X, dst.Min.Y, src.Max.X, src.Min.Y)
	place(&corners[2], dst.Min.X, dst.Max.Y, src.Min.X, src.Max.Y)
	place(&corners[3], dst.Max.X, dst.Max.Y, src.Max.X, src.Max.Y)
	c.join()
}

func place(v *ebiten.Vertex, dstX, dstY, srcX, srcY int) {
	v.DstX, v.DstY = float32(dstX), float32(dstY)
	v.SrcX, v.SrcY = float32(srcX), float32(srcY)
}

// Fill implements [sprites.Canvas].
func (c *Canvas) Fill(r image.Rectangle, colour sprites.Color) {
	if !r.Empty() {
		c.quad(r, image.Rect(1, 1, solidSide-1, solidSide-1), colour)
	}
}

// Line implements [sprites.Canvas]. It is three strips, of which the outer two fade to nothing.
// That costs far less than the engine's anti-aliasing.
func (c *Canvas) Line(a, b sprites.Point, width float64, colour sprites.Color) {
	length := b.Sub(a).Length()
	if length == 0 {
		return
	}
	across := sprites.Pt(a.Y-b.Y, b.X-a.X).Mul(1 / length)
	inner, outer := max(0, width/2-0.5), width/2+0.5
	v := vertex(colour)
	alpha := v.ColorA * float32(min(width, 1))
	alphas := [4]float32{0, alpha, alpha, 0}
	for i, offset := range [4]float64{-outer, -inner, inner, outer} {
		v.ColorA = alphas[i]
		for _, end := range [2]sprites.Point{a, b} {
			v.DstX, v.DstY = float32(end.X+across.X*offset), float32(end.Y+across.Y*offset)
			c.vertices = append(c.vertices, v)
		}
		if i > 0 {
			c.join()
		}
	}
}

// Stamp implements [sprites.Canvas].
func (c *Canvas) Stamp(sprite *image.RGBA, at image.Point, tint sprites.Color) {
	if invisible := tint&0xFF == 0; invisible || sprite.Rect.Empty() {
		return
	}
	onSheet, uploaded := c.sheet.places[sprite]
	if !uploaded {
		onSheet = c.sheet.upload(sprite, c.flush)
	}
	c.quad(sprite.Rect.Add(at), sprite.Rect.Add(onSheet), tint)
}

type uploadedLayer struct {
	image    *ebiten.Image
	revision int
	used     bool // in this frame
}

// Stretch implements [sprites.Canvas].
func (c *Canvas) Stretch(layer *sprites.Layer, r sprites.Rect) {
	if layer.Rect.Empty() || c.target.Bounds().Empty() {
		return
	}
	c.flush()
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(r.W/float64(layer.Rect.Dx()), r.H/float64(layer.Rect.Dy()))
	options.GeoM.Translate(r.X, r.Y)
	c.target.DrawImage(c.uploadLayer(layer), &options)
}

func (c *Canvas) uploadLayer(layer *sprites.Layer) *ebiten.Image {
	held := c.layers[layer]
	if held != nil && !layer.Rect.In(held.image.Bounds()) {
		held.image.Deallocate()
		held = nil
	}
	if held == nil {
		// With room to grow, since panning changes the size a little every frame.
		roomy := func(side int) int { return (side/128 + 1) * 128 }
		held = &uploadedLayer{image: newUnmanaged(roomy(layer.Rect.Dx()), roomy(layer.Rect.Dy())), revision: -1}
		c.layers[layer] = held
	}
	held.used = true
	pixels := part(held.image, layer.Rect)
	if held.revision != layer.Revision {
		held.revision = layer.Revision
		pixels.WritePixels(layer.Pix)
	}
	return pixels
}
