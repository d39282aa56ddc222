package plot

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"pathlab/sprites"
)

// colours can be told apart on white with any colour vision.
var colours = []sprites.Color{0x1F6FD0FF, 0xE0700FFF, 0x12906AFF, 0xB8489AFF, 0x4A4F5EFF, 0x4FB3E8FF, 0xB89A00FF}

// pen is the look of a panel's n-th series. Once the colours have run out, lines are dashed and dots are square.
type pen int

func (p pen) colour() sprites.Color { return colours[int(p)%len(colours)] }

func (p pen) reusesColour() bool { return int(p) >= len(colours) }

func (p pen) line() draw.LineStyle {
	style := draw.LineStyle{Color: p.colour(), Width: 1.1}
	if p.reusesColour() {
		style.Dashes = []vg.Length{4, 2}
	}
	return style
}

func (p pen) dot(hollow bool) draw.GlyphStyle {
	style := draw.GlyphStyle{Color: p.colour(), Radius: 2.8, Shape: draw.CircleGlyph{}}
	if p.reusesColour() {
		style.Shape = draw.BoxGlyph{}
	}
	if hollow {
		style.Shape = hollowGlyph{outer: style.Shape}
	}
	return style
}

// hollowGlyph has a white middle, which hides the line and the error bar that pass through it.
type hollowGlyph struct{ outer draw.GlyphDrawer }

func (g hollowGlyph) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	g.outer.DrawGlyph(c, style, at)
	c.SetColor(color.White)
	style.Radius *= 0.65
	g.outer.DrawGlyph(c, style, at)
}
