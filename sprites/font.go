package sprites

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

type family int

const (
	regular family = iota
	medium
	mono
)

var families = sync.OnceValue(func() (fonts [3]*opentype.Font) {
	for i, ttf := range [][]byte{regular: goregular.TTF, medium: gomedium.TTF, mono: gomono.TTF} {
		fonts[i], _ = opentype.Parse(ttf) // the Go fonts are sound
	}
	return fonts
})

// Font is a typeface at a size.
type Font struct {
	family family
	Size   float64
}

// The type scale.
var (
	Title   = Font{family: medium, Size: 18}
	Heading = Font{family: medium, Size: 14.5}
	Strong  = Font{family: medium, Size: 13}
	Body    = Font{family: regular, Size: 13}
	Small   = Font{family: regular, Size: 11.5}
	Caption = Font{family: medium, Size: 10.5}
	Code    = Font{family: mono, Size: 13}
)

// Sized returns the font at another size.
func (f Font) Sized(size float64) Font { return Font{family: f.family, Size: math.Round(size)} }

// Leading is the distance between lines.
func (f Font) Leading() float64 { return math.Round(f.Size * 1.42) }

const (
	// phases is the number of positions within a pixel at which a glyph is rendered, for even spacing.
	phases = 3
	// maxFaces limits the sizes that are kept, since resizing asks for ever new ones.
	maxFaces = 64
	// fontUnits is what the font package counts in one pixel.
	fontUnits = 64
)

type faceKey struct {
	family family
	pixels float64
}

// face is a font at a size in pixels, with the glyphs that have been used.
type face struct {
	font.Face
	glyphs map[rune]*glyph
	ascii  [128]*glyph // the commonest of them, at hand with no hashing
}

type glyph struct {
	advance float64
	sprites [phases]*image.RGBA
	offsets [phases]image.Point // from the start of the baseline
}

func (p *Painter) face(f Font) *face {
	key := faceKey{family: f.family, pixels: f.Size * p.Scale}
	if known := p.faces[key]; known != nil {
		return known
	}
	if len(p.faces) >= maxFaces {
		clear(p.faces)
	}
	options := &opentype.FaceOptions{Size: key.pixels, DPI: 72}    // at 72 DPI, a point is a pixel
	outlines, _ := opentype.NewFace(families()[f.family], options) // never fails
	p.faces[key] = &face{Face: outlines, glyphs: map[rune]*glyph{}}
	return p.faces[key]
}

func (f *face) glyph(r rune) *glyph {
	isASCII := int(r) < len(f.ascii)
	if isASCII && f.ascii[r] != nil {
		return f.ascii[r]
	}
	g := f.glyphs[r]
	if g == nil {
		advance, _ := f.GlyphAdvance(r)
		g = &glyph{advance: float64(advance) / fontUnits}
		f.glyphs[r] = g
	}
	if isASCII {
		f.ascii[r] = g
	}
	return g
}

func (f *face) rasterise(r rune, g *glyph, phase int) {
	start := fixed.Point26_6{X: fixed.Int26_6(phase * fontUnits / phases)}
	box, mask, maskOrigin, _, _ := f.Glyph(start, r)
	sprite := image.NewRGBA(box.Sub(box.Min))
	if mask != nil {
		draw.DrawMask(sprite, sprite.Rect, image.White, image.Point{}, mask, maskOrigin, draw.Src)
	}
	g.sprites[phase] = sprite
	g.offsets[phase] = box.Min
	if r == '*' { // the face sets it low, as an operator, and here it is the star of A*
		g.offsets[phase].Y -= box.Dy() / 2
	}
}
