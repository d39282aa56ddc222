package plan

import (
	"slices"

	"pathlab/internal/mode"
	"pathlab/planners"
	"pathlab/sim/grid"
)

// comparison runs every planner on one problem, in the background.
type comparison struct {
	job     *mode.Job
	entries []entry
	field   []*planner // those that suit the map
}

type entry struct {
	planner  *planner
	Name     string  `json:"planner"`
	Found    bool    `json:"found"`
	Cost     float64 `json:"cost"`
	Steps    int     `json:"steps"`
	Expanded int     `json:"expanded"`
	Seconds  float64 `json:"seconds"`
}

func newComparison(searchers garage, current *planner, g *grid.Graph, q query, o *options) *comparison {
	c := &comparison{field: slices.DeleteFunc(slices.Clone(allPlanners), func(p *planner) bool { return p.check(g) != nil })}
	if !slices.Contains(allPlanners, current) {
		c.field = append(c.field, current)
	}
	q.trace = nil
	c.job = mode.NewJob(func(pause func()) error {
		for _, p := range c.field {
			pause()
			search, err := searchers.searcher(p, g, o)
			if err != nil {
				return err
			}
			var result planners.Result
			var watch mode.Stopwatch
			if err := q.answer(search, &result, &watch, pause); err != nil {
				return err
			}
			c.entries = append(c.entries, entry{p, p.name, result.Found, result.Path.Cost(g).Float(), len(result.Path.Moves), result.Expanded, watch.Seconds})
		}
		return nil
	})
	return c
}

func (c *comparison) table(current *planner) mode.Table {
	table := mode.Table{Title: "All planners", Rows: [][]string{{"Planner", "Cost", "Moves", "Tiles"}}}
	for _, p := range c.field {
		row := []string{p.title, "…", "…", "…"}
		if i := slices.IndexFunc(c.entries, func(e entry) bool { return e.planner == p }); i >= 0 && c.entries[i].Found {
			e := c.entries[i]
			row = []string{p.title, mode.Amount(e.Cost), mode.Count(e.Steps), mode.Count(e.Expanded)}
		} else if i >= 0 {
			row = []string{p.title, "–", "–", "–"}
		}
		if p == current {
			table.Current = len(table.Rows)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
