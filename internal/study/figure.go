package study

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"pathlab/internal/estimate"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/plot"
	"pathlab/internal/view/spell"
)

// headlines are the results that a plot shows by default: the first that the runs have.
var headlines = []string{"clean_success", "policy_cost", "sum_of_costs", "mean_time", "cost", "time", "ticks"}

const (
	mostResults = 4
	mostPanels  = 48 // for each result
	mostSeries  = 14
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
		if merit > bestMerit && a.name != w.panelsAxis() {
			best = a
			bestMerit = merit
		}
	}
	return best
}

// panelsAxis names the setting that has a panel for each value, if any. Where each map has instances of its own,
// that is the map unless the study says otherwise.
func (s *Study) panelsAxis() string {
	pairsMaps := len(s.instances) > 1 || s.instances[""] == nil
	if s.figure.panels == "" && pairsMaps && s.figure.x != "map" && len(s.axes) > 1 {
		return "map"
	}
	return s.figure.panels
}

// plotted returns the results to plot.
func (w *Work) plotted() []string {
	if len(w.figure.results) > 0 {
		return w.figure.results
	}
	first := max(0, slices.IndexFunc(w.trials, func(t trial) bool { return !t.refused() }))
	for _, name := range headlines {
		if w.trials[first].row[name] != nil {
			return []string{name}
		}
	}
	return []string{successField}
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
	panel.LogX = suitsLogScale(places)
	return panel, plot.Errors
}

// suitsLogScale is for values that span a wide range, and whose closest two lie further apart on such a scale.
func suitsLogScale(values []float64) bool {
	sorted := slices.Sorted(slices.Values(values))
	first, last := sorted[0], sorted[len(sorted)-1]
	if first <= 0 || last < 30*first {
		return false
	}
	leastGap := func(scale func(float64) float64) float64 {
		least := math.Inf(1)
		for i := 1; i < len(sorted); i++ {
			least = min(least, scale(sorted[i])-scale(sorted[i-1]))
		}
		return least / (scale(last) - scale(first))
	}
	return leastGap(math.Log) >= leastGap(func(x float64) float64 { return x })
}

// drawing is a figure while it is being made, with what its caption must own up to.
type drawing struct {
	*Work
	x                                           axis
	sizes                                       []int // the N of each point
	hasHollow, hasGap, mixesFailures, overflows bool
}

func (w *Work) draw() plot.Figure {
	d := &drawing{Work: w, x: w.xAxis()}
	var byResult [][]plot.Panel
	for _, name := range w.plotted() {
		byResult = append(byResult, d.panelsOf(name))
	}
	return plot.Figure{Rows: arrangeInRows(byResult), Caption: d.caption()}
}

// arrangeInRows puts the results of one panel's value beneath each other, or side by side if there is one value.
func arrangeInRows(byResult [][]plot.Panel) (rows [][]plot.Panel) {
	count := len(byResult[0])
	if count == 1 {
		return slices.Collect(slices.Chunk(slices.Concat(byResult...), 2))
	}
	side := math.Sqrt(float64(count * len(byResult))) // of a square figure
	bands := int(math.Ceil(float64(count) / math.Ceil(side)))
	columns := (count + bands - 1) / bands
	for first := 0; first < count; first += columns {
		for _, panels := range byResult {
			rows = append(rows, panels[first:min(first+columns, count)])
		}
	}
	return rows
}

func (d *drawing) caption() []string {
	var lines []string
	if len(d.sizes) > 0 {
		count := spell.Plural(slices.Max(d.sizes), d.unit())
		if least := slices.Min(d.sizes); least < slices.Max(d.sizes) {
			count = spell.Count(least) + " to " + count
		}
		lines = append(lines, "Each dot is a mean over "+count+", with its 95% interval.")
	}
	if d.mixesFailures {
		lines = append(lines, "Some means include runs that failed.")
	}
	if d.hasHollow {
		lines = append(lines, "A hollow dot leaves out runs that were refused, or failed to give the result.")
	}
	if d.hasGap {
		lines = append(lines, "There is no dot where every run was refused, or failed to give the result.")
	}
	if d.overflows {
		lines = append(lines, "Some panels or lines did not fit; "+summaryFile+" has them all.")
	}
	return lines
}

func (d *drawing) panelsOf(result string) (panels []plot.Panel) {
	how := averagingOf(d.kind)[result]
	empty, style := d.x.layout()
	empty.Y = result
	isShare := how == asShare || how == asYesOrNo
	if how == overSuccesses {
		empty.Y += " of successes"
	}
	for pool := range d.pools() {
		values := combination(d.axes, pool)
		empty.Title = d.title(values)
		panel := findOrAdd(&panels, empty, mostPanels, func(p plot.Panel) string { return p.Title })
		var series *plot.Series
		if panel != nil {
			fresh := plot.Series{Name: d.seriesName(values, d.x), Style: style}
			series = findOrAdd(&panel.Series, fresh, mostSeries, func(s plot.Series) string { return s.Name })
		}
		if series == nil {
			d.overflows = true
			continue
		}
		e := estimateOf(d.pool(pool), result, how)
		if e.N == 0 {
			d.hasGap = true
			continue
		}
		d.sizes = append(d.sizes, e.N)
		d.hasHollow = d.hasHollow || e.partial
		countsFailures := e.failed > 0 && e.runs+e.refused == len(d.pool(pool))
		d.mixesFailures = d.mixesFailures || countsFailures && !isShare
		place := empty.Ticks[slices.Index(d.x.values, values[d.x.name])].Value
		series.Points = append(series.Points, pointAt(place, e))
		slices.SortFunc(series.Points, func(a, b plot.Point) int { return cmp.Compare(a.X, b.X) })
	}
	if isShare {
		fitShares(panels)
	}
	return panels
}

// fitShares gives the panels one y axis, which ends at 1. It starts at 0, unless that would leave half of it empty.
func fitShares(panels []plot.Panel) {
	lowest := 0.9
	for _, panel := range panels {
		for _, series := range panel.Series {
			for _, point := range series.Points {
				lowest = min(lowest, point.Low)
			}
		}
	}
	for i := range panels {
		panels[i].YMax = 1
		if lowest > 0.5 {
			panels[i].YMin = math.Floor(10*lowest) / 10
		}
	}
}

// title names a panel. A map's name needs no word before it.
func (d *drawing) title(values setting.Values) string {
	name := d.panelsAxis()
	if name == "map" {
		return strings.TrimSuffix(values[name], ".map")
	}
	return strings.TrimSpace(name + " " + values[name])
}

// seriesName lists the settings that neither the x axis nor the panels show.
func (w *Work) seriesName(values setting.Values, x axis) string {
	var names []string
	for _, a := range w.axes {
		if a.name != x.name && a.name != w.panelsAxis() {
			names = append(names, a.name+" "+values[a.name])
		}
	}
	return strings.Join(names, ", ")
}

func pointAt(x float64, e pooled) plot.Point {
	point := plot.Point{X: x, Y: e.Mean, Low: e.Low, High: e.High, Hollow: e.partial}
	if e.Method == estimate.None {
		point.Low, point.High = e.Mean, e.Mean
	}
	return point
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
