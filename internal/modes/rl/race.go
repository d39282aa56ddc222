package rl

import (
	"math"

	"pathlab/internal/mode"
	"pathlab/internal/modes/beside"
	"pathlab/internal/setup"
	"pathlab/internal/view"
	"pathlab/sprites"
)

// race is several learners side by side. They take the same number of steps a second.
type race struct{ *beside.Runs[*run] }

func startRace(request mode.Request) (mode.Run, error) {
	variants := func(s setup.Setup) ([]beside.Variant, error) { return beside.Variants(s, optionsOf(s).beside) }
	shared := &pace{}
	start := func(request mode.Request) (*run, error) { return startRun(request, shared) }
	runs, err := beside.Start(beside.Mode[*run]{Noun: "learner", Variants: variants, Start: start}, request)
	return race{runs}, err
}

// Seconds implements [beside.Comparable].
func (r *run) Seconds() float64 { return r.playback().Seconds() }

// Scores implements [beside.Comparable].
func (r *run) Scores() []beside.Score {
	greedy := r.evaluation.learned.Cost()
	switch {
	case r.phase != playing:
		greedy = math.NaN()
	case !r.reached():
		greedy = math.Inf(1)
	case !math.IsNaN(r.evaluation.policyCost):
		greedy = r.evaluation.policyCost
	}
	_, steps := r.counts()
	return []beside.Score{
		{Label: "Greedy", Value: greedy, Best: "Cheapest greedy path"},
		{Label: "Exploring", Value: r.history.recentCost(), Best: "Cheapest while exploring"},
		{Label: "Steps", Value: float64(steps)},
	}
}

func (r race) Report() view.Report {
	report := r.Runs.Report()
	report.Table.Note = "Greedy is the cost of the learned path. " +
		"Exploring is the mean cost of the last 100 episodes from the start."
	chart := r.All[0].Run.learningCurve()
	chart.Title = "Cost of an episode, exploring"
	chart.Series = nil
	for i, panel := range r.All {
		chart.Series = append(chart.Series, panel.Run.history.explored.Series(sprites.Series(i)))
	}
	report.Charts = []view.Chart{chart}
	return report
}

// raceResult is the first learner's result, with each one's beside it.
type raceResult struct {
	result
	Comparison []raceEntry `json:"comparison"`
}

type raceEntry struct {
	Title  string `json:"title"`
	Method string `json:"method"`
	result
}

func (r race) Result() mode.Result {
	out := raceResult{result: r.All[0].Run.result()}
	for _, panel := range r.All {
		entry := raceEntry{Title: panel.Title, Method: panel.Run.config.Method.String(), result: panel.Run.result()}
		out.Comparison = append(out.Comparison, entry)
	}
	return out
}

func (r race) Cancel() {
	for _, run := range r.Going() {
		run.Cancel()
	}
}

func (r race) Unsaved() string { return r.All[0].Run.Unsaved() }
