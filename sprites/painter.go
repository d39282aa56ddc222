package sprites

import (
	"image"
	"math"
)

// Painter draws shapes, art and text on a canvas, in units that a display's scale multiplies.
// Art and glyphs are rendered once at their exact size in pixels, and stamped from then on.
// Even measuring text fills those caches, so a painter is not safe for concurrent use.
type Painter struct {
	Canvas Canvas
	Scale  float64

	clip    Rect
	sprites spriteCache
	faces   map[faceKey]*face
}

// NewPainter returns a painter that can measure text, and draws nothing until [Painter.Begin].
func NewPainter() *Painter {
	return &Painter{
		Canvas:  Blank{},
		Scale:   1,
		sprites: spriteCache{all: map[spriteKey]*image.RGBA{}},
		faces:   map[faceKey]*face{},
	}
}

// Begin starts a picture of the given bounds.
func (p *Painter) Begin(canvas Canvas, bounds Rect, scale float64) {
	p.Canvas = canvas
	p.Scale = scale
	p.setClip(bounds)
}

func (p *Painter) setClip(r Rect) {
	p.clip = r
	p.Canvas.Clip(p.device(r).Pixels())
}

// device converts to the canvas's pixels.
func (p *Painter) device(r Rect) Rect {
	return Rect{X: r.X * p.Scale, Y: r.Y * p.Scale, W: r.W * p.Scale, H: r.H * p.Scale}
}

// Clip returns the part of the canvas that can be drawn on now.
func (p *Painter) Clip() Rect { return p.clip }

// Within confines what draw does to r.
func (p *Painter) Within(r Rect, draw func()) {
	outer := p.clip
	p.setClip(r.Intersect(outer))
	draw()
	p.setClip(outer)
}

// Fill draws a rectangle.
func (p *Painter) Fill(r Rect, c Color) { p.Canvas.Fill(p.device(r).Pixels(), c) }

// Stretch draws a layer over r.
func (p *Painter) Stretch(layer *Layer, r Rect) { p.Canvas.Stretch(layer, p.device(r)) }

// Round draws a rectangle with rounded corners.
func (p *Painter) Round(r Rect, radius float64, c Color) {
	box := p.device(r).Pixels()
	if box.Empty() || c&alphaMask == 0 {
		return
	}
	size := max(0, min(round(radius*p.Scale), box.Dx()/2, box.Dy()/2))
	inner := box.Inset(size)
	middle := image.Rect(inner.Min.X, box.Min.Y, inner.Max.X, box.Max.Y)
	left := image.Rect(box.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y)
	right := image.Rect(inner.Max.X, inner.Min.Y, box.Max.X, inner.Max.Y)
	p.Canvas.Fill(middle, c)
	p.Canvas.Fill(left, c)
	p.Canvas.Fill(right, c)
	for corner := range 4 {
		p.stampCorner(quarter, box, corner, size, c)
	}
}

// Card draws a rounded rectangle with a hairline border.
func (p *Painter) Card(r Rect, radius float64, fill, border Color) {
	p.Round(r, radius, border)
	p.Round(r.Inset(1, 1), radius-1, fill)
}

// Fillet rounds off one corner of r by painting the part outside the curve.
// Corners count clockwise, from 0 at the top left.
func (p *Painter) Fillet(r Rect, corner int, radius float64, c Color) {
	p.stampCorner(fillet, p.device(r).Pixels(), corner, round(radius*p.Scale), c)
}

// stampCorner turns art that is drawn for the top left corner, and puts it in any corner of a box.
func (p *Painter) stampCorner(art Art, box image.Rectangle, corner, size int, c Color) {
	const topRight, bottomRight, bottomLeft = 1, 2, 3
	at := box.Min
	if corner == topRight || corner == bottomRight {
		at.X = box.Max.X - size
	}
	if corner == bottomRight || corner == bottomLeft {
		at.Y = box.Max.Y - size
	}
	p.stamp(spriteKey{art: art, size: size, turn: corner * turns / 4}, at, c)
}

// Line draws a line with flat ends.
func (p *Painter) Line(a, b Point, width float64, c Color) {
	visible := p.clip.Inset(-width, -width)
	overlapsInX := max(a.X, b.X) >= visible.X && min(a.X, b.X) <= visible.X+visible.W
	overlapsInY := max(a.Y, b.Y) >= visible.Y && min(a.Y, b.Y) <= visible.Y+visible.H
	if overlapsInX && overlapsInY {
		p.Canvas.Line(a.Mul(p.Scale), b.Mul(p.Scale), width*p.Scale, c)
	}
}

// Outline draws the edge of a rectangle, inside it.
func (p *Painter) Outline(r Rect, width float64, c Color) {
	for _, edge := range []Rect{r.CutTop(width), r.CutBottom(width), r.CutLeft(width), r.CutRight(width)} {
		p.Fill(edge, c)
	}
}

// Polygon draws a closed line through the corners.
func (p *Painter) Polygon(corners []Point, width float64, c Color) {
	for i, from := range corners {
		p.Line(from, corners[(i+1)%len(corners)], width, c)
	}
}

// Dashes draws a dashed line.
func (p *Painter) Dashes(a, b Point, width float64, c Color) {
	const mostDashes = 200
	period := 5 * width
	count := math.Ceil(min(b.Sub(a).Length()/period, mostDashes))
	for i := 0.0; i < count; i++ {
		from := a.Toward(b, (i+0.2)/count)
		to := a.Toward(b, (i+0.8)/count)
		p.Line(from, to, width, c)
	}
}

// Sprite draws art in a square of the given size. Art is mostly white, and takes the tint's colour.
func (p *Painter) Sprite(art Art, centre Point, size float64, tint Color) {
	p.Turned(art, centre, size, 0, tint)
}

// Turned is [Painter.Sprite] with the art turned clockwise by an angle in radians.
func (p *Painter) Turned(art Art, centre Point, size, angle float64, tint Color) {
	const turnsPerRadian = turns / (2 * math.Pi)
	if !p.clip.Inset(-size, -size).Contains(centre) {
		return
	}
	pixels := min(round(size*p.Scale), maxSize)
	half := float64(pixels) / 2
	at := image.Pt(round(centre.X*p.Scale-half), round(centre.Y*p.Scale-half))
	turn := round(angle*turnsPerRadian) & (turns - 1) // modulo turns, for a negative angle too
	p.stamp(spriteKey{art: art, size: pixels, turn: turn}, at, tint)
}

func (p *Painter) stamp(key spriteKey, at image.Point, tint Color) {
	if key.size < 1 || key.art < 0 || key.art >= artCount {
		return
	}
	p.Canvas.Stamp(p.sprites.get(key), at, tint)
}
