package plot

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// uncrowd keeps the labels of an x axis of some width from running into each other.
// Numbers can be read from their neighbours, so some are left out. Names cannot, so they are slanted.
func uncrowd(axis *plot.Axis, width vg.Length) {
	given, isGiven := axis.Tick.Marker.(plot.ConstantTicks)
	if !isGiven {
		return
	}
	const gap = 1.5 * vg.Millimeter
	ticks := slices.SortedFunc(slices.Values(given), func(a, b Tick) int { return cmp.Compare(a.Value, b.Value) })
	takenTo := vg.Length(math.Inf(-1))
	for i, tick := range ticks {
		centre := vg.Length(axis.Norm(tick.Value)) * width
		half := axis.Tick.Label.Width(tick.Label) / 2
		if centre-half >= takenTo+gap {
			takenTo = centre + half
			continue
		}
		if _, err := strconv.ParseFloat(tick.Label, 64); err != nil {
			slant(&axis.Tick.Label)
			return
		}
		ticks[i].Label = ""
	}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
}

func slant(label *draw.TextStyle) {
	label.Rotation = math.Pi / 5
	label.XAlign = draw.XRight
	label.YAlign = draw.YCenter
}
