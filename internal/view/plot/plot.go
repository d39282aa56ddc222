// Package plot draws figures for papers and reports, as PNG or SVG. It is too large for the browser's build.
package plot

import (
	"errors"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"pathlab/sprites"
)

// Format is a kind of picture.
type Format string

// The formats.
const (
	PNG Format = ".png"
	SVG Format = ".svg"
)

// FormatOf tells a format by a file's extension.
func FormatOf(path string) (Format, error) {
	if f := Format(strings.ToLower(filepath.Ext(path))); f == PNG || f == SVG {
		return f, nil
	}
	return "", errors.New("end the name in .png or .svg")
}

// Panel is one pair of axes.
type Panel struct {
	Title, X, Y string
	Series      []Series
	// Ticks, if set, label the x axis at exactly these places.
	Ticks      []plot.Tick
	LogX, LogY bool
}

// Tick is a labelled place on an axis.
type Tick = plot.Tick

// Series is a line, with a band or error bars where its points have a range.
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

type points []Point

func (p points) Len() int                    { return len(p) }
func (p points) XY(i int) (x, y float64)     { return p[i].X, p[i].Y }
func (p points) YError(i int) (_, _ float64) { return p[i].Y - p[i].Low, p[i].High - p[i].Y }

// colours can be told apart on white with any colour vision.
var colours = []sprites.Color{0x1F6FD0FF, 0xE0700FFF, 0x12906AFF, 0xB8489AFF, 0x4A4F5EFF, 0x4FB3E8FF, 0xB89A00FF}

// Write lays the panels out in columns.
func Write(w io.Writer, format Format, columns int, panels ...Panel) error {
	rows := (len(panels) + columns - 1) / columns
	width, height := vg.Length(columns)*13*vg.Centimeter, vg.Length(rows)*8.5*vg.Centimeter
	var canvas vg.CanvasWriterTo = vgsvg.New(width, height)
	if format == PNG {
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(150))}
	}
	const pad = 4 * vg.Millimeter
	tiles := draw.Tiles{Rows: rows, Cols: columns, PadX: pad, PadY: pad, PadTop: pad, PadBottom: pad, PadLeft: pad, PadRight: pad}
	for i, panel := range panels {
		p, err := panel.build()
		if err != nil {
			return err
		}
		p.Draw(tiles.At(draw.New(canvas), i%columns, i/columns))
	}
	_, err := canvas.WriteTo(w)
	return err
}

func (panel Panel) build() (*plot.Plot, error) {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text, p.Legend.Top = panel.Title, panel.X, panel.Y, true
	for _, style := range []*draw.TextStyle{&p.Title.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &p.Legend.TextStyle} {
		style.Font = font.Font{Typeface: "Liberation", Variant: "Sans", Size: min(style.Font.Size, 10)}
	}
	p.Title.TextStyle.Font.Size, p.Legend.Padding = 12, 2
	lines := plotter.NewGrid()
	lines.Vertical.Color, lines.Horizontal.Color = nil, color.Gray{0xE4}
	p.Add(lines)
	for i, series := range panel.Series {
		if series.Style == Dots { // side by side, so that none hides another
			series.Points = slices.Clone(series.Points)
			for k := range series.Points {
				series.Points[k].X += 0.5 * (float64(i) - float64(len(panel.Series)-1)/2) / float64(len(panel.Series))
			}
		}
		if err := series.add(p, colours[i%len(colours)]); err != nil {
			return nil, err
		}
	}
	if panel.LogX && p.X.Min > 0 && p.X.Min < p.X.Max {
		p.X.Scale, p.X.Min, p.X.Max = plot.LogScale{}, p.X.Min/1.15, p.X.Max*1.15
	} else if pad := max((p.X.Max-p.X.Min)/12, 0.3); len(panel.Ticks) > 0 {
		p.X.Min, p.X.Max = p.X.Min-pad, p.X.Max+pad
	}
	p.X.Tick.Marker, p.Y.Tick.Marker, p.Legend.Left = plot.TickerFunc(roundTicks), plot.TickerFunc(roundTicks), true
	if len(panel.Ticks) > 0 {
		p.X.Tick.Marker = plot.ConstantTicks(panel.Ticks)
	}
	// The legend gets room above the data.
	room := 0.04
	if len(panel.Series) > 1 {
		room += 0.1 * float64(min(len(panel.Series), 8))
	}
	if panel.LogY && p.Y.Min > 0 && p.Y.Min < p.Y.Max {
		p.Y.Scale, p.Y.Tick.Marker, p.Y.Max = plot.LogScale{}, plot.LogTicks{Prec: 1}, p.Y.Max*math.Pow(p.Y.Max/p.Y.Min, room)
	} else if p.Y.Min < p.Y.Max {
		p.Y.Max += (p.Y.Max - p.Y.Min) * room
	}
	return p, nil
}

// roundTicks marks about five multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	step := math.Pow(10, math.Floor(math.Log10((high-low)/6)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > 7 {
			step *= factor
		}
	}
	for i := math.Ceil(low / step); i*step <= high && len(ticks) < 12; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: strconv.FormatFloat(i*step+0, 'g', 7, 64)})
	}
	return ticks
}

func (s Series) add(p *plot.Plot, colour sprites.Color) error {
	data := points(s.Points)
	if len(data) == 0 {
		return nil
	}
	line, dots, err := plotter.NewLinePoints(data)
	if err != nil {
		return err
	}
	line.Color, line.Width, dots.Color, dots.Shape, dots.Radius = colour, 1.1, colour, draw.CircleGlyph{}, 2.4
	if s.Style == Band {
		outline := make(plotter.XYs, 2*len(data))
		for i, point := range data {
			outline[i], outline[len(outline)-1-i] = plotter.XY{X: point.X, Y: point.Low}, plotter.XY{X: point.X, Y: point.High}
		}
		p.Add(&plotter.Polygon{XYs: []plotter.XYs{outline}, Color: colour.Fade(0.25)})
	}
	var key plot.Thumbnailer = dots
	if s.Style != Dots {
		p.Add(line)
		key = line
	}
	if s.Style >= Errors {
		bars, err := plotter.NewYErrorBars(data)
		if err != nil {
			return err
		}
		bars.Color = colour
		p.Add(bars, dots)
	}
	if s.Name != "" {
		p.Legend.Add(s.Name, key)
	}
	return nil
}
