package plan

import (
	"errors"
	"math"
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/modes/beside"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
)

// race is several planners side by side.
type race struct{ *beside.Runs[*run] }

func startRace(request mode.Request) (mode.Run, error) {
	if optionsOf(request.Setup).scenario != nil {
		return nil, errors.New("a scenario takes one program; to compare several on it, vary program in a study")
	}
	runs, err := beside.Start(beside.Mode[*run]{Noun: "planner", Variants: racers, Start: startRun}, request)
	return race{runs}, err
}

// racers returns a setup for each program, and then for each variant. Only the first compares the other planners.
func racers(s setup.Setup) ([]beside.Variant, error) {
	o := optionsOf(s)
	programs, err := o.programs()
	if err != nil {
		return nil, err
	}
	changes := o.beside
	if programs != nil { // a variant would otherwise run a program again, which none of the settings changes
		changes = nil
		for _, change := range o.beside {
			changes = append(changes, setting.Values{"planner": o.planner.name}.With(change))
		}
	}
	variants, err := beside.Variants(s, changes)
	if err != nil {
		return nil, err
	}
	if programs != nil {
		variants = slices.Concat(programVariants(variants[0].Setup, programs), variants[1:])
	}
	for i := 1; i < len(variants); i++ {
		variants[i].Setup = variants[i].WithDefaults(func(d *setting.Setting) bool { return d.Name == "compare" })
	}
	return variants, nil
}

func programVariants(s setup.Setup, programs []*setting.File) (variants []beside.Variant) {
	for _, file := range programs {
		one, _ := s.With(setup.Giving("program", file)) // any file is a valid value
		title := withoutExt(file.Path)
		if len(programs) == 1 {
			title = withoutExt(file.Name())
		}
		variants = append(variants, beside.Variant{Title: title, Setup: one})
	}
	return variants
}

// Seconds implements [beside.Comparable].
func (r *run) Seconds() float64 { return r.length() }

// Scores implements [beside.Comparable].
func (r *run) Scores() []beside.Score {
	cost, moves := r.track.Cost(), float64(r.track.Moves())
	if r.searching() {
		cost, moves = math.NaN(), math.NaN()
	} else if !r.answer.Found {
		cost, moves = math.Inf(1), math.Inf(1)
	}
	return []beside.Score{
		{Label: "Cost", Value: cost, Best: "Cheapest path"},
		{Label: "Moves", Value: moves},
		{Label: "Tiles", Value: float64(r.shown() + r.answer.OracleExpanded), Best: "Fewest tiles expanded"},
	}
}

// others returns the planners that --compare adds, which have no panel.
func (r race) others() (others comparison) {
	first := r.All[0].Run
	for i, p := range first.comparison.planners {
		if slices.ContainsFunc(r.All, func(panel *beside.Panel[*run]) bool { return panel.Run.planner == p }) {
			continue
		}
		others.planners = append(others.planners, p)
		if i < len(first.comparison.entries) {
			others.entries = append(others.entries, first.comparison.entries[i])
		}
	}
	return others
}

func (r race) Report() view.Report {
	report := r.Runs.Report()
	if r.All[0].Failure == nil {
		others := r.others().table(nil)
		report.Table.Rows = append(report.Table.Rows, others.Rows[1:]...)
	}
	return report
}

// Result is that of the first panel, with an entry for each in its comparison.
func (r race) Result() mode.Result {
	out := result{Status: "failed"}
	if first := r.All[0]; first.Failure == nil {
		out = first.Run.result()
	}
	out.Comparison = nil
	for _, panel := range r.All {
		e := newEntry(panel.Run.planner, panel.Run.graph, panel.Run.answer)
		if panel.Failure != nil {
			e = entry{Name: panel.Run.planner.name, Error: panel.Failure.Error()}
			out.anyFailed = true
		}
		e.Title = panel.Title
		e.transcript = panel.Run.transcript
		out.Comparison = append(out.Comparison, e)
	}
	out.Comparison = append(out.Comparison, r.others().entries...)
	return out
}
