package view

import (
	"cmp"
	"math"

	"pathlab/internal/view/spell"
	"pathlab/sprites"
)

// Chart is a small live plot. Its x axis starts at 0.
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
	// Label, if set, names it in a key under the chart.
	Label  string
	Color  sprites.Color
	Points []sprites.Point
	Bars   bool
	// LastX is where the samples end, which is beyond the last point if that is a mean of several.
	LastX float64
}

// Named returns the series with a label.
func (s Series) Named(label string) Series {
	s.Label = label
	return s
}

// Rule is a labelled reference line.
type Rule struct {
	Label    string
	Color    sprites.Color
	At       float64
	Vertical bool
}

// ChartHeight is the room that a chart needs.
const ChartHeight = 132

// axes maps a chart's data to its part of the screen.
type axes struct {
	area             sprites.Rect
	maxX, minY, maxY float64
	logY             bool
}

// fitAxes returns the range of the data and the rules.
func (c Chart) fitAxes() axes {
	a := axes{minY: math.Inf(1), maxY: math.Inf(-1), logY: c.LogY}
	for _, s := range c.Series {
		a.maxX = max(a.maxX, s.LastX)
		for _, p := range s.Points {
			a.maxX = max(a.maxX, p.X)
			a.includeY(p.Y)
		}
		if s.Bars && len(s.Points) > 0 {
			a.minY = 0
			a.maxX += s.Points[0].X // half a bar
		}
	}
	for _, r := range c.Rules {
		if r.Vertical {
			a.maxX = max(a.maxX, r.At)
		} else {
			a.includeY(r.At)
		}
	}
	if a.minY > a.maxY { // there is no data
		a.includeY(0)
	}
	if a.maxY-a.minY < 1e-6 {
		a.maxY++
	}
	a.maxX = cmp.Or(a.maxX, 1)
	return a
}

func (a *axes) includeY(y float64) {
	a.minY = min(a.minY, y)
	a.maxY = max(a.maxY, y)
}

func (a axes) height(y float64) float64 {
	if a.logY {
		return math.Log(max(y, 1e-9))
	}
	return y
}

func (a axes) place(x, y float64) sprites.Point {
	rise := (a.height(y) - a.height(a.minY)) / (a.height(a.maxY) - a.height(a.minY))
	return sprites.Pt(a.area.X+a.area.W*x/a.maxX, a.area.Y+a.area.H*(1-rise))
}

// Draw paints the chart in a box. Bars go under the rules, and lines over them.
func (c Chart) Draw(p *sprites.Painter, box sprites.Rect) {
	p.Text(c.Title, box.CutTop(20), sprites.Small, sprites.Left, sprites.Muted)
	a := c.fitAxes()
	below := a.label(p, &box, c.XUnit)
	c.drawKey(p, below)
	p.Round(box, 6, sprites.Backdrop)
	a.area = box.Inset(5, 7)
	for _, x := range c.Marks {
		p.Fill(sprites.Rect{X: a.place(x, a.minY).X, Y: box.Max().Y - 5, W: 1, H: 5}, sprites.Caution)
	}
	for _, s := range c.Series {
		if s.Bars {
			a.drawBars(p, s)
		}
	}
	a.drawRules(p, c.Rules)
	for _, s := range c.Series {
		if !s.Bars {
			a.drawLine(p, s)
		}
	}
}

// drawKey names the labelled series in a row.
func (c Chart) drawKey(p *sprites.Painter, row sprites.Rect) {
	for _, s := range c.Series {
		if s.Label != "" {
			p.Round(row.CutLeft(8).Inset(0, row.H/2-1.5), 1.5, s.Color)
			row.CutLeft(4)
			label := row.CutLeft(min(row.W, p.Width(s.Label, sprites.Caption)+8))
			p.Text(s.Label, label, sprites.Caption, sprites.Left, sprites.Muted)
		}
	}
}

// label writes the ends of both axes, in room that it cuts from the box. It returns what is left of the row below.
func (a axes) label(p *sprites.Painter, box *sprites.Rect, xUnit string) (free sprites.Rect) {
	const gap = 6
	top := tickLabel(a.maxY)
	bottom := tickLabel(a.minY)
	below := box.CutBottom(18)
	gutter := box.CutLeft(max(24, p.Width(top, sprites.Caption), p.Width(bottom, sprites.Caption)) + gap)
	below.CutLeft(gutter.W)
	gutter.W -= gap
	p.Text(top, gutter.CutTop(16), sprites.Caption, sprites.Right, sprites.Faint)
	p.Text(bottom, gutter.CutBottom(16), sprites.Caption, sprites.Right, sprites.Faint)
	if a.maxX > 1 || xUnit == "s" {
		end := tickLabel(a.maxX) + " " + xUnit
		p.Text(end, below.CutRight(p.Width(end, sprites.Caption)+gap), sprites.Caption, sprites.Right, sprites.Faint)
	}
	below.X -= gutter.W + gap
	below.W += gutter.W + gap
	return below
}

func (a axes) drawRules(p *sprites.Painter, rules []Rule) {
	labels := a.area
	for _, r := range rules {
		from, to := a.place(0, r.At), a.place(a.maxX, r.At)
		if r.Vertical {
			from, to = a.place(r.At, a.minY), a.place(r.At, a.maxY)
			p.Line(from, to, 3.5, sprites.Backdrop) // so that it shows over bars
		}
		p.Dashes(from, to, 1.5, r.Color)
		if r.Label == "" {
			continue
		}
		line := labels.CutTop(14)
		line = line.CutRight(p.Width(r.Label, sprites.Caption) + 6)
		p.Round(line, 3, sprites.Backdrop.Fade(0.8))
		p.Text(r.Label, line, sprites.Caption, sprites.Centre, r.Color)
	}
}

func (a axes) drawBars(p *sprites.Painter, s Series) {
	for _, point := range s.Points {
		top := a.place(point.X, point.Y)
		width := 2 * (a.place(s.Points[0].X, 0).X - a.area.X)
		p.Fill(sprites.Rect{X: top.X - width/2, Y: top.Y, W: max(width-1, 1), H: a.area.Max().Y - top.Y}, s.Color)
	}
}

func (a axes) drawLine(p *sprites.Painter, s Series) {
	for i := 1; i < len(s.Points); i++ {
		from, to := s.Points[i-1], s.Points[i]
		p.Line(a.place(from.X, from.Y), a.place(to.X, to.Y), 1.5, s.Color)
	}
}

// tickLabel is short, since an axis has little room.
func tickLabel(x float64) string {
	switch size := math.Abs(x); {
	case size >= 1e6 && size < 1e9:
		return spell.Amount(math.Round(x/1e5)/10) + "M"
	case size >= 1e4 && size < 1e6:
		return spell.Amount(math.Round(x/1e3)) + "k"
	case size >= 20:
		return spell.Amount(math.Round(x))
	case size < 1:
		return spell.Amount(math.Round(x*100) / 100)
	}
	return spell.Amount(math.Round(x*10) / 10)
}
