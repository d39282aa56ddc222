package plan

import (
	"slices"

	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// comparison runs every planner that suits the map on one problem.
type comparison struct {
	planners []*planner
	entries  []entry // of the first planners, which have finished
}

type entry struct {
	Name           string  `json:"planner"`
	Title          string  `json:"title,omitempty"` // of its panel
	Found          bool    `json:"found"`
	Cost           float64 `json:"cost"`
	Steps          int     `json:"steps"`
	Expanded       int     `json:"expanded"`
	OracleExpanded int     `json:"oracle_expanded,omitempty"`
	Seconds        float64 `json:"seconds"`
	Error          string  `json:"error,omitempty"`
	transcript
}

func newEntry(p *planner, g *grid.Graph, a answer) entry {
	return entry{
		Name:           p.name,
		Found:          a.Found,
		Cost:           a.Path.Cost(g).Float(),
		Steps:          len(a.Path.Moves),
		Expanded:       a.tiles(),
		OracleExpanded: a.OracleExpanded,
		Seconds:        a.Seconds,
	}
}

func newComparison(current *planner, g *grid.Graph) comparison {
	suited := slices.DeleteFunc(slices.Clone(allPlanners), func(p *planner) bool { return p.check(g) != nil })
	if !slices.Contains(allPlanners, current) {
		suited = append(suited, current)
	}
	return comparison{planners: suited}
}

func (r *run) compareAll(yield work.Yield) error {
	untraced := query{start: r.query.start, goal: r.query.goal}
	for _, p := range r.comparison.planners {
		yield.Now()
		a := r.answer                                                  // which saves running a slow program twice
		if p != r.planner || r.query.trace != nil && p.program == "" { // a trace would slow it down
			search, err := r.searchers.on(r.graph, p, r.options)
			if err != nil {
				return err
			}
			a = answer{}
			if err := untraced.run(search, &a, yield); err != nil {
				return err
			}
		}
		r.comparison.entries = append(r.comparison.entries, newEntry(p, r.graph, a))
	}
	return nil
}

func (c comparison) table(current *planner) view.Table {
	table := view.Table{Title: "All planners", Rows: [][]string{{"Planner", "Cost", "Moves", "Tiles"}}}
	for i, p := range c.planners {
		if p == current {
			table.Current = len(table.Rows)
		}
		cells := []string{view.Pending, view.Pending, view.Pending}
		if i < len(c.entries) {
			cells = c.entries[i].cells()
			if c.entries[i].OracleExpanded > 0 {
				table.Note = p.title + " first searches the whole map for distances, and its tiles count that."
			}
		}
		table.Rows = append(table.Rows, append([]string{p.title}, cells...))
	}
	return table
}

func (e entry) cells() []string {
	if !e.Found {
		return []string{"–", "–", "–"}
	}
	return []string{spell.Amount(e.Cost), spell.Count(e.Steps), spell.Count(e.Expanded)}
}
