package plot

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Panel is one pair of axes.
type Panel struct {
	Title, X, Y string
	Series      []Series
	// Ticks, if set, label the x axis at exactly these places.
	Ticks []Tick
	// LogX and LogY ask for a logarithmic axis, which is used if everything on it is positive.
	LogX, LogY bool
	// YMin and YMax, unless they are equal, are the ends of the y axis whatever the data.
	YMin, YMax float64
}

// Tick is a labelled place on an axis.
type Tick = plot.Tick

func (panel Panel) build() (*plot.Plot, error) {
	p := plot.New()

	p.X.Label.Text = printable(panel.X)
	p.Y.Label.Text = printable(panel.Y)
	setStyle(p)
	count := float64(len(panel.Series))
	for i, series := range panel.Series {
		shift := 0.0
		if series.Style == Dots { // side by side, so that none hides another
			shift = 0.5 * (float64(i) - (count-1)/2) / count
		}
		if err := series.addTo(p, shift, pen(i)); err != nil {
			return nil, err
		}
	}
	panel.fitX(&p.X)
	panel.fitY(&p.Y)
	return p, nil
}

func typeface(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// setStyle sets the type and the grid lines.
func setStyle(p *plot.Plot) {
	for _, style := range []*draw.TextStyle{

		&p.X.Label.TextStyle, &p.X.Tick.Label,
		&p.Y.Label.TextStyle, &p.Y.Tick.Label,
	} {
		style.Font = typeface(min(style.Font.Size, 10))
	}

	lines := plotter.NewGrid()
	lines.Vertical.Color = nil
	lines.Horizontal.Color = color.Gray{Y: 0xE4}
	p.Add(lines)
}

// fitX chooses the scale, margins and ticks of an x axis that already spans the data.
// It takes in every tick too, so that a curve which ends early is seen to.
func (panel Panel) fitX(axis *plot.Axis) {
	var ticks []Tick
	for _, tick := range panel.Ticks {
		if finite(tick.Value) {
			ticks = append(ticks, Tick{Value: tick.Value, Label: printable(tick.Label)})
			axis.Min = min(axis.Min, tick.Value)
			axis.Max = max(axis.Max, tick.Value)
		}
	}
	switch {
	case panel.LogX && suitsLogScale(axis):
		const margin = 1.15
		axis.Scale = plot.LogScale{}
		axis.Min /= margin
		axis.Max *= margin
	case len(ticks) > 0:
		margin := max((axis.Max-axis.Min)/12, 0.3)
		axis.Min -= margin
		axis.Max += margin
	}
	widenIfFlat(axis)
	axis.Tick.Marker = plot.TickerFunc(roundTicks)
	if len(ticks) > 0 {
		axis.Tick.Marker = plot.ConstantTicks(ticks)
	}
}

// fitY does the same for the y axis.
func (panel Panel) fitY(axis *plot.Axis) {
	const room = 0.04 // above the data, as a share of its height
	axis.Tick.Marker = plot.TickerFunc(roundTicks)
	switch {
	case panel.YMin < panel.YMax:
		axis.Min, axis.Max = panel.YMin, panel.YMax
	case panel.LogY && suitsLogScale(axis):
		axis.Scale = plot.LogScale{}
		axis.Tick.Marker = plot.TickerFunc(logTicks)
		axis.Max *= math.Pow(axis.Max/axis.Min, room)
	case axis.Min < axis.Max:
		axis.Max += (axis.Max - axis.Min) * room
	}
	widenIfFlat(axis)
}

func suitsLogScale(axis *plot.Axis) bool { return axis.Min > 0 && axis.Min < axis.Max }

// widenIfFlat gives a range to an axis of one huge value. Gonum would add 1 each way, which such a value absorbs.
func widenIfFlat(axis *plot.Axis) {
	if axis.Min == axis.Max && axis.Max+1 == axis.Max {
		margin := math.Abs(axis.Max) / 10
		axis.Min -= margin
		axis.Max += margin
	}
}

// logTicks leaves out the powers of ten beyond the axis, for whose labels gonum would leave a gap.
func logTicks(low, high float64) []Tick {
	offAxis := func(tick Tick) bool { return tick.Value < low || tick.Value > high }
	return slices.DeleteFunc(plot.LogTicks{Prec: 1}.Ticks(low, high), offAxis)
}

// roundTicks marks about five multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) (ticks []Tick) {
	const mostTicks = 12
	step := math.Pow(10, math.Floor(math.Log10((high-low)/6)))
	for _, factor := range []float64{2, 2.5, 2} { // from 1 to 2, 5 and 10
		if (high-low)/step > 7 {
			step *= factor
		}
	}
	const slack = 1e-9 // in steps, so that rounding does not lose a tick at the very end
	for i := math.Ceil(low/step - slack); i <= high/step+slack && len(ticks) < mostTicks; i++ {
		value := max(low, min(i*step, high))
		label := strconv.FormatFloat(value+0, 'g', 7, 64) // adding 0 turns −0 into 0
		ticks = append(ticks, Tick{Value: value, Label: label})
	}
	return ticks
}
