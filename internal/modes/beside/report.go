package beside

import (
	"math"
	"slices"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// Score is one figure of a run, of which less is better.
type Score struct {
	Label string
	// Value is NaN while it is not known, and infinite where the run has failed to get one.
	Value float64
	// Best introduces the runs that have the least, such as "Cheapest path". Without it, the verdict leaves it out.
	Best string
}

func (s Score) text() string {
	switch {
	case math.IsNaN(s.Value):
		return view.Pending
	case math.IsInf(s.Value, 1):
		return "–"
	}
	return spell.Amount(s.Value)
}

// Draw implements [mode.Run].
func (r *Runs[R]) Draw(v *view.View) {
	r.hovered = v.Panel
	for i, p := range r.All {
		v.InPanel(i, r.request.Tiles.Size, func() {
			if p.Failure == nil {
				p.Run.Draw(v)
				return
			}
			v.Terrain(r.request.Tiles, func(grid.Cell) sprites.Color { return sprites.Backdrop.Fade(0.6) })
		})
		v.PanelCaption(i, r.request.Tiles.Size, p.Title, p.summary())
	}
}

// summary is what the caption has room for beside the title.
func (p *Panel[R]) summary() string {
	if p.Failure != nil {
		return "failed"
	}
	var parts []string
	for _, score := range p.Run.Scores() {
		if score.Best != "" && !math.IsNaN(score.Value) {
			parts = append(parts, strings.ToLower(score.Label)+" "+score.text())
		}
	}
	return strings.Join(parts, " · ")
}

// Report implements [mode.Run]. Its legend is that of the first run.
func (r *Runs[R]) Report() view.Report {
	report := view.Report{Verdict: r.verdict(), Table: r.table()}
	for _, p := range r.All {
		sections := mode.SectionsOf(p.Failure)
		if p.Failure != nil {
			report.Sections = append(report.Sections, view.Section{Title: p.Title + " failed", Text: p.Failure.Error()})
		} else {
			own := p.Run.Report()
			sections = own.Sections
			if report.Legend == nil {
				report.Legend = own.Legend
			}
		}
		for _, section := range sections {
			section.Title = p.Title + ": " + section.Title
			report.Sections = append(report.Sections, section)
		}
	}
	return report
}

func (r *Runs[R]) table() view.Table {
	header := []string{strings.ToUpper(r.mode.Noun[:1]) + r.mode.Noun[1:]}
	for _, score := range r.All[0].Run.Scores() {
		header = append(header, score.Label)
	}
	table := view.Table{Title: "Side by side", Rows: [][]string{header}}
	for i, p := range r.All {
		row := []string{p.Title}
		for _, score := range p.scores() {
			row = append(row, score.text())
		}
		table.Rows = append(table.Rows, row)
		table.Colors = append(table.Colors, sprites.Series(i))
	}
	return table
}

func (p *Panel[R]) scores() []Score {
	scores := p.Run.Scores()
	if p.Failure != nil {
		for i := range scores {
			scores[i].Value = math.Inf(1)
		}
	}
	return scores
}

func (r *Runs[R]) verdict() view.Verdict {
	headline := spell.Plural(len(r.All), r.mode.Noun) + " side by side"
	unknown := func(s Score) bool { return math.IsNaN(s.Value) }
	if slices.ContainsFunc(r.All, func(p *Panel[R]) bool { return slices.ContainsFunc(p.scores(), unknown) }) {
		return view.Neutral.Says(headline, "They run in step, on the same map.")
	}
	var sentences []string
	for column, score := range r.All[0].Run.Scores() {
		if best := r.best(column); score.Best != "" && best != "" {
			sentences = append(sentences, score.Best+": "+best+".")
		}
	}
	if failed := len(r.All) - len(r.Going()); failed > 0 {
		sentences = append(sentences, spell.Count(failed)+" failed.")
		return view.Warning.Says(headline, strings.Join(sentences, " "))
	}
	return view.Success.Says(headline, strings.Join(sentences, " "))
}

// best names the runs that have the least of a score. It is empty if none has the score at all.
func (r *Runs[R]) best(column int) string {
	const rounding = 1e-9
	least := math.Inf(1)
	for _, p := range r.All {
		least = min(least, p.scores()[column].Value)
	}
	var titles []string
	for _, p := range r.All {
		if p.scores()[column].Value <= least+rounding {
			titles = append(titles, p.Title)
		}
	}
	switch {
	case math.IsInf(least, 1):
		return ""
	case len(titles) == len(r.All):
		return "all alike"
	}
	return spell.List(titles)
}
