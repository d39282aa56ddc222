package sprites

import "git.sr.ht/~sbinet/gg"

// artSide is the side of the square in which art is drawn, in the units of its coordinates.
const artSide = 24

// pen draws art, with line widths that scale along with it. A list xy holds x and y for each point in turn.
type pen struct {
	*gg.Context
	scale float64
}

// in changes the colour, for this stroke and those that follow.
func (p pen) in(c Color) pen {
	p.SetColor(c)
	return p
}

// trace adds points to the path, and draws nothing yet.
func (p pen) trace(xy []float64) {
	p.NewSubPath()
	for i := 0; i < len(xy); i += 2 {
		p.LineTo(xy[i], xy[i+1])
	}
}

func (p pen) stroke(width float64) {
	p.SetLineWidth(width * p.scale)
	p.Stroke()
}

func (p pen) line(width float64, xy ...float64) {
	p.trace(xy)
	p.stroke(width)
}

// shape fills a polygon.
func (p pen) shape(xy ...float64) {
	p.trace(xy)
	p.Fill()
}

func (p pen) disc(x, y, radius float64) {
	p.DrawCircle(x, y, radius)
	p.Fill()
}

func (p pen) ring(width, x, y, radius float64) {
	p.DrawCircle(x, y, radius)
	p.stroke(width)
}

// box fills a rounded rectangle.
func (p pen) box(x, y, w, h, radius float64) {
	p.DrawRoundedRectangle(x, y, w, h, radius)
	p.Fill()
}

// frame outlines a rounded rectangle.
func (p pen) frame(x, y, w, h, radius float64) {
	p.DrawRoundedRectangle(x, y, w, h, radius)
	p.stroke(iconWeight)
}

// arc takes its angles in degrees.
func (p pen) arc(width, x, y, radius, from, to float64) {
	p.NewSubPath()
	p.DrawArc(x, y, radius, gg.Radians(from), gg.Radians(to))
	p.stroke(width)
}
