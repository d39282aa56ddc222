package rl

import (
	"fmt"
	"math"

	"pathlab/internal/mode"
	"pathlab/sprites"
)

type result struct {
	Status      string   `json:"status"`
	Cost        float64  `json:"cost"`
	OptimalCost *float64 `json:"optimal_cost"`
	*expectedCosts
	Episodes int       `json:"episodes"`
	EnvSteps int       `json:"env_steps"`
	Settled  bool      `json:"settled"`
	Seconds  float64   `json:"seconds"`
	Path     mode.Path `json:"path"`
}

type expectedCosts struct {
	PolicyCost        *float64 `json:"policy_cost"`
	OptimalPolicyCost *float64 `json:"optimal_policy_cost"`
}

func (r result) Succeeded() bool { return r.Status == "reached" }

func (r *run) reachable() bool { return r.best.End() == r.goal }
func (r *run) reached() bool   { return r.verdict.path.End() == r.goal }

func (r *run) Result() mode.Result {
	v := r.verdict
	out := result{Status: "lost", Cost: v.learned.Cost(), Settled: r.env == nil || r.trainer.Settled(), Seconds: r.watch.Seconds, Path: v.path.Tiles(r.graph.Size)}
	if out.Episodes, out.EnvSteps = r.counts(); r.reached() {
		out.Status = "reached"
	}
	if r.reachable() {
		out.OptimalCost = new(v.best.Cost())
	}
	if r.start == r.goal {
		v.policyCost, v.leastCost = 0, 0
	}
	if r.config.Noisy {
		out.expectedCosts = &expectedCosts{mode.Finite(v.policyCost), mode.Finite(v.leastCost)}
	}
	return out
}

func (r *run) Report() mode.Report {
	report := mode.Report{Headline: "Learning", Detail: "It sees only states and rewards, and trains until its values settle.", Legend: r.legend()}
	cost, least, expected := "…", "…", "…"
	if r.phase != preparing {
		least = mode.Amount(r.best.Cost(r.graph).Float())
	}
	if r.phase == playing {
		r.describe(&report)
		cost, expected = mode.Amount(r.verdict.learned.Cost()), amountOrDash(r.verdict.policyCost)
	}
	if r.phase != preparing && !r.reachable() {
		cost, least = "–", "–"
	}
	if r.config.Noisy {
		report.Add("Expected cost", expected)
		report.Add("Best policy's", amountOrDash(r.verdict.leastCost))
	}
	episodes, steps := r.counts()
	report.Add("Path cost", cost)
	report.Add("A*'s cost", least)
	if r.phase == playing && r.reached() {
		report.Add("Moves, and A*'s", mode.Count(r.verdict.learned.Moves())+" and "+mode.Count(r.verdict.best.Moves()))
	}
	report.Add("Episodes", mode.Count(episodes))
	report.Add("Steps", mode.Count(steps))
	if r.config.Noisy && r.phase == training {
		report.Add("α now", mode.Amount(r.trainer.Rate()))
	} else {
		report.Add(mode.TimeLabel, mode.Duration(r.watch.Seconds))
	}
	optimum := mode.Rule{Color: sprites.Reference, At: r.verdict.leastCost}
	if !r.config.Noisy {
		optimum.At = r.best.Cost(r.graph).Float()
	}
	chart := mode.Chart{
		Title: "Cost of an episode from the start", XUnit: "episodes", LogY: true,
		Series: []mode.Series{r.history.explored.Series(sprites.Faint), r.history.greedy.Series(sprites.Route)},
	}
	if optimum.At > 0 {
		chart.Rules = []mode.Rule{optimum}
	}
	report.Charts = []mode.Chart{chart}
	return report
}

func amountOrDash(x float64) string {
	if math.IsNaN(x) {
		return "–"
	}
	return mode.Amount(x)
}

func (r *run) describe(report *mode.Report) {
	v := r.verdict
	report.Tone = mode.Success
	switch excess := v.learned.Cost()/v.best.Cost() - 1; {
	case !r.reachable():
		report.Headline, report.Detail, report.Tone = "No path leads to the goal", "There is nothing to learn.", mode.Failure
	case !r.reached():
		report.Headline, report.Detail, report.Tone = "The agent is lost", "Its policy does not reach the goal. Raise γ, or train for longer.", mode.Failure
	case !math.IsNaN(v.policyCost):
		excess = v.policyCost/v.leastCost - 1
		report.Headline = "Learned a policy"
		report.Detail = fmt.Sprintf("With slips, it costs %s more than the best policy.", mode.Percent(max(0, excess)))
		if excess > 0.02 {
			report.Tone = mode.Warning
		}
	case v.circles:
		report.Headline, report.Tone = "Its policy goes in circles", mode.Warning
		report.Detail = fmt.Sprintf("Playback took next-best actions to arrive, for %s more than A*.", mode.Percent(excess))
	case excess > 1e-9:
		report.Headline, report.Tone = "Learned a path", mode.Warning
		report.Detail = fmt.Sprintf("It costs %s more than A*'s.", mode.Percent(excess))
	default:
		report.Headline, report.Detail = "Learned the cheapest path", "It costs the same as A*'s."
	}
}
