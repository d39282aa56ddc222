package study

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"pathlab/internal/view/plot"
)

// headlines are the results that a plot shows by default: the first that the mode has.
var headlines = []string{"clean_success", "policy_cost", "sum_of_costs", "mean_time", "cost", "time", "ticks", "success"}

// checkFigure refuses, at the first run, a plot of a result that the mode does not have.
func (s *Study) checkFigure(r row) error {
	if _, known := r[s.figure.y]; s.figure.y != "" && !known {
		return fmt.Errorf("%s: [plot] y: use one of %s, not %.40q", s.path, strings.Join(slices.Sorted(maps.Keys(r)), ", "), s.figure.y)
	}
	return nil
}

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

// across returns the axis along the bottom: the one asked for, or else the longest, and one of numbers if there is any.
func (w *Work) across() axis {
	best, score := axis{values: []string{""}}, 0
	for _, a := range w.axes {
		if a.name == w.figure.x {
			return a
		}
		if merit := len(a.values) + MaxRuns*min(1, len(a.numbers())); merit > score && a.name != w.figure.panels {
			best, score = a, merit
		}
	}
	return best
}

func (w *Work) panels() []plot.Panel {
	const mostPanels, mostSeries = 12, 14
	x, y := w.across(), w.figure.y
	if y == "" {
		y = headlines[slices.IndexFunc(headlines, func(name string) bool { return w.rows[0][name] != nil })]
	}
	template, places, style := plot.Panel{X: x.name, Y: y + ": mean and 95% interval"}, x.numbers(), plot.Errors
	if places == nil {
		for style = plot.Dots; len(places) < len(x.values); {
			places = append(places, float64(len(places)))
		}
	}
	template.LogX = style == plot.Errors && slices.Min(places) > 0 && slices.Max(places) >= 30*slices.Min(places)
	for i, place := range places {
		template.Ticks = append(template.Ticks, plot.Tick{Value: place, Label: x.values[i]})
	}
	var panels []plot.Panel
	for run := 0; run < len(w.rows); run += w.seeds {
		values := w.values(run)
		var names []string
		for _, a := range w.axes {
			if a.name != x.name && a.name != w.figure.panels {
				names = append(names, a.name+" "+values[a.name])
			}
		}
		title, name := strings.TrimSpace(w.figure.panels+" "+values[w.figure.panels]), strings.Join(names, ", ")
		panel := findOrAdd(&panels, template, func(p *plot.Panel) *string { return &p.Title }, title)
		series := findOrAdd(&panel.Series, plot.Series{Style: style}, func(s *plot.Series) *string { return &s.Name }, name)
		if e := estimateOf(w.rows[run:run+w.seeds], y); e.n > 0 {
			if math.IsNaN(e.low) {
				e.low, e.high = e.mean, e.mean
			}
			series.Points = append(series.Points, plot.Point{X: places[slices.Index(x.values, values[x.name])], Y: e.mean, Low: e.low, High: e.high})
			slices.SortFunc(series.Points, func(a, b plot.Point) int { return int(math.Copysign(1, a.X-b.X)) })
		}
		panel.Series, panels = panel.Series[:min(len(panel.Series), mostSeries)], panels[:min(len(panels), mostPanels)]
	}
	return panels
}

func findOrAdd[T any](list *[]T, fresh T, key func(*T) *string, name string) *T {
	for i := range *list {
		if *key(&(*list)[i]) == name {
			return &(*list)[i]
		}
	}
	*key(&fresh) = name
	*list = append(*list, fresh)
	return &(*list)[len(*list)-1]
}
