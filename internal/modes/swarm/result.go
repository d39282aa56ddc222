package swarm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"pathlab/internal/mode"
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
	Events     int     `json:"events"`
	Time       float64 `json:"time"`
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
	o := outcome{arrived, len(r.trips), r.swarm.Arrived(), []int{}, r.events, r.time, r.watch.Seconds}
	for agent := range r.trips {
		if !r.swarm.Home(agent) {
			o.Status, o.NotArrived = timeout, append(o.NotArrived, agent)
		}
	}
	if o.Status == timeout && math.IsInf(r.swarm.Next(), 1) {
		o.Status = stuck
	}
	return o
}

func meanAndError(times []float64) (mean, stdErr float64) {
	mean, deviation := stat.MeanStdDev(times, nil)
	return mean, stat.StdErr(deviation, float64(len(times)))
}

func (r *run) Result() mode.Result {
	out := result{outcome: r.outcome()}
	if times := r.ensemble.finished(); r.runs > 1 {
		mean, stdErr := meanAndError(times)
		out.Runs, out.FinishedRuns, out.MeanTime, out.StderrTime = r.runs, new(len(times)), mode.Finite(mean), mode.Finite(stdErr)
	}
	if r.exact {
		out.ExpectedTime = mode.Finite(r.ensemble.expected)
	}
	return out
}

func (r *run) Report() mode.Report {
	report := mode.Report{Headline: "Measuring distances", Detail: "Each goal gets a field of its own.", Legend: r.legend(r.lens.field, r.dwell.most)}
	if r.swarm == nil {
		return report
	}
	report.Headline, report.Detail = mode.Plural(len(r.trips), "agent")+" on the way", "Each step is a random jump, pulled toward the goal."
	if r.ended() {
		r.outcome().describe(&report)
	}
	report.Add("Arrived", mode.Count(r.swarm.Arrived())+" of "+mode.Count(len(r.trips)))
	report.Add("Time", mode.Amount(r.time))
	report.Add("Events", mode.Count(r.events))
	times := r.ensemble.finished()
	if mean, stdErr := meanAndError(times); len(times) > 1 {
		report.Add("Mean of "+mode.Plural(len(times), "run"), mode.Amount(mean)+" ± "+mode.Amount(stdErr))
	}
	if lost := len(r.ensemble.times) - len(times); r.runs > 1 && r.ensemble.sampling.Done() && lost > 0 {
		report.Add("Runs that did not finish", mode.Count(lost))
	}
	if !math.IsNaN(r.ensemble.expected) {
		report.Add("Exact mean", mode.Amount(r.ensemble.expected))
	}
	if r.ended() {
		report.Add(mode.TimeLabel, mode.Duration(r.watch.Seconds))
	}
	if len(r.trips) == 1 {
		report.Charts = []mode.Chart{histogram(times, r.ensemble.expected)}
	} else {
		report.Charts = []mode.Chart{arrivalsChart(&r.arrivals, r.time, r.swarm.Arrived(), len(r.trips))}
	}
	return report
}

func (o outcome) describe(report *mode.Report) {
	const mostNamed = 8
	if o.Status == arrived {
		report.Headline, report.Tone = "Every agent arrived", mode.Success
		report.Detail = fmt.Sprintf("The last got there at time %s.", mode.Amount(o.Time))
		return
	}
	names := strings.ReplaceAll(strings.Trim(fmt.Sprint(o.NotArrived[:min(mostNamed, len(o.NotArrived))]), "[]"), " ", ", ")
	if more := len(o.NotArrived) - mostNamed; more > 0 {
		names += " and " + mode.Count(more) + " more"
	}
	report.Headline, report.Detail, report.Tone = "The run reached its limit", "Agents that did not arrive: "+names+".", mode.Failure
	if o.Status == stuck {
		report.Headline = "The swarm is stuck"
	}
}

func arrivalsChart(curve *mode.Curve, now float64, arrived, agents int) mode.Chart {
	series := curve.Series(sprites.Good)
	series.Points = append(slices.Clone(series.Points), sprites.Pt(now, float64(arrived)))
	return mode.Chart{Title: "Arrivals over time", Series: []mode.Series{series}, Rules: []mode.Rule{{At: float64(agents), Color: sprites.Faint}}}
}

func histogram(times []float64, expected float64) mode.Chart {
	const bins, mostSamples = 28, 20_000
	chart := mode.Chart{Title: "Arrival times of many runs"}
	times = times[:min(len(times), mostSamples)]
	if mean, deviation := stat.MeanStdDev(times, nil); deviation > 0 {
		width, bars := (mean+4*deviation)/bins, make([]sprites.Point, bins)
		for i := range bars {
			bars[i].X = (float64(i) + 0.5) * width
		}
		for _, time := range times {
			if bin := int(time / width); bin < bins {
				bars[bin].Y++
			}
		}
		chart.Series = []mode.Series{{Color: sprites.Accent, Points: bars, Bars: true}}
	}
	if mode.Finite(expected) != nil {
		chart.Rules = []mode.Rule{{Label: "exact mean", Color: sprites.Caution, At: expected, Vertical: true}}
	}
	return chart
}
