package swarm

import (
	"fmt"
	"slices"
	"strconv"

	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/maps/solution"
	"pathlab/sprites"
)

const (
	valid   status = "valid"
	invalid status = "invalid"
)

type replayResult struct {
	Status status `json:"status"`
	Agents int    `json:"agents"`
	planCosts
	// ConflictCount counts them all. Conflicts lists the earliest, up to [solution.MaxListed].
	ConflictCount int              `json:"conflict_count"`
	Conflicts     []conflictResult `json:"conflicts"`
	Seconds       float64          `json:"seconds"`
}

type conflictResult struct {
	Kind   solution.Kind `json:"kind"`
	Time   int           `json:"time"`
	Tile   [2]int        `json:"tile"`
	Agents []int         `json:"agents"`
	Other  *[2]int       `json:"other_tile,omitempty"`
}

func (r replayResult) Succeeded() bool { return r.Status == valid }

func (r *replay) Result() mode.Result {
	out := replayResult{
		Status:        valid,
		Agents:        r.plan.Agents(),
		planCosts:     costsOf(r.plan, r.lowerBound),
		ConflictCount: r.conflicts.Count,
		Conflicts:     []conflictResult{},
		Seconds:       r.job.Seconds,
	}
	if r.conflicts.Count > 0 {
		out.Status = invalid
	}
	for _, c := range r.conflicts.Listed {
		one := conflictResult{Kind: c.Kind, Time: c.Step, Tile: [2]int{c.Tile.X, c.Tile.Y}, Agents: c.Agents}
		if c.Other != c.Tile {
			one.Other = &[2]int{c.Other.X, c.Other.Y}
		}
		out.Conflicts = append(out.Conflicts, one)
	}
	return out
}

func (r *replay) Report() view.Report {
	if !r.checked {
		return view.Report{Verdict: view.Neutral.Says("Checking the plan", "Reading "+r.replayed.Name()+".")}
	}
	report := view.Report{Verdict: r.verdict(), Legend: r.legend()}
	report.Add("Sum of costs", spell.Count(r.plan.SumOfCosts()))
	report.Add("Lower bound", r.spellLowerBound())
	report.Add("Makespan", spell.Count(r.makespan))
	report.Add("Step", spell.Count(int(r.clock)))
	report.Add("Agents", spell.Count(r.plan.Agents()))
	if r.conflicts.Count > 0 {
		report.Table = r.conflictTable()
		key := view.Key{Art: sprites.IconClose, Color: sprites.Bad, Label: "conflict"}
		report.Legend = slices.Insert(report.Legend, 0, key)
	}
	return report
}

func (r *replay) spellLowerBound() string {
	switch {
	case r.lowerBound != nil:
		return spell.Count(*r.lowerBound)
	case r.job.Done():
		return "no path"
	}
	return view.Pending
}

func (r *replay) verdict() view.Verdict {
	if r.conflicts.Count > 0 {
		c := r.conflicts.Listed[r.conflictInFocus()]
		detail := fmt.Sprintf("At step %s, %v.", spell.Count(c.Step), c)
		if c.Kind == solution.Wall && c.Step == 0 {
			detail += fmt.Sprintf(" Is the plan for this map, %s?", r.setup.MapName())
		}
		return view.Failure.Says("Invalid plan: "+spell.Plural(r.conflicts.Count, "conflict"), detail)
	}
	detail := "No agent meets another or a wall, and each goes from its start to its goal."
	if r.expected == nil {
		detail = "No agent meets another or a wall. With a scenario, the starts and goals are checked too."
	}
	return view.Success.Says("The plan is valid", detail)
}

// conflictInFocus is the one that the user has jumped to, or else the first.
func (r *replay) conflictInFocus() int {
	if shown := r.SharedMarks().Shown; shown != nil {
		return *shown
	}
	return 0
}

// conflictTable lists the page of conflicts that holds the one in focus.
func (r *replay) conflictTable() view.Table {
	const perPage = 8
	listed := r.conflicts.Listed
	first := r.conflictInFocus() / perPage * perPage
	page := listed[first:min(first+perPage, len(listed))]
	table := view.Table{Title: "Conflicts", Rows: [][]string{{"Kind", "Step", "Tile", "Agents"}}}
	for _, c := range page {
		table.Rows = append(table.Rows, []string{string(c.Kind), spell.Count(c.Step), c.Tile.String(), agentsOf(c)})
	}
	if r.SharedMarks().Shown != nil {
		table.Current = 1 + r.conflictInFocus() - first
	}
	if len(page) < r.conflicts.Count {
		last := first + len(page)
		table.Note = spell.Count(first+1) + " to " + spell.Count(last) + " of " + spell.Count(r.conflicts.Count) + "."
		if last < r.conflicts.Count && !r.watched {
			table.Note += " --json lists more."
		}
	}
	if len(listed) < r.conflicts.Count {
		table.Note += " Only the first " + spell.Count(len(listed)) + " are marked."
	}
	return table
}

func agentsOf(c solution.Conflict) string {
	first := strconv.Itoa(c.Agents[0])
	switch len(c.Agents) {
	case 1:
		return first
	case 2:
		return first + ", " + strconv.Itoa(c.Agents[1])
	}
	return first + ", …"
}
