package swarm

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/planners/mapf"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

type plannedResult struct {
	outcome
	SumOfCosts *int `json:"sum_of_costs"`
	LowerBound int  `json:"lower_bound"`
	Makespan   *int `json:"makespan"`
}

var statusOfPlan = map[mapf.Outcome]status{mapf.Solved: arrived, mapf.Impossible: stuck, mapf.GaveUp: timeout}

func (p *planned) Result() mode.Result {
	out := plannedResult{LowerBound: p.costs.LowerBound}
	out.outcome = outcome{
		Status:     statusOfPlan[p.outcome],
		Agents:     len(p.trips),
		NotArrived: []int{},
		Time:       p.makespan(),
		Seconds:    p.job.Seconds,
	}
	for agent, trip := range p.trips {
		if !p.solved() && trip.Start != trip.Goal {
			out.NotArrived = append(out.NotArrived, agent)
		}
	}
	out.Arrived = out.Agents - len(out.NotArrived)
	if p.solved() {
		out.SumOfCosts = new(p.costs.Sum)
		out.Makespan = new(p.costs.Makespan)
		p.eachMove(func(int, int, grid.Cell) { out.Events++ })
	}
	return out
}

// eachMove visits the plan's moves in order of time.
func (p *planned) eachMove(visit func(step, agent int, to grid.Cell)) {
	for step := 1; step <= p.costs.Makespan; step++ {
		for agent, path := range p.plan {
			if step < len(path) && path[step] != path[step-1] {
				visit(step, agent, path[step])
			}
		}
	}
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
	excess := float64(p.costs.Sum-p.costs.LowerBound) / float64(max(1, p.costs.LowerBound))
	return view.Success.Says("Planned for "+spell.Plural(len(p.trips), "agent"),
		"The plan costs "+spell.Percent(excess)+" more than if none met another.")
}

func (p *planned) Report() view.Report {
	report := view.Report{Verdict: p.verdict(), Legend: p.legend()}
	if !p.solved() && !p.refining {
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

func (p *planned) writeTrace(w io.Writer) error {
	out := newTraceWriter(w, p.task)
	p.eachMove(func(step, agent int, to grid.Cell) {
		_ = out.row(float64(step), agent, p.graph.Pos(to)) // an error comes back from Flush
	})
	return out.Flush()
}

// bestPlan returns the plan, or while it is being refined, the best so far.
func (p *planned) bestPlan() (mapf.Plan, error) {
	switch {
	case p.solved():
		return p.plan, nil
	case p.refining:
		return p.planner.Plan()
	}
	return nil, fmt.Errorf("%w, since no plan has been found", mode.ErrNothingToSave)
}

// writeSolution writes a line for each step, as mapf-visualizer reads it.
func (p *planned) writeSolution(w io.Writer) error {
	plan, err := p.bestPlan()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	var line []byte
	for step := range plan.Makespan() + 1 {
		line = append(strconv.AppendInt(line[:0], int64(step), 10), ':')
		for agent := range plan {
			at := p.graph.Pos(plan.At(agent, step))
			line = strconv.AppendInt(append(line, '('), int64(at.X), 10)
			line = strconv.AppendInt(append(line, ','), int64(at.Y), 10)
			line = append(line, "),"...)
		}
		fmt.Fprintf(out, "%s\n", line)
	}
	return out.Flush()
}
