package swarm

import (
	"math"
	"slices"
	"strconv"

	"pathlab/internal/estimate"
	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/sprites"
)

type status string

const (
	arrived status = "arrived"
	stuck   status = "stuck"
	timeout status = "timeout"
)

// outcome is what every swarm's result has.
type outcome struct {
	Status     status  `json:"status"`
	Agents     int     `json:"agents"`
	Arrived    int     `json:"arrived"`
	NotArrived []int   `json:"not_arrived"`
	Events     int     `json:"events" mean:"successes"`
	Time       float64 `json:"time" mean:"successes"`
	Seconds    float64 `json:"seconds"`
}

func (o outcome) Succeeded() bool { return o.Status == arrived }

type result struct {
	outcome
	Runs         int      `json:"runs,omitempty"`
	FinishedRuns *int     `json:"finished_runs,omitempty"`
	MeanTime     *float64 `json:"mean_time,omitempty"`
	StderrTime   *float64 `json:"stderr_time,omitempty"`
	ExpectedTime *float64 `json:"expected_time,omitempty"`
}

func (r result) Succeeded() bool {
	return r.outcome.Succeeded() && (r.FinishedRuns == nil || *r.FinishedRuns == r.Runs)
}

func (r *run) outcome() outcome {
	o := outcome{
		Status:     arrived,
		Agents:     len(r.trips),
		Arrived:    r.swarm.Arrived(),
		NotArrived: []int{},
		Events:     r.events,
		Time:       r.time,
		Seconds:    r.watch.Seconds,
	}
	for agent := range r.trips {
		if !r.swarm.AtGoal(agent) {
			o.NotArrived = append(o.NotArrived, agent)
		}
	}
	switch {
	case len(o.NotArrived) == 0:
	case math.IsInf(r.swarm.Next(), 1):
		o.Status = stuck
	default:
		o.Status = timeout
	}
	return o
}

func meanAndError(times []float64) (mean, stdErr float64) {
	mean, deviation := estimate.MeanAndDeviation(times)
	return mean, deviation / math.Sqrt(float64(len(times)))
}

func (r *run) Result() mode.Result {
	out := result{outcome: r.outcome()}
	if r.runs > 1 {
		times := r.ensemble.finished()
		mean, stdErr := meanAndError(times)
		out.Runs = r.runs
		out.FinishedRuns = new(len(times))
		out.MeanTime = mode.Finite(mean)
		out.StderrTime = mode.Finite(stdErr)
	}
	if r.exact {
		out.ExpectedTime = mode.Finite(r.ensemble.expected)
	}
	return out
}

func (r *run) Report() view.Report {
	report := view.Report{Verdict: r.verdict(), Legend: r.legend()}
	if r.swarm == nil {
		return report
	}
	report.Add("Arrived", spell.Count(r.swarm.Arrived())+" of "+spell.Count(len(r.trips)))
	r.reportBlocked(&report)
	report.Add("Time", spell.Amount(r.time))
	report.Add("Events", spell.Count(r.events))
	times := r.ensemble.finished()
	if len(times) > 1 {
		mean, stdErr := meanAndError(times)
		report.Add("Mean of "+spell.Plural(len(times), "run"), spell.Amount(mean))
		report.Add("Its standard error", "± "+spell.Amount(stdErr))
	}
	if lost := r.runs - len(times); r.runs > 1 && r.ensemble.sampling.Done() && lost > 0 {
		report.Add("Runs that did not finish", spell.Count(lost))
	}
	if !math.IsNaN(r.ensemble.expected) {
		report.Add("Exact mean", spell.Amount(r.ensemble.expected))
	}
	if r.ended() {
		report.Add(view.TimeLabel, spell.Duration(r.watch.Seconds))
	}
	if len(r.trips) == 1 {
		report.Charts = []view.Chart{histogram(times, r.ensemble.expected)}
	} else {
		report.Charts = []view.Chart{r.arrivalsChart()}
	}
	return report
}

func (r *run) onTheWay() int { return len(r.trips) - r.swarm.Arrived() }

func (r *run) verdict() view.Verdict {
	if r.swarm == nil {
		return view.Neutral.Says("Measuring distances", "Each goal gets a field of its own.")
	}
	if r.jammed() {
		return r.jamVerdict()
	}
	if !r.ended() {
		headline := spell.Plural(r.onTheWay(), "agent") + " on the way"
		return view.Neutral.Says(headline, "Each step is a random jump, pulled toward the goal.")
	}
	o := r.outcome()
	switch o.Status {
	case arrived:
		return view.Success.Says("Every agent arrived", "The last got there at time "+spell.Amount(o.Time)+".")
	case stuck:
		detail := o.nameLateAgents()
		if slices.ContainsFunc(o.NotArrived, r.swarm.Unsolvable) {
			detail += " There is too little room for them all to reach their goals."
		}
		return view.Failure.Says("The swarm is stuck", detail)
	}
	detail := o.nameLateAgents()
	if r.mostlyBlocked() {
		detail += " The swarm is jammed. " + r.advice()
	}
	return view.Failure.Says("The run reached its limit", detail)
}

func (o outcome) nameLateAgents() string {
	const mostNamed = 8
	var names []string
	for _, agent := range o.NotArrived[:min(mostNamed, len(o.NotArrived))] {
		names = append(names, strconv.Itoa(agent))
	}
	if len(names) == 1 {
		return "Agent " + names[0] + " did not arrive."
	}
	if more := len(o.NotArrived) - mostNamed; more > 0 {
		names = append(names, spell.Count(more)+" more")
	}
	return "Agents " + spell.List(names) + " did not arrive."
}

func (r *run) arrivalsChart() view.Chart {
	series := r.arrivals.Series(sprites.Good)
	series.Points = append(slices.Clone(series.Points), sprites.Pt(r.time, float64(r.swarm.Arrived())))
	return view.Chart{
		Title:  "Arrivals over time",
		Series: []view.Series{series},
		Rules:  []view.Rule{{At: float64(len(r.trips)), Color: sprites.Faint}},
	}
}

func histogram(times []float64, expected float64) view.Chart {
	const (
		bins        = 28
		mostSamples = 20_000
	)
	chart := view.Chart{Title: "Arrival times of many runs"}
	if mode.Finite(expected) != nil {
		chart.Rules = []view.Rule{{Label: "exact mean", Color: sprites.Caution, At: expected, Vertical: true}}
	}
	times = times[:min(len(times), mostSamples)]
	mean, deviation := estimate.MeanAndDeviation(times)
	if math.IsNaN(deviation) || deviation == 0 {
		return chart
	}
	width := (mean + 4*deviation) / bins
	bars := make([]sprites.Point, bins)
	for i := range bars {
		bars[i].X = (float64(i) + 0.5) * width
	}
	for _, time := range times {
		if bin := int(time / width); bin < bins {
			bars[bin].Y++
		}
	}
	chart.Series = []view.Series{{Color: sprites.Accent, Points: bars, Bars: true}}
	return chart
}
