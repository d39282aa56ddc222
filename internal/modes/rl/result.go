package rl

import (
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/sprites"
)

type result struct {
	Status      string   `json:"status"`
	Circles     bool     `json:"circles"`
	Cost        float64  `json:"cost" mean:"successes"`
	OptimalCost *float64 `json:"optimal_cost"`
	*expectedCosts
	*slipsRun
	// ExploringCost is the mean over the last episodes from the start.
	ExploringCost *float64  `json:"exploring_cost"`
	Episodes      int       `json:"episodes"`
	EnvSteps      int       `json:"env_steps"`
	ReviewSteps   int       `json:"review_steps"` // of those
	Settled       bool      `json:"settled"`
	Seconds       float64   `json:"seconds"`
	Path          mode.Path `json:"path"`
}

type expectedCosts struct {
	PolicyCost        *float64 `json:"policy_cost"`
	OptimalPolicyCost *float64 `json:"optimal_policy_cost"`
}

// slipsRun is the playback with --slips.
type slipsRun struct {
	SlipsCost float64   `json:"slips_cost"`
	SlipsPath mode.Path `json:"slips_path"`
}

func (r result) Succeeded() bool { return r.Status == "reached" }

func (r *run) Result() mode.Result { return r.result() }

func (r *run) result() result {
	e := r.evaluation
	out := result{
		Status:  "lost",
		Circles: e.circles,
		Cost:    e.learned.Cost(),
		Settled: r.world == nil || r.trainer.Settled(),
		Seconds: r.watch.Seconds,
		Path:    e.path.Tiles(r.graph.Size),
	}
	out.ExploringCost = mode.Finite(r.history.recentCost())
	if r.replaysSlips() && r.world != nil {
		out.slipsRun = &slipsRun{SlipsCost: e.slipsCost, SlipsPath: e.slipsPath.Tiles(r.graph.Size)}
	}
	out.Episodes, out.EnvSteps = r.counts()
	out.ReviewSteps = r.reviewSteps()
	if r.reached() {
		out.Status = "reached"
	}
	if r.reachable() {
		out.OptimalCost = new(e.best.Cost())
	}
	if r.start == r.goal {
		e.policyCost, e.leastCost = 0, 0
	}
	if r.config.Noisy {
		out.expectedCosts = &expectedCosts{
			PolicyCost:        mode.Finite(e.policyCost),
			OptimalPolicyCost: mode.Finite(e.leastCost),
		}
	}
	return out
}

func (r *run) Report() view.Report {
	report := view.Report{Verdict: r.verdict(), Legend: r.legend(), Charts: []view.Chart{r.learningCurve()}}
	r.reportCosts(&report)
	r.reportCounts(&report)
	if r.updates != nil {
		report.Sections = []view.Section{r.updateSection()}
	}
	if r.config.Noisy && r.config.Plays() && r.phase == training {
		report.Add("α now", spell.Amount(r.trainer.Rate()))
	} else {
		report.Add(view.TimeLabel, spell.Duration(r.watch.Seconds))
	}
	return report
}

func (r *run) reportCounts(report *view.Report) {
	episodes, steps := r.counts()
	if r.trainer != nil && !r.config.Plays() {
		report.Add("Passes", spell.Count(r.trainer.Reviews()))
		report.Add("Updates", spell.Count(steps))
		return
	}
	report.Add("Episodes", spell.Count(episodes))
	report.Add("Steps", spell.Count(steps))
	if r.trainerConfig().Reviews() {
		report.Add("Of those, in reviews", spell.Count(r.reviewSteps()))
	}
}

func (r *run) reviewSteps() int {
	if r.trainer == nil {
		return 0
	}
	return r.trainer.ReviewSteps()
}

func (r *run) reportCosts(report *view.Report) {
	e := r.evaluation
	cost, least, expected := view.Pending, view.Pending, view.Pending
	if r.phase != preparing {
		least = spell.Amount(r.best.Cost(r.graph).Float())
	}
	if r.phase == playing {
		cost = spell.Amount(e.learned.Cost())
		if r.replaysSlips() {
			cost = spell.Amount(e.slipsCost)
		}
		expected = spell.Amount(e.policyCost)
	}
	if r.phase != preparing && !r.reachable() {
		cost, least = "–", "–"
	}
	if r.config.Noisy {
		report.Add("Expected cost", expected)
		report.Add("Best policy's", spell.Amount(e.leastCost))
	}
	if r.replaysSlips() {
		report.Add("This run's cost", cost)
	} else {
		report.Add("Path cost", cost)
	}
	report.Add("A*'s cost", least)
	if r.phase == playing && (e.path.End() == r.goal || r.replaysSlips()) {
		report.Add("Moves, and A*'s", spell.Count(r.playback().Moves())+" and "+spell.Count(e.best.Moves()))
	}
}

func (r *run) learningCurve() view.Chart {
	chart := view.Chart{
		Title:  "Cost of an episode from the start",
		XUnit:  "episodes",
		LogY:   true,
		Series: []view.Series{r.history.greedy.Series(sprites.Route).Named("greedy")},
	}
	if r.config.Plays() {
		chart.Series = slices.Insert(chart.Series, 0, r.history.explored.Series(sprites.Muted).Named("exploring"))
	} else {
		chart.XUnit = "passes"
	}
	optimum := r.evaluation.leastCost
	if !r.config.Noisy {
		optimum = r.best.Cost(r.graph).Float()
	}
	if optimum > 0 {
		chart.Rules = []view.Rule{{Color: sprites.Reference, At: optimum}}
	}
	return chart
}
