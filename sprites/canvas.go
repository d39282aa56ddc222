// Package sprites is Pathlab's look: the palette, the art and the type, a small [Canvas] that any
// back end can implement, and the CPU's implementation of it.
package sprites

import (
	"image"
)

// Canvas is a surface to draw on, in device pixels. A [Painter] builds everything from these calls,
// so the window, a GIF and a PNG all look the same.
type Canvas interface {
	// Clip confines what follows to r.
	Clip(r image.Rectangle)
	// Fill blends a rectangle of one colour.
	Fill(r image.Rectangle, c Color)
	// Line blends a smooth line with flat ends.
	Line(a, b Point, width float64, c Color)
	// Stamp blends a sprite at its own size, multiplied by tint. A sprite never changes.
	Stamp(sprite *image.RGBA, at image.Point, tint Color)
	// Stretch blends a layer over r, magnified without smoothing.
	Stretch(layer *Layer, r Rect)
}

// Layer is a picture that changes, such as a map's tiles at one pixel each.
type Layer struct {
	image.RGBA
	// Revision grows with each change, which tells a back end when to upload the pixels.
	Revision int
}

// Renew fits the layer to a size, before all its pixels are written again.
func (l *Layer) Renew(w, h int) {
	w, h = max(w, 0), max(h, 0)
	bytes := 4 * w * h
	if cap(l.Pix) < bytes {
		l.Pix = make([]byte, bytes)
	}
	l.Pix = l.Pix[:bytes]
	l.Stride = 4 * w
	l.Rect = image.Rect(0, 0, w, h)
	l.Revision++
}

// Blank is a [Canvas] that draws nothing, for a pass that only lays out and handles input.
type Blank struct{}

// Clip implements [Canvas].
func (Blank) Clip(image.Rectangle) {}

// Fill implements [Canvas].
func (Blank) Fill(image.Rectangle, Color) {}

// Line implements [Canvas].
func (Blank) Line(Point, Point, float64, Color) {}

// Stamp implements [Canvas].
func (Blank) Stamp(*image.RGBA, image.Point, Color) {}

// Stretch implements [Canvas].
func (Blank) Stretch(*Layer, Rect) {}
