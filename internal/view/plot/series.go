package plot

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"pathlab/sprites"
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

// Point is a value, and its range.
type Point struct{ X, Y, Low, High float64 }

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

func (s Series) addTo(p *plot.Plot, shift float64, colour sprites.Color) error {
	data := s.drawable(shift)
	if len(data) == 0 {
		return nil
	}
	line, dots, err := plotter.NewLinePoints(data)
	if err != nil {
		return err
	}
	line.Color = colour
	line.Width = 1.1
	dots.Color = colour
	dots.Shape = draw.CircleGlyph{}
	dots.Radius = 2.4
	if s.Style == Band {
		p.Add(&plotter.Polygon{XYs: []plotter.XYs{data.outline()}, Color: colour.Fade(0.25)})
	}
	var legendMark plot.Thumbnailer = dots
	if s.Style != Dots {
		p.Add(line)
		legendMark = line
	}
	if s.Style == Errors || s.Style == Dots {
		bars, err := plotter.NewYErrorBars(data)
		if err != nil {
			return err
		}
		bars.Color = colour
		p.Add(bars, dots)
	}
	if s.Name != "" {
		p.Legend.Add(printable(s.Name), legendMark)
	}
	return nil
}
