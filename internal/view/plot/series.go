package plot

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// Series is a line, with a band or error bars where its points have a range.
// A point that is not finite is left out, and so is an end of a range that is not.
type Series struct {
	Name   string
	Points []Point
	Style  Style
}

// Style is how a series is drawn.
type Style int

// The styles.
const (
	Line   Style = iota
	Band         // a line within a shaded range
	Errors       // joined dots with error bars
	Dots         // the same, not joined
)

func (s Style) hasDots() bool { return s == Errors || s == Dots }

// Point is a value, and its range.
type Point struct {
	X, Y, Low, High float64
	// Hollow sets its dot apart, for a reason that the caption gives.
	Hollow bool
}

// points has the methods by which gonum reads data.
type points []Point

func (p points) Len() int                            { return len(p) }
func (p points) XY(i int) (x, y float64)             { return p[i].X, p[i].Y }
func (p points) YError(i int) (below, above float64) { return p[i].Y - p[i].Low, p[i].High - p[i].Y }

// outline goes along the low ends of the ranges, and back along the high ends.
func (p points) outline() plotter.XYs {
	outline := make(plotter.XYs, 2*len(p))
	for i, point := range p {
		outline[i] = plotter.XY{X: point.X, Y: point.Low}
		outline[len(outline)-1-i] = plotter.XY{X: point.X, Y: point.High}
	}
	return outline
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// drawable returns the finite part of the series, shifted along the x axis.
func (s Series) drawable(shift float64) points {
	var data points
	for _, point := range s.Points {
		if !finite(point.X) || !finite(point.Y) {
			continue
		}
		if !finite(point.Low) {
			point.Low = point.Y
		}
		if !finite(point.High) {
			point.High = point.Y
		}
		point.X += shift
		data = append(data, point)
	}
	return data
}

func (s Series) addTo(p *plot.Plot, shift float64, pen pen) error {
	data := s.drawable(shift)
	if len(data) == 0 {
		return nil
	}
	line, dots, err := plotter.NewLinePoints(data)
	if err != nil {
		return err
	}
	line.LineStyle = pen.line()
	dots.GlyphStyleFunc = func(i int) draw.GlyphStyle { return pen.dot(data[i].Hollow) }
	if s.Style == Band {
		p.Add(&plotter.Polygon{XYs: []plotter.XYs{data.outline()}, Color: pen.colour().Fade(0.25)})
	}
	if s.Style != Dots {
		p.Add(line)
	}
	if s.Style.hasDots() {
		bars, err := plotter.NewYErrorBars(data)
		if err != nil {
			return err
		}
		bars.Color = pen.colour().Fade(0.6)
		p.Add(bars, dots)
	}
	return nil
}
