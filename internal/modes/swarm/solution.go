package swarm

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"pathlab/internal/mode"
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

func (p *planned) Result() mode.Result {
	status := [...]status{mapf.Solved: arrived, mapf.Impossible: stuck, mapf.GaveUp: timeout}[p.outcome]
	out := plannedResult{outcome: outcome{Status: status, Agents: len(p.trips), NotArrived: []int{}, Time: float64(p.costs.Makespan), Seconds: p.job.Seconds}, LowerBound: p.costs.LowerBound}
	for agent, trip := range p.trips {
		if !p.solved() && trip.start != trip.goal {
			out.NotArrived = append(out.NotArrived, agent)
		}
	}
	if out.Arrived = out.Agents - len(out.NotArrived); p.solved() {
		out.SumOfCosts, out.Makespan = &p.costs.Sum, &p.costs.Makespan
		p.eachMove(func(int, int, grid.Cell) { out.Events++ })
	}
	return out
}

// eachMove visits the plan's moves in order of time.
func (p *planned) eachMove(visit func(step, agent int, to grid.Cell)) {
	for step := 1; step <= p.costs.Makespan; step++ {
		for agent := range p.trips {
			if step > p.planner.Arrival(agent) {
				continue
			} else if to := p.planner.At(agent, step); to != p.planner.At(agent, step-1) {
				visit(step, agent, to)
			}
		}
	}
}

func (p *planned) Report() mode.Report {
	report := mode.Report{Legend: p.legend(p.lens.field, p.dwell.most), Tone: mode.Failure}
	switch {
	case p.refining:
		report.Headline, report.Detail, report.Tone = "Refining the plan", "Delayed agents are routed again, a few at a time.", mode.Neutral
	case !p.job.Done():
		report.Headline, report.Detail, report.Tone = "Planning", "Every agent's moves are fixed in advance.", mode.Neutral
		return report
	case p.outcome == mapf.Impossible:
		report.Headline, report.Detail = "There is no solution", "These agents cannot all reach their goals."
		return report
	case p.outcome == mapf.GaveUp:
		report.Headline, report.Detail = "No plan was found", "The search reached its limit of time or memory. There may be no solution."
		return report
	default:
		report.Headline, report.Tone = "Planned for "+mode.Plural(len(p.trips), "agent"), mode.Success
		report.Detail = fmt.Sprintf("The plan costs %s more than if none met another.", mode.Percent(float64(p.costs.Sum-p.costs.LowerBound)/float64(max(1, p.costs.LowerBound))))
	}
	report.Add("Sum of costs", mode.Count(p.costs.Sum))
	report.Add("Lower bound", mode.Count(p.costs.LowerBound))
	report.Add("Makespan", mode.Count(p.costs.Makespan))
	report.Add("Step", mode.Count(int(p.clock)))
	report.Add(mode.TimeLabel, mode.Duration(p.job.Seconds))
	if p.refine > 0 {
		report.Add("Before refining", mode.Count(p.first.Sum))
		report.Charts = []mode.Chart{{
			Title: "Sum of costs while refining", XUnit: "s", Series: []mode.Series{p.history.Series(sprites.Accent)},
			Rules: []mode.Rule{{At: float64(p.costs.LowerBound), Color: sprites.Faint}},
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

// writeSolution writes a line for each step, as mapf-visualizer reads it. With no plan, there are none.
func (p *planned) writeSolution(w io.Writer) error {
	out := bufio.NewWriter(w)
	var line []byte
	for step := 0; p.solved() && step <= p.costs.Makespan; step++ {
		line = append(strconv.AppendInt(line[:0], int64(step), 10), ':')
		for agent := range p.trips {
			at := p.graph.Pos(p.planner.At(agent, step))
			line = append(strconv.AppendInt(append(line, '('), int64(at.X), 10), ',')
			line = append(strconv.AppendInt(line, int64(at.Y), 10), "),"...)
		}
		fmt.Fprintf(out, "%s\n", line)
	}
	return out.Flush()
}
