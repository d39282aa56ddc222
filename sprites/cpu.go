package sprites

import (
	"encoding/binary"
	"image"
	"math"
)

// CPU is a [Canvas] in memory. It needs no display. The first thing drawn must be an opaque fill.
type CPU struct {
	Image   *image.RGBA
	clip    image.Rectangle
	columns []int
}

// NewCPU returns a canvas of the given size.
func NewCPU(w, h int) *CPU {
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	return &CPU{Image: img, clip: img.Rect}
}

// Clip implements [Canvas].
func (c *CPU) Clip(r image.Rectangle) { c.clip = r.Intersect(c.Image.Rect) }

func (c *CPU) row(r image.Rectangle, y int) []byte {
	return c.Image.Pix[c.Image.PixOffset(r.Min.X, y):][:4*r.Dx()]
}

// blend lays a premultiplied pixel over the first one of dst, which stays opaque.
func blend(dst []byte, pixel uint32) {
	if alpha := pixel >> 24; alpha != 0xFF {
		pixel += scale(binary.LittleEndian.Uint32(dst), 256-alpha)
	}
	binary.LittleEndian.PutUint32(dst, pixel|0xFF<<24)
}

// Fill implements [Canvas].
func (c *CPU) Fill(r image.Rectangle, colour Color) {
	r, pixel := r.Intersect(c.clip), colour.Pixel()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.row(r, y)
		if y > r.Min.Y && pixel>>24 == 0xFF {
			copy(row, c.row(r, r.Min.Y))
			continue
		}
		for x := 0; x < len(row); x += 4 {
			blend(row[x:], pixel)
		}
	}
}

// Line implements [Canvas].
func (c *CPU) Line(a, b Point, width float64, colour Color) {
	length := b.Sub(a).Length()
	if length == 0 {
		return
	}
	along, reach, pixel := b.Sub(a).Mul(1/length), width/2+0.5, colour.Pixel()
	box := Rect{min(a.X, b.X), min(a.Y, b.Y), math.Abs(a.X - b.X), math.Abs(a.Y - b.Y)}.Inset(-reach, -reach).Pixels().Intersect(c.clip)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		dy, left, right := float64(y)+0.5-a.Y, box.Min.X, box.Max.X
		if math.Abs(along.Y) > 1e-3 {
			centre, half := a.X+dy*along.X/along.Y, reach/math.Abs(along.Y)
			left, right = max(left, int(centre-half)), min(right, int(centre+half)+1)
		}
		for x := left; x < right; x++ {
			dx := float64(x) + 0.5 - a.X
			cover := min(reach-math.Abs(dx*along.Y-dy*along.X), width, 1)
			if far := dx*along.X + dy*along.Y; cover > 0 && far >= 0 && far < length {
				blend(c.Image.Pix[c.Image.PixOffset(x, y):], scale(pixel, uint32(cover*256)))
			}
		}
	}
}

// Stamp implements [Canvas].
func (c *CPU) Stamp(sprite *image.RGBA, at image.Point, tint Color) {
	r, factors := sprite.Rect.Add(at).Intersect(c.clip), tint.Pixel()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		dst, src := c.row(r, y), sprite.Pix[sprite.PixOffset(r.Min.X-at.X, y-at.Y):]
		for x := 0; x < len(dst); x += 4 {
			switch pixel := binary.LittleEndian.Uint32(src[x:]); pixel {
			case 0:
			case math.MaxUint32:
				blend(dst[x:], factors)
			default:
				blend(dst[x:], multiply(pixel, factors))
			}
		}
	}
}

func multiply(a, b uint32) (product uint32) {
	for shift := 0; shift < 32; shift += 8 {
		product |= (a >> shift & 0xFF) * (b>>shift&0xFF + 1) >> 8 << shift
	}
	return product
}

// Stretch implements [Canvas].
func (c *CPU) Stretch(layer *Layer, over Rect) {
	r := over.Pixels().Intersect(c.clip)
	source := func(at int, from, span float64, count int) int {
		return max(0, min(count-1, int((float64(at)+0.5-from)/span*float64(count))))
	}
	c.columns = c.columns[:0]
	for x := r.Min.X; x < r.Max.X; x++ {
		c.columns = append(c.columns, 4*source(x, over.X, over.W, layer.Rect.Dx()))
	}
	repeatable := -1 // the source of the row above, if it was opaque
	for y := r.Min.Y; y < r.Max.Y; y++ {
		dst, line := c.row(r, y), source(y, over.Y, over.H, layer.Rect.Dy())
		if line == repeatable {
			copy(dst, c.row(r, y-1))
			continue
		}
		src, common := layer.Pix[line*layer.Stride:], uint32(math.MaxUint32)
		for x, column := range c.columns {
			pixel := binary.LittleEndian.Uint32(src[column:])
			if common &= pixel; pixel != 0 {
				blend(dst[4*x:], pixel)
			}
		}
		if common>>24 == 0xFF {
			repeatable = line
		}
	}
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
