package sprites

import (
	"image"
	"math"
	"strings"
)

// Align places text within its box: 0 is left and 1 is right.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// Width measures one line of text.
func (p *Painter) Width(text string, f Font) float64 {
	face := p.face(f)
	width := 0.0
	for _, r := range text {
		width += face.glyph(r).advance
	}
	return width / p.Scale
}

// Text draws one line, centred vertically in its box, and shortens it with … if it would not fit.
func (p *Painter) Text(text string, box Rect, f Font, align Align, c Color) {
	const halfCapital = 0.36 // half the height of a capital letter, as a share of the font's size
	_, blank := p.Canvas.(Blank)
	if blank || box.Y > p.clip.Max().Y || box.Max().Y < p.clip.Y {
		return
	}
	width := p.Width(text, f)
	if width > box.W+0.5 {
		text = p.prefix(text, f, box.W-p.Width("…", f)) + "…"
		width = p.Width(text, f)
	}
	left := box.X + float64(align)*(box.W-width)
	baseline := box.Centre().Y + halfCapital*f.Size
	p.stampGlyphs(text, p.face(f), left*p.Scale, round(baseline*p.Scale), c)
}

// stampGlyphs draws text from a place in device pixels.
func (p *Painter) stampGlyphs(text string, face *face, x float64, baseline int, c Color) {
	for _, r := range text {
		g := face.glyph(r)
		if r > ' ' {
			whole := math.Floor(x)
			phase := max(0, min(int((x-whole)*phases), phases-1))
			if g.sprites[phase] == nil {
				face.rasterise(r, g, phase)
			}
			at := image.Pt(int(whole), baseline).Add(g.offsets[phase])
			p.Canvas.Stamp(g.sprites[phase], at, c)
		}
		x += g.advance
	}
}

// prefix returns the longest start of the text that fits the width.
func (p *Painter) prefix(text string, f Font, width float64) string {
	const rounding = 0.01 // so that text fits the width that was measured for it
	face := p.face(f)
	room := width*p.Scale + rounding
	for i, r := range text {
		room -= face.glyph(r).advance
		if room < 0 {
			return text[:i]
		}
	}
	return text
}

// Wrap breaks text into lines that fit the width, between words where it can.
func (p *Painter) Wrap(text string, f Font, width float64) []string {
	width = max(width, 2*f.Size) // room for any one glyph
	var lines []string
	for rest := range strings.SplitSeq(text, "\n") {
		for {
			line := p.firstLine(rest, f, width)
			lines = append(lines, line)
			rest = strings.TrimLeft(rest[len(line):], " ")
			if rest == "" {
				break
			}
		}
	}
	return lines
}

// firstLine returns as many words as fit the width, or as much of the first word as does.
func (p *Painter) firstLine(text string, f Font, width float64) string {
	line := p.prefix(text, f, width)
	if line == "" { // nothing fits, so breaking the text would never end
		return text
	}
	endsInsideWord := len(line) < len(text) && text[len(line)] != ' '
	lastSpace := strings.LastIndexByte(line, ' ')
	if endsInsideWord && lastSpace > 0 {
		return line[:lastSpace]
	}
	return line
}

// Paragraph draws wrapped text, and cuts the room that it takes from the top of the box.
func (p *Painter) Paragraph(text string, box *Rect, f Font, c Color) {
	for _, line := range p.Wrap(text, f, box.W) {
		p.Text(line, box.CutTop(f.Leading()), f, Left, c)
	}
}
