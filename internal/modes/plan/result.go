package plan

import (
	"fmt"

	"pathlab/internal/mode"
)

type result struct {
	Status      string    `json:"status"`
	Cost        *float64  `json:"cost"`
	OptimalCost *float64  `json:"optimal_cost"`
	Length      *float64  `json:"length"`
	Steps       int       `json:"steps"`
	Expanded    int       `json:"expanded"`
	Seconds     float64   `json:"seconds"`
	Comparison  []entry   `json:"comparison,omitempty"`
	Path        mode.Path `json:"path"`
}

func (r result) Succeeded() bool { return r.Cost != nil }

func (r *run) Result() mode.Result {
	out := result{Status: "unreachable", Expanded: r.outcome.Expanded, Seconds: r.watch.Seconds}
	if path := r.outcome.Path; r.outcome.Found {
		out.Status, out.Steps, out.Path = "found", len(path.Moves), path.Tiles(r.graph.Size)
		out.Cost, out.OptimalCost, out.Length = new(path.Cost(r.graph).Float()), new(r.optimum.Float()), new(path.Length())
	}
	if r.comparison != nil {
		out.Comparison = r.comparison.entries
	}
	return out
}

func (r *run) Report() mode.Report {
	report := mode.Report{Legend: r.legend()}
	if r.comparison != nil {
		report.Table = r.comparison.table(r.planner)
	}
	cost, moves, took := "…", "…", "…"
	switch {
	case r.searching():
		report.Headline, report.Detail = r.planner.title+" is searching", "Its promise: "+r.planner.help+"."
		if r.planner == astar && !astar.optimal(r.graph, r.options) {
			report.Detail = "Its heuristic may overestimate here, so it promises only some path."
		}
	case !r.outcome.Found:
		report.Headline, report.Tone = "No path leads to the goal", mode.Failure
		report.Detail = fmt.Sprintf("%v cannot be reached from %v.", r.world.Goal, r.world.Start)
		cost, moves, took = "–", "–", mode.Duration(r.watch.Seconds)
	default:
		cost, moves, took = mode.Amount(r.track.Cost()), mode.Count(r.track.Moves()), mode.Duration(r.watch.Seconds)
		report.Headline, report.Tone, report.Detail = r.planner.title+" found a path", mode.Success, "No path costs less."
		if excess := r.track.Cost()/r.optimum.Float() - 1; excess > 1e-9 {
			report.Tone = mode.Warning
			report.Detail = fmt.Sprintf("It costs %s more than the least, %s.", mode.Percent(excess), mode.Amount(r.optimum.Float()))
		}
	}
	report.Add("Cost", cost)
	report.Add("Moves", moves)
	report.Add("Tiles expanded", mode.Count(r.shown()))
	report.Add(mode.TimeLabel, took)
	return report
}
