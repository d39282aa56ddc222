package sprites

import (
	"image"
	"image/draw"
	"math"
	"strings"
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
	Title   = Font{medium, 18}
	Heading = Font{medium, 14.5}
	Strong  = Font{medium, 13}
	Body    = Font{regular, 13}
	Small   = Font{regular, 11.5}
	Caption = Font{medium, 10.5}
	Code    = Font{mono, 13}
)

// Sized returns the font at another size.
func (f Font) Sized(size float64) Font { return Font{f.family, math.Round(size)} }

// Leading is the distance between lines.
func (f Font) Leading() float64 { return math.Round(f.Size * 1.42) }

// Align places text within its box: 0 is left and 1 is right.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// phases is the number of positions within a pixel at which a glyph is rendered, for even spacing.
const phases = 3

type faceKey struct {
	family family
	pixels float64
}

type face struct {
	font.Face
	ascii  [128]*glyph
	others map[rune]*glyph
}

type glyph struct {
	advance float64
	sprites [phases]*image.RGBA
	offsets [phases]image.Point
}

func (p *Painter) face(f Font) *face {
	key := faceKey{f.family, f.Size * p.Scale}
	if p.faces[key] == nil {
		if len(p.faces) >= maxFaces {
			clear(p.faces)
		}
		outlines, _ := opentype.NewFace(families()[f.family], &opentype.FaceOptions{Size: key.pixels, DPI: 72}) // never fails
		p.faces[key] = &face{Face: outlines, others: map[rune]*glyph{}}
	}
	return p.faces[key]
}

func (f *face) glyph(r rune) *glyph {
	if int(r) < len(f.ascii) && f.ascii[r] != nil {
		return f.ascii[r]
	}
	if f.others[r] == nil {
		advance, _ := f.GlyphAdvance(r)
		f.others[r] = &glyph{advance: float64(advance) / 64}
		if int(r) < len(f.ascii) {
			f.ascii[r] = f.others[r]
		}
	}
	return f.others[r]
}

func (f *face) rasterise(r rune, g *glyph, phase int) {
	box, mask, origin, _, _ := f.Glyph(fixed.Point26_6{X: fixed.Int26_6(phase * 64 / phases)}, r)
	g.sprites[phase], g.offsets[phase] = image.NewRGBA(box.Sub(box.Min)), box.Min
	if r == '*' { // the face sets it low, as an operator, and here it is the star of A*
		g.offsets[phase].Y -= box.Dy() / 2
	}
	if mask != nil {
		draw.DrawMask(g.sprites[phase], g.sprites[phase].Rect, image.White, image.Point{}, mask, origin, draw.Src)
	}
}

// Width measures one line of text.
func (p *Painter) Width(text string, f Font) float64 {
	face, width := p.face(f), 0.0
	for _, r := range text {
		width += face.glyph(r).advance
	}
	return width / p.Scale
}

// Text draws one line, centred vertically in its box, and shortens it with … if it would not fit.
func (p *Painter) Text(text string, box Rect, f Font, align Align, c Color) {
	if _, blank := p.Canvas.(Blank); blank || box.Y > p.clip.Max().Y || box.Max().Y < p.clip.Y {
		return
	}
	width := p.Width(text, f)
	if width > box.W+0.5 {
		text = p.prefix(text, f, box.W-p.Width("…", f)) + "…"
		width = p.Width(text, f)
	}
	face, x := p.face(f), (box.X+float64(align)*(box.W-width))*p.Scale
	baseline := round((box.Centre().Y + 0.36*f.Size) * p.Scale)
	for _, r := range text {
		g, whole := face.glyph(r), math.Floor(x)
		if phase := min(int((x-whole)*phases), phases-1); r > ' ' {
			if g.sprites[phase] == nil {
				face.rasterise(r, g, phase)
			}
			p.Canvas.Stamp(g.sprites[phase], g.offsets[phase].Add(image.Pt(int(whole), baseline)), c)
		}
		x += g.advance
	}
}

// prefix returns the longest start of the text that fits the width.
func (p *Painter) prefix(text string, f Font, width float64) string {
	face, room := p.face(f), width*p.Scale+0.01
	for i, r := range text {
		if room -= face.glyph(r).advance; room < 0 {
			return text[:i]
		}
	}
	return text
}

// Wrap breaks text into lines that fit the width, between words where it can.
func (p *Painter) Wrap(text string, f Font, width float64) []string {
	var lines []string
	for rest := range strings.SplitSeq(text, "\n") {
		for {
			line := p.prefix(rest, f, max(width, 2*f.Size))
			if space := strings.LastIndexByte(line, ' '); space > 0 && len(line) < len(rest) && rest[len(line)] != ' ' {
				line = line[:space]
			}
			lines, rest = append(lines, line), strings.TrimLeft(rest[len(line):], " ")
			if rest == "" {
				break
			}
		}
	}
	return lines
}

// Paragraph draws wrapped text, and cuts the room that it takes from the top of the box.
func (p *Painter) Paragraph(text string, box *Rect, f Font, c Color) {
	for _, line := range p.Wrap(text, f, box.W) {
		p.Text(line, box.CutTop(f.Leading()), f, Left, c)
	}
}
