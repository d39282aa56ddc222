package swarm

import (
	"io"

	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/maps/solution"
	"pathlab/planners/mapf"
	"pathlab/sprites"
)

type plannedResult struct {
	outcome
	planCosts
}

// planCosts sums up a plan. A figure is nil where there is no plan, or no bound.
type planCosts struct {
	SumOfCosts *int     `json:"sum_of_costs" mean:"successes"`
	LowerBound *int     `json:"lower_bound" mean:"successes"`
	Makespan   *int     `json:"makespan" mean:"successes"`
	CostRatio  *float64 `json:"cost_ratio" mean:"successes"`
}

func costsOf(plan solution.Plan, lowerBound *int) planCosts {
	costs := planCosts{LowerBound: lowerBound}
	if plan.Agents() == 0 {
		return costs
	}
	sum := plan.SumOfCosts()
	costs.SumOfCosts = &sum
	costs.Makespan = new(plan.Makespan())
	switch {
	case lowerBound == nil:
	case sum == *lowerBound: // also where both are 0
		costs.CostRatio = new(1.0)
	default:
		costs.CostRatio = mode.Finite(float64(sum) / float64(*lowerBound))
	}
	return costs
}

// excessOver says how a plan's sum of costs compares with its lower bound.
func excessOver(sum, lowerBound int) string {
	excess := float64(sum-lowerBound) / float64(max(1, lowerBound))
	return "The plan costs " + spell.Percent(excess) + " more than if none met another."
}

var statusOfPlan = map[mapf.Outcome]status{mapf.Solved: arrived, mapf.Impossible: stuck, mapf.GaveUp: timeout}

func (p *planned) Result() mode.Result {
	out := plannedResult{planCosts: costsOf(p.plan, new(p.costs.LowerBound))}
	out.outcome = outcome{
		Status:     statusOfPlan[p.outcome],
		Agents:     len(p.trips),
		NotArrived: []int{},
		Time:       float64(p.makespan),
		Seconds:    p.job.Seconds,
	}
	for agent, trip := range p.trips {
		if !p.hasPlan() && trip.Start != trip.Goal {
			out.NotArrived = append(out.NotArrived, agent)
		}
	}
	out.Arrived = out.Agents - len(out.NotArrived)
	for _, moves := range p.plan.Steps() {
		out.Events += len(moves)
	}
	return out
}

func (p *planned) verdict() view.Verdict {
	switch {
	case p.refining:
		return view.Neutral.Says("Refining the plan", "Delayed agents are routed again, a few at a time.")
	case !p.job.Done():
		return view.Neutral.Says("Planning", "Every agent's moves are fixed in advance.")
	case p.outcome == mapf.Impossible:
		return view.Failure.Says("There is no solution", "These agents cannot all reach their goals.")
	case p.outcome == mapf.GaveUp:
		return view.Failure.Says("No plan was found",
			"The search reached its limit of time or memory. There may be no solution.")
	}
	headline := "Planned for " + spell.Plural(len(p.trips), "agent")
	return view.Success.Says(headline, excessOver(p.costs.Sum, p.costs.LowerBound))
}

func (p *planned) Report() view.Report {
	report := view.Report{Verdict: p.verdict(), Legend: p.legend()}
	if !p.hasPlan() && !p.refining {
		return report
	}
	report.Add("Sum of costs", spell.Count(p.costs.Sum))
	report.Add("Lower bound", spell.Count(p.costs.LowerBound))
	report.Add("Makespan", spell.Count(p.costs.Makespan))
	report.Add("Step", spell.Count(int(p.clock)))
	p.reportBlocked(&report)
	report.Add(view.TimeLabel, spell.Duration(p.job.Seconds))
	if p.refine > 0 {
		report.Add("Before refining", spell.Count(p.first.Sum))
		report.Charts = []view.Chart{{
			Title:  "Sum of costs while refining",
			XUnit:  "s",
			Series: []view.Series{p.history.Series(sprites.Accent)},
			Rules:  []view.Rule{{At: float64(p.costs.LowerBound), Color: sprites.Faint}},
		}}
	}
	return report
}

// writeSolution writes the plan, or while it is being refined, the best so far.
func (p *planned) writeSolution(w io.Writer) error {
	if !p.refining {
		return p.playback.writeSolution(w)
	}
	plan, err := p.bestPlan()
	if err != nil {
		return err
	}
	return plan.Write(w)
}
