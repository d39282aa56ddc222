// Package sprites is Pathlab's look: the palette, the art and the type, a small [Canvas] that any
// back end can implement, and the CPU's implementation of it.
package sprites

import (
	"image"
	"math"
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
	if cap(l.Pix) < 4*w*h {
		l.Pix = make([]byte, 4*w*h)
	}
	l.Pix, l.Stride, l.Rect = l.Pix[:4*w*h], 4*w, image.Rect(0, 0, w, h)
	l.Revision++
}

// Point is a position or an offset.
type Point struct{ X, Y float64 }

// Pt is shorthand for a Point.
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p−q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Toward returns the point that share of the way from p to q.
func (p Point) Toward(q Point, share float64) Point { return p.Add(q.Sub(p).Mul(share)) }

// Length is the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Angle is the direction from the origin, clockwise from east.
func (p Point) Angle() float64 { return math.Atan2(p.Y, p.X) }

// Rect is a rectangle.
type Rect struct{ X, Y, W, H float64 }

// Min is the top left corner.
func (r Rect) Min() Point { return Point{r.X, r.Y} }

// Max is the bottom right corner.
func (r Rect) Max() Point { return Point{r.X + r.W, r.Y + r.H} }

// Centre is the middle.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Contains reports whether p is inside.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.Y >= r.Y && p.X < r.X+r.W && p.Y < r.Y+r.H
}

// Inset shrinks the rectangle by dx at each side and by dy at the top and the bottom.
func (r Rect) Inset(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.W - 2*dx, r.H - 2*dy} }

// Intersect returns the part that lies in both.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(0, min(r.Max().X, s.Max().X)-x), max(0, min(r.Max().Y, s.Max().Y)-y)}
}

// CutTop takes a strip off the top and returns it. Layouts are built by cutting.
func (r *Rect) CutTop(h float64) Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom takes a strip off the bottom and returns it.
func (r *Rect) CutBottom(h float64) Rect {
	r.H -= h
	return Rect{r.X, r.Y + r.H, r.W, h}
}

// CutLeft takes a strip off the left and returns it.
func (r *Rect) CutLeft(w float64) Rect {
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight takes a strip off the right and returns it.
func (r *Rect) CutRight(w float64) Rect {
	r.W -= w
	return Rect{r.X + r.W, r.Y, w, r.H}
}

// Column returns the i-th of n equal columns with a gap between them.
func (r Rect) Column(i, n int, gap float64) Rect {
	w := (r.W + gap) / float64(n)
	return Rect{r.X + float64(i)*w, r.Y, w - gap, r.H}
}

// Pixels rounds the edges, so that rectangles that touch leave no gap.
func (r Rect) Pixels() image.Rectangle {
	return image.Rectangle{image.Pt(round(r.X), round(r.Y)), image.Pt(round(r.X+r.W), round(r.Y+r.H))}
}

func round(x float64) int { return int(math.Floor(x + 0.5)) }
