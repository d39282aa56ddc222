package robots

import (
	"fmt"

	"pathlab/internal/mode"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
	"pathlab/sprites"
)

type episodeResult struct {
	Status       string  `json:"status"`
	World        *int    `json:"world,omitempty"`
	Ticks        int     `json:"ticks"`
	Contacts     int     `json:"contacts"`
	InRange      float64 `json:"in_range"`
	SpacingError float64 `json:"spacing_error"`
	Formation    float64 `json:"formation_disruption"`
	Trajectory   float64 `json:"trajectory_disruption"`
}

type runResult struct {
	episodeResult
	*trialResult
	Worlds  []episodeResult `json:"worlds,omitempty"`
	Seconds float64         `json:"seconds"`
}

// trialResult is the means over --episodes.
type trialResult struct {
	CleanSuccess     float64 `json:"clean_success"`
	MeanInRange      float64 `json:"mean_in_range"`
	MeanSpacingError float64 `json:"mean_spacing_error"`
	MeanTicks        float64 `json:"mean_ticks"`
}

func (r runResult) Succeeded() bool { return r.Status == "arrived" }

type trainResult struct {
	Status       string  `json:"status"`
	Iterations   int     `json:"iterations"`
	Exchanges    int     `json:"exchanges"`
	Ticks        int     `json:"ticks"`
	BestWorld    int     `json:"best_world"`
	CleanSuccess float64 `json:"clean_success"`
	InRange      float64 `json:"in_range"`
	SpacingError float64 `json:"spacing_error"`
	MeanTicks    float64 `json:"mean_ticks"`
	Seconds      float64 `json:"seconds"`
}

func (trainResult) Succeeded() bool { return true }

func (r *run) episodeResult(one *replay) episodeResult {
	s := one.episode.Score()
	out := episodeResult{"timeout", nil, s.Ticks, s.Contacts, s.InRange, s.SpacingError, r.training.FormationDiscount * s.Formation, r.training.TrajectoryDiscount * s.Trajectory}
	if s.Arrived {
		out.Status = "arrived"
	}
	if r.trainer != nil {
		out.World = &one.world
	}
	return out
}

func (r *run) Result() mode.Result {
	t, s := r.trainer, r.summary
	if r.command == training {
		return trainResult{"trained", t.Iteration(), worlds.Exchanges(t.History), t.Ticks(), r.best, s.CleanSuccess, s.InRange, s.SpacingError, s.Ticks, r.watch.Seconds}
	}
	out := runResult{episodeResult: r.episodeResult(r.player.replays[0]), Seconds: r.watch.Seconds}
	if s != nil {
		out.trialResult = &trialResult{s.CleanSuccess, s.InRange, s.SpacingError, s.Ticks}
	}
	for i := 0; len(r.player.replays) > 1 && i < len(r.player.replays); i++ {
		out.Worlds = append(out.Worlds, r.episodeResult(r.player.replays[i]))
	}
	return out
}

func (r *run) Report() mode.Report {
	report := mode.Report{Legend: r.legend()}
	switch {
	case r.blocked != nil:
		report.Headline, report.Detail, report.Tone = "The robots cannot go", "The "+r.blocked.Error()+".", mode.Failure
	case r.trainer != nil && (r.phase != playing || r.command == training):
		r.reportTraining(&report)
	case len(r.player.replays) > 0:
		r.reportEpisode(&report)
	default:
		report.Headline, report.Detail = "Finding the route", "It keeps the formation clear of the walls."
	}
	return report
}

func (r *run) reportSummary(report *mode.Report) {
	if s := r.summary; s != nil {
		report.Add("Clean success", mode.Percent(s.CleanSuccess))
	}
}

func (r *run) reportTraining(report *mode.Report) {
	t, s := r.trainer, &r.show
	report.Headline, report.Detail = "Training in "+mode.Plural(len(t.Worlds), "world"), "Each runs one episode an iteration, exploring as it goes."
	if r.phase == playing {
		report.Headline, report.Tone = "Trained for "+mode.Plural(t.Iteration(), "iteration"), mode.Success
		report.Detail = fmt.Sprintf("World %d is the best, and is scored on episodes that training never used.", r.best)
		r.reportSummary(report)
		report.Add("Every pair in range", mode.Percent(r.summary.InRange))
		report.Add("Spacing error", mode.Amount(r.summary.SpacingError)+" px")
	} else {
		report.Add("Iteration", mode.Count(t.Iteration())+" of "+mode.Count(r.target))
	}
	report.Add("Exchanges", mode.Count(worlds.Exchanges(t.History)))
	report.Add("Ticks", mode.Count(t.Ticks()))
	report.Add(mode.TimeLabel, mode.Duration(r.watch.Seconds))
	report.Charts = []mode.Chart{
		r.rewardChart(), r.distanceChart(s.distances, "iterations"),
		{Title: "Formation and trajectory disruption", XUnit: "iterations", LogY: true, Series: []mode.Series{s.formation.Series(sprites.Good), s.trajectory.Series(sprites.Series(4))}},
	}
}

func (r *run) rewardChart() mode.Chart {
	s := &r.show
	return mode.Chart{
		Title: "Reward: least, mean and greatest", XUnit: "iterations", Marks: s.exchanges,
		Series: []mode.Series{s.least.Series(sprites.Faint), s.greatest.Series(sprites.Faint), s.reward.Series(sprites.Accent)},
	}
}

func (r *run) distanceChart(curves []mode.Curve, unit string) mode.Chart {
	chart := mode.Chart{Title: "Pair distances, and their range", XUnit: unit}
	for i := range curves {
		chart.Series = append(chart.Series, curves[i].Series(sprites.Series(i+3)))
	}
	for _, bound := range []float64{r.spacing - r.body.Tolerance, r.spacing + r.body.Tolerance} {
		chart.Rules = append(chart.Rules, mode.Rule{At: bound, Color: sprites.Faint})
	}
	return chart
}

func (r *run) reportEpisode(report *mode.Report) {
	p := &r.player
	score := p.replays[0].episode.Score()
	report.Headline, report.Detail = "On the way", "An arrow key takes over the orange robot."
	if p.driven != nil {
		report.Headline, report.Detail = "You are driving", "The others keep formation. R hands back."
	} else if p.done() {
		describe(report, score)
	}
	report.Add("Ticks", mode.Count(min(int(p.clock), score.Ticks)))
	report.Add("Contacts", mode.Count(score.Contacts))
	report.Add("Every pair in range", mode.Percent(score.InRange))
	report.Add("Spacing error", mode.Amount(float64(int(score.SpacingError*100))/100)+" px")
	r.reportSummary(report)
	report.Charts = []mode.Chart{r.distanceChart(p.distances, "ticks")}
	if r.trainer != nil {
		report.Charts = append(report.Charts, mode.Chart{Title: "Reward so far", XUnit: "ticks", Series: []mode.Series{p.reward.Series(sprites.Accent)}}, r.rewardChart())
	}
}

func describe(report *mode.Report, score robot.Score) {
	switch {
	case score.Clean():
		report.Headline, report.Detail, report.Tone = "The formation arrived", "It touched nothing on the way.", mode.Success
	case score.Arrived:
		report.Headline, report.Detail, report.Tone = "The formation arrived", "It had "+mode.Plural(score.Contacts, "contact")+" on the way.", mode.Warning
	default:
		report.Headline, report.Detail, report.Tone = "The formation timed out", "It did not reach the goal with every pair in range.", mode.Failure
	}
}
