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
	columns []int // for Stretch: where in a row of the layer each column of the canvas comes from
}

// NewCPU returns a canvas of the given size. A negative side counts as 0.
func NewCPU(w, h int) *CPU {
	img := image.NewRGBA(image.Rect(0, 0, max(w, 0), max(h, 0)))
	return &CPU{Image: img, clip: img.Rect}
}

// Clip implements [Canvas].
func (c *CPU) Clip(r image.Rectangle) { c.clip = r.Intersect(c.Image.Rect) }

// row returns the bytes of the part of row y that lies within r.
func (c *CPU) row(r image.Rectangle, y int) []byte {
	return c.Image.Pix[c.Image.PixOffset(r.Min.X, y):][:4*r.Dx()]
}

func opaque(pixel uint32) bool { return pixel>>24 == 0xFF }

// blend lays a premultiplied pixel over the first one of dst, which stays opaque.
func blend(dst []byte, pixel uint32) {
	alpha := pixel >> 24
	if alpha != 0xFF {
		pixel += scale(binary.LittleEndian.Uint32(dst), 256-alpha)
	}
	binary.LittleEndian.PutUint32(dst, pixel|0xFF<<24)
}

// Fill implements [Canvas].
func (c *CPU) Fill(r image.Rectangle, colour Color) {
	r = r.Intersect(c.clip)
	pixel := colour.Pixel()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.row(r, y)
		if y > r.Min.Y && opaque(pixel) { // every row is like the first
			copy(row, c.row(r, r.Min.Y))
			continue
		}
		for x := 0; x < len(row); x += 4 {
			blend(row[x:], pixel)
		}
	}
}

// Line implements [Canvas]. How much of a pixel the line covers is judged by the distance to the pixel's centre.
func (c *CPU) Line(a, b Point, width float64, colour Color) {
	length := b.Sub(a).Length()
	if length == 0 {
		return
	}
	direction := b.Sub(a).Mul(1 / length)
	reach := width/2 + 0.5 // a pixel whose centre is further from the line is untouched
	pixel := colour.Pixel()
	bounds := Rect{X: min(a.X, b.X), Y: min(a.Y, b.Y), W: math.Abs(a.X - b.X), H: math.Abs(a.Y - b.Y)}
	box := bounds.Inset(-reach, -reach).Pixels().Intersect(c.clip)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		dy := float64(y) + 0.5 - a.Y
		left, right := box.Min.X, box.Max.X
		if math.Abs(direction.Y) > 1e-3 { // a line that is not level crosses only a short stretch of the row
			crossing := a.X + dy*direction.X/direction.Y
			half := reach / math.Abs(direction.Y)
			left = max(left, int(crossing-half))
			right = min(right, int(crossing+half)+1)
		}
		for x := left; x < right; x++ {
			dx := float64(x) + 0.5 - a.X
			across := math.Abs(dx*direction.Y - dy*direction.X)
			along := dx*direction.X + dy*direction.Y
			cover := min(reach-across, width, 1)
			if cover > 0 && along >= 0 && along < length {
				blend(c.Image.Pix[c.Image.PixOffset(x, y):], scale(pixel, uint32(cover*256)))
			}
		}
	}
}

// Stamp implements [Canvas].
func (c *CPU) Stamp(sprite *image.RGBA, at image.Point, tint Color) {
	const transparent, white = 0, math.MaxUint32 // most of a sprite's pixels, which need no multiplying
	r := sprite.Rect.Add(at).Intersect(c.clip)
	tintPixel := tint.Pixel()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		dst := c.row(r, y)
		src := sprite.Pix[sprite.PixOffset(r.Min.X-at.X, y-at.Y):]
		for x := 0; x < len(dst); x += 4 {
			switch pixel := binary.LittleEndian.Uint32(src[x:]); pixel {
			case transparent:
			case white:
				blend(dst[x:], tintPixel)
			default:
				blend(dst[x:], multiply(pixel, tintPixel))
			}
		}
	}
}

// Stretch implements [Canvas]. Each pixel takes the colour of the layer's pixel under its centre.
func (c *CPU) Stretch(layer *Layer, over Rect) {
	if layer.Rect.Empty() {
		return
	}
	r := over.Pixels().Intersect(c.clip)
	c.columns = c.columns[:0]
	for x := r.Min.X; x < r.Max.X; x++ {
		c.columns = append(c.columns, 4*sourceIndex(x, over.X, over.W, layer.Rect.Dx()))
	}
	opaqueLine := -1 // the last line of the layer that hid all beneath it, so that its row can be copied
	for y := r.Min.Y; y < r.Max.Y; y++ {
		dst := c.row(r, y)
		line := sourceIndex(y, over.Y, over.H, layer.Rect.Dy())
		if line == opaqueLine {
			copy(dst, c.row(r, y-1))
			continue
		}
		src := layer.Pix[line*layer.Stride:]
		commonBits := uint32(math.MaxUint32)
		for x, column := range c.columns {
			pixel := binary.LittleEndian.Uint32(src[column:])
			commonBits &= pixel
			if pixel != 0 {
				blend(dst[4*x:], pixel)
			}
		}
		if opaque(commonBits) {
			opaqueLine = line
		}
	}
}

// sourceIndex says which of count pixels, stretched along a span, lies under the centre of a pixel of the canvas.
func sourceIndex(at int, start, span float64, count int) int {
	share := (float64(at) + 0.5 - start) / span
	return max(0, min(count-1, int(share*float64(count))))
}
