package sprites

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math"

	"git.sr.ht/~sbinet/gg"
)

// Painter draws shapes, art and text on a canvas, in units that a display's scale multiplies.
// Art and glyphs are rendered once at their exact size in pixels, and stamped from then on.
type Painter struct {
	Canvas Canvas
	Scale  float64

	clip    Rect
	sprites map[spriteKey]*image.RGBA
	bytes   int // in sprites
	recent  [artCount]recentSprite
	faces   map[faceKey]*face
}

type spriteKey struct {
	art        Art
	size, turn int
}

type recentSprite struct {
	key    spriteKey
	sprite *image.RGBA
}

const (
	turns   = 64 // directions in which art can face
	maxSize = 512
	// Zooming and resizing ask for ever new sizes, so what is kept of them has a limit.
	maxSpriteBytes = 32 << 20
	maxFaces       = 64
)

// NewPainter returns a painter that has no canvas yet.
func NewPainter() *Painter {
	return &Painter{sprites: map[spriteKey]*image.RGBA{}, faces: map[faceKey]*face{}}
}

// Begin starts a picture of the given bounds.
func (p *Painter) Begin(canvas Canvas, bounds Rect, scale float64) {
	p.Canvas, p.Scale, p.clip = canvas, scale, bounds
	canvas.Clip(p.device(bounds).Pixels())
}

func (p *Painter) device(r Rect) Rect {
	return Rect{r.X * p.Scale, r.Y * p.Scale, r.W * p.Scale, r.H * p.Scale}
}

// Clip returns the part of the canvas that can be drawn on now.
func (p *Painter) Clip() Rect { return p.clip }

// Within confines what draw does to r.
func (p *Painter) Within(r Rect, draw func()) {
	outer := p.clip
	p.Begin(p.Canvas, r.Intersect(outer), p.Scale)
	draw()
	p.Begin(p.Canvas, outer, p.Scale)
}

// Fill draws a rectangle.
func (p *Painter) Fill(r Rect, c Color) { p.Canvas.Fill(p.device(r).Pixels(), c) }

// Stretch draws a layer over r.
func (p *Painter) Stretch(layer *Layer, r Rect) { p.Canvas.Stretch(layer, p.device(r)) }

// Round draws a rectangle with rounded corners.
func (p *Painter) Round(r Rect, radius float64, c Color) {
	box := p.device(r).Pixels()
	if box.Empty() || c&0xFF == 0 {
		return
	}
	n := min(round(radius*p.Scale), box.Dx()/2, box.Dy()/2)
	inner := box.Inset(n)
	p.Canvas.Fill(image.Rect(inner.Min.X, box.Min.Y, inner.Max.X, box.Max.Y), c)
	p.Canvas.Fill(image.Rect(box.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), c)
	p.Canvas.Fill(image.Rect(inner.Max.X, inner.Min.Y, box.Max.X, inner.Max.Y), c)
	for corner, at := range [4]image.Point{box.Min, {inner.Max.X, box.Min.Y}, inner.Max, {box.Min.X, inner.Max.Y}} {
		p.stamp(spriteKey{quarter, n, corner * turns / 4}, at, c)
	}
}

// Card draws a rounded rectangle with a hairline border.
func (p *Painter) Card(r Rect, radius float64, fill, border Color) {
	p.Round(r, radius, border)
	p.Round(r.Inset(1, 1), radius-1, fill)
}

// Fillet rounds off one corner of r by painting the part outside the curve. Corners count clockwise from the top left.
func (p *Painter) Fillet(r Rect, corner int, radius float64, c Color) {
	box, n := p.device(r).Pixels(), round(radius*p.Scale)
	at := box.Min
	if corner == 1 || corner == 2 {
		at.X = box.Max.X - n
	}
	if corner >= 2 {
		at.Y = box.Max.Y - n
	}
	p.stamp(spriteKey{fillet, n, corner * turns / 4}, at, c)
}

// Line draws a line with flat ends.
func (p *Painter) Line(a, b Point, width float64, c Color) {
	if r := p.clip.Inset(-width, -width); max(a.X, b.X) >= r.X && min(a.X, b.X) <= r.X+r.W && max(a.Y, b.Y) >= r.Y && min(a.Y, b.Y) <= r.Y+r.H {
		p.Canvas.Line(a.Mul(p.Scale), b.Mul(p.Scale), width*p.Scale, c)
	}
}

// Dashes draws a dashed line.
func (p *Painter) Dashes(a, b Point, width float64, c Color) {
	count := math.Ceil(min(b.Sub(a).Length()/(5*width), 200))
	for i := 0.0; i < count; i++ {
		p.Line(a.Toward(b, (i+0.2)/count), a.Toward(b, (i+0.8)/count), width, c)
	}
}

// Sprite draws art in a square of the given size. Art is mostly white, and takes the tint's colour.
func (p *Painter) Sprite(art Art, centre Point, size float64, tint Color) {
	p.Turned(art, centre, size, 0, tint)
}

// Turned is [Painter.Sprite] with the art turned clockwise by an angle in radians.
func (p *Painter) Turned(art Art, centre Point, size, angle float64, tint Color) {
	if !p.clip.Inset(-size, -size).Contains(centre) {
		return
	}
	n := min(round(size*p.Scale), maxSize)
	at := image.Pt(round(centre.X*p.Scale-float64(n)/2), round(centre.Y*p.Scale-float64(n)/2))
	p.stamp(spriteKey{art, n, round(angle*(turns/(2*math.Pi))) & (turns - 1)}, at, tint)
}

func (p *Painter) stamp(key spriteKey, at image.Point, tint Color) {
	if key.size < 1 {
		return
	}
	recent := &p.recent[key.art]
	if recent.key != key {
		if p.sprites[key] == nil {
			if p.bytes >= maxSpriteBytes {
				clear(p.sprites)
				p.bytes = 0
			}
			p.sprites[key] = render(key)
			p.bytes += len(p.sprites[key].Pix)
		}
		*recent = recentSprite{key, p.sprites[key]}
	}
	p.Canvas.Stamp(recent.sprite, at, tint)
}

func render(key spriteKey) *image.RGBA {
	sprite := image.NewRGBA(image.Rect(0, 0, key.size, key.size))
	dc, size := gg.NewContextForRGBA(sprite), float64(key.size)
	dc.Scale(size/sheet, size/sheet)
	dc.RotateAbout(2*math.Pi*float64(key.turn)/turns, sheet/2, sheet/2)
	dc.SetColor(White)
	drawings[key.art](pen{dc, size / sheet})
	return sprite
}

// Icon renders Pathlab's own icon, an agent.
func Icon(size int) *image.RGBA {
	icon := render(spriteKey{art: AgentBody, size: size})
	for i := 0; i < len(icon.Pix); i += 4 {
		binary.LittleEndian.PutUint32(icon.Pix[i:], multiply(binary.LittleEndian.Uint32(icon.Pix[i:]), Hero.Pixel()))
	}
	draw.Draw(icon, icon.Rect, render(spriteKey{art: AgentEyes, size: size}), image.Point{}, draw.Over)
	return icon
}
