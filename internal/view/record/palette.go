package record

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"
)

const (
	unchanged   = 0 // the transparent palette entry
	paletteSize = 256
)

// A shade is a colour cut to five bits a channel.
type shade uint16

const shades = 1 << 15

// shadeOf moves the top five bits of a pixel's red, green and blue bytes next to each other.
func shadeOf(p uint32) shade {
	red := p >> 3 & 0x1F
	green := p >> 6 & (0x1F << 5)
	blue := p >> 9 & (0x1F << 10)
	return shade(red | green | blue)
}

// alike reports whether a change is too slight to see. Passing over those keeps a
// shimmering heatmap small, and since they are measured from what is shown, they cannot add up.
func alike(a, b uint32) bool {
	const slight = 7
	// This is |a − b| ≤ slight in one comparison: a difference below −slight wraps round to a huge number.
	near := func(shift int) bool { return (a>>shift&0xFF)-(b>>shift&0xFF)+slight <= 2*slight }
	return a == b || near(0) && near(8) && near(16) && near(24)
}

// quantiser gives a frame its commonest colours, without dithering, which would be slow and large.
type quantiser struct {
	counts  [shades]int32  // of the changed pixels
	samples [shades]uint32 // the colour that has most of each shade's pixels, by majority vote
	votes   [shades]int32  // that colour's lead in the vote
	indices [shades]uint8  // into the palette
	used    []shade
	pix     []uint8
}

// update returns the pixels of frame that differ from shown, and brings shown up to date.
// The result is valid until the next call.
func (q *quantiser) update(shown, frame *image.RGBA, box image.Rectangle) *image.Paletted {
	width := box.Dx()
	area := width * box.Dy()
	row := func(img *image.RGBA, y int) []byte { return img.Pix[img.PixOffset(box.Min.X, y):][:4*width] }
	for y := box.Min.Y; y < box.Max.Y; y++ {
		q.count(row(shown, y), row(frame, y))
	}
	q.pix = slices.Grow(q.pix[:0], area)[:area]
	out := &image.Paletted{Pix: q.pix, Stride: width, Rect: box, Palette: q.choosePalette()}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		indices := out.Pix[out.PixOffset(box.Min.X, y):][:width]
		q.translate(indices, row(shown, y), row(frame, y))
	}
	return out
}

// translate writes one row as palette indices, and copies the pixels that changed to the old row.
func (q *quantiser) translate(indices []uint8, old, now []byte) {
	for x := range indices {
		indices[x] = unchanged
		p := pixel(now, x)
		if !alike(p, pixel(old, x)) {
			indices[x] = q.indices[shadeOf(p)]
			binary.LittleEndian.PutUint32(old[4*x:], p)
		}
	}
}

// count tallies the changed pixels of one row, a run of one colour at a time.
func (q *quantiser) count(old, now []byte) {
	width := len(now) / 4
	for x := 0; x < width; {
		first := x
		p := pixel(now, first)
		x++
		if alike(p, pixel(old, first)) {
			continue
		}
		for x < width && pixel(now, x) == p {
			x++
		}
		q.tally(p, int32(x-first))
	}
}

// tally counts some pixels of one colour. The vote is Boyer and Moore's: pixels of the leading colour
// add to its lead, others take from it, and a colour that overturns the lead replaces it.
func (q *quantiser) tally(p uint32, pixels int32) {
	s := shadeOf(p)
	if q.counts[s] == 0 {
		q.used = append(q.used, s)
		q.votes[s] = 0
	}
	q.counts[s] += pixels
	switch {
	case q.samples[s] == p:
		q.votes[s] += pixels
	case q.votes[s] >= pixels:
		q.votes[s] -= pixels
	default:
		q.samples[s] = p
		q.votes[s] = pixels - q.votes[s]
	}
}

// choosePalette takes the commonest shades, but leaves room for rare ones that nothing else is near.
// It clears the counts for the next frame.
func (q *quantiser) choosePalette() color.Palette {
	const (
		reserved   = 64          // entries for the rare shades
		nearEnough = 3 * 14 * 14 // a squared distance: 14 in each channel
	)
	commonestFirst := func(a, b shade) int { return cmp.Or(int(q.counts[b]-q.counts[a]), int(a)-int(b)) }
	slices.SortFunc(q.used, commonestFirst)
	colours := make([]color.RGBA, 1, paletteSize) // the first is the transparent one
	for _, s := range q.used {
		p := q.samples[s]
		c := color.RGBA{R: uint8(p), G: uint8(p >> 8), B: uint8(p >> 16), A: 0xFF}
		q.counts[s] = 0
		if len(colours) >= paletteSize-reserved {
			i, distance := nearest(colours, c)
			if distance <= nearEnough || len(colours) == paletteSize {
				q.indices[s] = uint8(i)
				continue
			}
		}
		q.indices[s] = uint8(len(colours))
		colours = append(colours, c)
	}
	q.used = q.used[:0]
	palette := make(color.Palette, len(colours))
	for i, c := range colours {
		palette[i] = c
	}
	return palette
}

// nearest returns the opaque palette entry that is closest to c, and its squared distance.
func nearest(colours []color.RGBA, c color.RGBA) (index, distance int) {
	distance = math.MaxInt
	for i, other := range colours[1:] {
		r := int(c.R) - int(other.R)
		g := int(c.G) - int(other.G)
		b := int(c.B) - int(other.B)
		d := r*r + g*g + b*b
		if d < distance {
			index = i + 1
			distance = d
		}
	}
	return index, distance
}
