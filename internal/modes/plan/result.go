package plan

import (
	"fmt"

	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
)

type result struct {
	Status         string    `json:"status"`
	Cost           *float64  `json:"cost"`
	OptimalCost    *float64  `json:"optimal_cost"`
	Length         *float64  `json:"length"`
	Steps          int       `json:"steps" mean:"successes"`
	Expanded       int       `json:"expanded"`
	OracleExpanded int       `json:"oracle_expanded,omitempty"`
	Seconds        float64   `json:"seconds"`
	Comparison     []entry   `json:"comparison,omitempty"`
	Path           mode.Path `json:"path"`
	transcript

	anyFailed bool // of the programs side by side
}

func (r result) Succeeded() bool { return r.Cost != nil && !r.anyFailed }

func (r *run) Result() mode.Result { return r.result() }

func (r *run) result() result {
	out := result{
		Status:         "unreachable",
		Expanded:       r.answer.tiles(),
		OracleExpanded: r.answer.OracleExpanded,
		Seconds:        r.answer.Seconds,
		Comparison:     r.comparison.entries,
		transcript:     r.transcript,
	}
	if !r.answer.Found {
		return out
	}
	path := r.answer.Path
	out.Status = "found"
	out.Cost = new(path.Cost(r.graph).Float())
	out.OptimalCost = new(r.optimum.Float())
	out.Length = new(path.Length())
	out.Steps = len(path.Moves)
	out.Path = path.Tiles(r.graph.Size)
	return out
}

func (r *run) Report() view.Report {
	report := view.Report{Verdict: r.verdict(), Legend: r.legend(), Sections: r.transcript.sections()}
	if r.compare {
		report.Table = r.comparison.table(r.planner)
	}
	cost, moves := spell.Amount(r.track.Cost()), spell.Count(r.track.Moves())
	took := spell.Duration(r.answer.Seconds)
	if r.searching() {
		cost, moves, took = view.Pending, view.Pending, view.Pending
	} else if !r.answer.Found {
		cost, moves = "–", "–"
	}
	report.Add("Cost", cost)
	report.Add("Moves", moves)
	report.Add("Tiles expanded", spell.Count(r.shown()+r.answer.OracleExpanded))
	if r.answer.OracleExpanded > 0 {
		report.Add("Of those, by the oracle", spell.Count(r.answer.OracleExpanded))
	}
	report.Add(view.TimeLabel, took)
	return report
}

func (r *run) verdict() view.Verdict {
	if r.searching() {
		promise := "Its promise: " + r.planner.help + "."
		if r.planner == astar && !astar.optimal(r.graph, r.options) {
			promise = "Its heuristic may overestimate here, so it promises only some path."
		}
		return view.Neutral.Says(r.planner.title+" is searching", promise)
	}
	if !r.answer.Found {
		detail := fmt.Sprintf("%v cannot be reached from %v.", r.setup.Goal, r.setup.Start)
		return view.Failure.Says("No path leads to the goal", detail)
	}
	headline := r.planner.title + " found a path"
	least := r.optimum.Float()
	if excess := r.track.Cost()/least - 1; excess > 1e-9 {
		detail := fmt.Sprintf("It costs %s more than the least, %s.", spell.Percent(excess), spell.Amount(least))
		return view.Warning.Says(headline, detail)
	}
	return view.Success.Says(headline, "No path costs less.")
}
