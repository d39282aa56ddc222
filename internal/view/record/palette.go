package record

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
)

const (
	unchanged   = 0 // the transparent palette entry
	paletteSize = 256
)

// A shade is a colour cut to five bits a channel.
type shade uint16

func shadeOf(p uint32) shade { return shade(p>>3&0x1F | p>>6&0x3E0 | p>>9&0x7C00) }

// alike reports whether a change is too slight to see. Passing over those keeps a
// shimmering heatmap small, and since they are measured from what is shown, they cannot add up.
func alike(a, b uint32) bool {
	const slight = 7
	near := func(shift int) bool { return a>>shift&0xFF-b>>shift&0xFF+slight <= 2*slight }
	return a == b || near(0) && near(8) && near(16) && near(24)
}

// quantiser gives a frame its commonest colours, without dithering, which would be slow and large.
type quantiser struct {
	counts  [1 << 15]int32
	samples [1 << 15]uint32 // the colour that has most of each shade's pixels, by majority vote
	votes   [1 << 15]int32
	indices [1 << 15]uint8
	used    []shade
	pix     []uint8
}

// update returns the pixels of frame that differ from shown, and brings shown up to date.
// The result is valid until the next call.
func (q *quantiser) update(shown, frame *image.RGBA, box image.Rectangle) *image.Paletted {
	row := func(img *image.RGBA, y int) []byte { return img.Pix[img.PixOffset(box.Min.X, y):][:4*box.Dx()] }
	for y := box.Min.Y; y < box.Max.Y; y++ {
		q.count(row(shown, y), row(frame, y))
	}
	q.pix = slices.Grow(q.pix[:0], box.Dx()*box.Dy())[:box.Dx()*box.Dy()]
	out := &image.Paletted{Pix: q.pix, Stride: box.Dx(), Rect: box, Palette: q.choosePalette()}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		old, now, indices := row(shown, y), row(frame, y), out.Pix[(y-box.Min.Y)*out.Stride:][:box.Dx()]
		for x := range indices {
			indices[x] = unchanged
			if p := pixel(now, x); !alike(p, pixel(old, x)) {
				indices[x] = q.indices[shadeOf(p)]
				binary.LittleEndian.PutUint32(old[4*x:], p)
			}
		}
	}
	return out
}

func (q *quantiser) count(old, now []byte) {
	for x, width := 0, len(now)/4; x < width; {
		p, first := pixel(now, x), x
		if x++; alike(p, pixel(old, first)) {
			continue
		}
		for x < width && pixel(now, x) == p {
			x++
		}
		s, run := shadeOf(p), int32(x-first)
		if q.counts[s] == 0 {
			q.used, q.votes[s] = append(q.used, s), 0
		}
		q.counts[s] += run
		if q.samples[s] == p {
			q.votes[s] += run
		} else if q.votes[s] -= run; q.votes[s] < 0 {
			q.samples[s], q.votes[s] = p, -q.votes[s]
		}
	}
}

// choosePalette takes the commonest shades, but leaves room for rare ones that nothing else is near.
func (q *quantiser) choosePalette() color.Palette {
	const reserved, nearEnough = 64, 3 * 14 * 14
	slices.SortFunc(q.used, func(a, b shade) int { return cmp.Or(int(q.counts[b]-q.counts[a]), int(a)-int(b)) })
	palette, colours := color.Palette{color.RGBA{}}, make([]color.RGBA, 1, paletteSize)
	for _, s := range q.used {
		p := q.samples[s]
		c := color.RGBA{uint8(p), uint8(p >> 8), uint8(p >> 16), 0xFF}
		q.counts[s] = 0
		if len(colours) >= paletteSize-reserved {
			if i, distance := nearest(colours, c); distance <= nearEnough || len(colours) == paletteSize {
				q.indices[s] = uint8(i)
				continue
			}
		}
		q.indices[s] = uint8(len(colours))
		palette, colours = append(palette, c), append(colours, c)
	}
	q.used = q.used[:0]
	return palette
}

func nearest(colours []color.RGBA, c color.RGBA) (index, distance int) {
	distance = 1 << 30
	for i, other := range colours[1:] {
		r, g, b := int(c.R)-int(other.R), int(c.G)-int(other.G), int(c.B)-int(other.B)
		if d := r*r + g*g + b*b; d < distance {
			index, distance = i+1, d
		}
	}
	return index, distance
}
