package study

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"pathlab/internal/estimate"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/plot"
)

// headlines are the results that a plot shows by default: the first that the runs have.
var headlines = []string{"clean_success", "policy_cost", "sum_of_costs", "mean_time", "cost", "time", "ticks"}

const (
	mostPanels = 12
	mostSeries = 14
)

// numbers returns an axis's values as numbers, or nil if they are names.
func (a axis) numbers() (numbers []float64) {
	for _, text := range a.values {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return nil
		}
		numbers = append(numbers, x)
	}
	return numbers
}

// xAxis returns the axis along the bottom: the one asked for, or else the longest, with numbers before names.
func (w *Work) xAxis() axis {
	best := axis{values: []string{""}}
	bestMerit := 0
	for _, a := range w.axes {
		if a.name == w.figure.x {
			return a
		}
		merit := len(a.values)
		if a.numbers() != nil {
			merit += MaxRuns
		}
		if merit > bestMerit && a.name != w.figure.panels {
			best = a
			bestMerit = merit
		}
	}
	return best
}

// yField returns the result to plot.
func (w *Work) yField() string {
	if w.figure.y != "" {
		return w.figure.y
	}
	for _, name := range headlines {
		if w.rows[0][name] != nil {
			return name
		}
	}
	return successField
}

// layout returns an empty panel with an axis's values as its ticks, and the style that suits them.
func (a axis) layout() (plot.Panel, plot.Style) {
	panel := plot.Panel{X: a.name}
	places := a.numbers()
	if places == nil {
		for i, name := range a.values {
			panel.Ticks = append(panel.Ticks, plot.Tick{Value: float64(i), Label: name})
		}
		return panel, plot.Dots
	}
	for i, place := range places {
		panel.Ticks = append(panel.Ticks, plot.Tick{Value: place, Label: a.values[i]})
	}
	panel.LogX = slices.Min(places) > 0 && slices.Max(places) >= 30*slices.Min(places)
	return panel, plot.Errors
}

func (w *Work) panels() []plot.Panel {
	x, y := w.xAxis(), w.yField()
	how := averagingOf(w.kind)[y]
	empty, style := x.layout()
	empty.Y = y + ": mean and 95% interval"
	if how == overSuccesses {
		empty.Y = y + " of successes: mean and 95% interval"
	}

	var panels []plot.Panel
	for first := 0; first < len(w.rows); first += w.seeds {
		values := w.values(first)
		empty.Title = strings.TrimSpace(w.figure.panels + " " + values[w.figure.panels])
		panel := findOrAdd(&panels, empty, mostPanels, func(p plot.Panel) string { return p.Title })
		if panel == nil {
			continue
		}
		fresh := plot.Series{Name: w.seriesName(values, x), Style: style}
		series := findOrAdd(&panel.Series, fresh, mostSeries, func(s plot.Series) string { return s.Name })
		e := estimateOf(w.rows[first:first+w.seeds], y, how)
		if series == nil || e.N == 0 {
			continue
		}
		place := empty.Ticks[slices.Index(x.values, values[x.name])].Value
		series.Points = append(series.Points, pointAt(place, e))
		slices.SortFunc(series.Points, func(a, b plot.Point) int { return cmp.Compare(a.X, b.X) })
	}
	return panels
}

// seriesName lists the settings that neither the x axis nor the panels show.
func (w *Work) seriesName(values setting.Values, x axis) string {
	var names []string
	for _, a := range w.axes {
		if a.name != x.name && a.name != w.figure.panels {
			names = append(names, a.name+" "+values[a.name])
		}
	}
	return strings.Join(names, ", ")
}

func pointAt(x float64, e estimate.Estimate) plot.Point {
	if e.Method == estimate.None {
		return plot.Point{X: x, Y: e.Mean, Low: e.Mean, High: e.Mean}
	}
	return plot.Point{X: x, Y: e.Mean, Low: e.Low, High: e.High}
}

// findOrAdd returns the element with the same name as fresh, which it adds if need be. It is nil if the list is full.
func findOrAdd[T any](list *[]T, fresh T, most int, name func(T) string) *T {
	for i, element := range *list {
		if name(element) == name(fresh) {
			return &(*list)[i]
		}
	}
	if len(*list) == most {
		return nil
	}
	*list = append(*list, fresh)
	return &(*list)[len(*list)-1]
}
