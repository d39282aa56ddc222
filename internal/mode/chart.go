package mode

import (
	"math"

	"pathlab/sprites"
)

// Chart is a small live plot.
type Chart struct {
	Title  string
	Series []Series
	Rules  []Rule
	Marks  []float64 // ticks along the x axis
	XUnit  string
	LogY   bool
}

// Series is a line, or the bars of a histogram.
type Series struct {
	Color  sprites.Color
	Points []sprites.Point
	Bars   bool
}

// Rule is a labelled reference line.
type Rule struct {
	Label    string
	Color    sprites.Color
	At       float64
	Vertical bool
}

// Curve gathers a series of any length in bounded memory, by averaging neighbours as it grows.
type Curve struct {
	points  []sprites.Point
	sum     sprites.Point
	pending int
	halved  int // a point is the mean of 2^halved samples
}

const curvePoints = 160

// Add appends a sample.
func (c *Curve) Add(x, y float64) {
	c.sum = c.sum.Add(sprites.Pt(x, y))
	if c.pending++; c.pending < 1<<c.halved {
		return
	}
	c.points = append(c.points, c.sum.Mul(1/float64(c.pending)))
	c.sum, c.pending = sprites.Point{}, 0
	if len(c.points) == curvePoints {
		for i := range curvePoints / 2 {
			c.points[i] = c.points[2*i].Toward(c.points[2*i+1], 0.5)
		}
		c.points = c.points[:curvePoints/2]
		c.halved++
	}
}

// Series returns the curve as a line.
func (c *Curve) Series(colour sprites.Color) Series { return Series{Color: colour, Points: c.points} }

// ChartHeight is the room that a chart needs.
const ChartHeight = 132

func (c Chart) height(y float64) float64 {
	if c.LogY {
		return math.Log(max(y, 1e-9))
	}
	return y
}

// extent returns the range of the data and the rules.
func (c Chart) extent() (low, high sprites.Point) {
	low, high = sprites.Pt(0, math.Inf(1)), sprites.Pt(0, math.Inf(-1))
	for _, s := range c.Series {
		for _, p := range s.Points {
			low.Y, high.Y, high.X = min(low.Y, p.Y), max(high.Y, p.Y), max(high.X, p.X)
		}
		if s.Bars && len(s.Points) > 0 {
			low.Y, high.X = 0, high.X+s.Points[0].X
		}
	}
	for _, r := range c.Rules {
		if r.Vertical {
			high.X = max(high.X, r.At)
		} else {
			low.Y, high.Y = min(low.Y, r.At), max(high.Y, r.At)
		}
	}
	if low.Y > high.Y {
		low.Y, high.Y = 0, 0
	}
	if high.Y-low.Y < 1e-6 {
		high.Y++
	}
	if high.X == 0 {
		high.X = 1
	}
	return low, high
}

// Draw paints the chart in a box.
func (c Chart) Draw(p *sprites.Painter, box sprites.Rect) {
	p.Text(c.Title, box.CutTop(20), sprites.Small, sprites.Left, sprites.Muted)
	low, high := c.extent()
	top, bottom := tickLabel(high.Y), tickLabel(low.Y)
	axis := box.CutBottom(18)
	gutter := box.CutLeft(max(24, p.Width(top, sprites.Caption), p.Width(bottom, sprites.Caption)) + 6)
	axis.CutLeft(gutter.W)
	gutter.W -= 6
	p.Text(top, gutter.CutTop(16), sprites.Caption, sprites.Right, sprites.Faint)
	p.Text(bottom, gutter.CutBottom(16), sprites.Caption, sprites.Right, sprites.Faint)
	p.Text("0", axis, sprites.Caption, sprites.Left, sprites.Faint)
	if high.X > 1 || c.XUnit == "s" {
		p.Text(tickLabel(high.X)+" "+c.XUnit, axis, sprites.Caption, sprites.Right, sprites.Faint)
	}
	p.Round(box, 6, sprites.Backdrop)
	area := box.Inset(5, 7)
	place := func(x, y float64) sprites.Point {
		rise := (c.height(y) - c.height(low.Y)) / (c.height(high.Y) - c.height(low.Y))
		return sprites.Pt(area.X+area.W*x/high.X, area.Y+area.H*(1-rise))
	}
	for _, x := range c.Marks {
		p.Fill(sprites.Rect{X: place(x, low.Y).X, Y: box.Max().Y - 5, W: 1, H: 5}, sprites.Caution)
	}
	c.drawSeries(p, area, place, true)
	labels := area
	for _, r := range c.Rules {
		from, to := place(0, r.At), place(high.X, r.At)
		if r.Vertical {
			from, to = place(r.At, low.Y), place(r.At, high.Y)
			p.Line(from, to, 3.5, sprites.Backdrop) // over bars
		}
		p.Dashes(from, to, 1.5, r.Color)
		if r.Label != "" {
			line := labels.CutTop(14)
			line = line.CutRight(p.Width(r.Label, sprites.Caption) + 6)
			p.Round(line, 3, sprites.Backdrop.Fade(0.8))
			p.Text(r.Label, line, sprites.Caption, sprites.Centre, r.Color)
		}
	}
	c.drawSeries(p, area, place, false)
}

// drawSeries draws either the bars, which go under the rules, or the lines, which go over them.
func (c Chart) drawSeries(p *sprites.Painter, area sprites.Rect, place func(x, y float64) sprites.Point, bars bool) {
	for _, s := range c.Series {
		for i, point := range s.Points {
			if at := place(point.X, point.Y); s.Bars && bars {
				width := 2 * (place(s.Points[0].X, 0).X - area.X)
				p.Fill(sprites.Rect{X: at.X - width/2, Y: at.Y, W: max(width-1, 1), H: area.Max().Y - at.Y}, s.Color)
			} else if !s.Bars && !bars && i > 0 {
				p.Line(place(s.Points[i-1].X, s.Points[i-1].Y), at, 1.5, s.Color)
			}
		}
	}
}

// tickLabel is short, since an axis has little room.
func tickLabel(x float64) string {
	switch size := math.Abs(x); {
	case size >= 1e6 && size < 1e9:
		return Amount(math.Round(x/1e5)/10) + "M"
	case size >= 1e4 && size < 1e6:
		return Amount(math.Round(x/1e3)) + "k"
	case size >= 20:
		return Amount(math.Round(x))
	}
	return Amount(math.Round(x*10) / 10)
}
