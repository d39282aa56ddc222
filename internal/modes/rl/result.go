package rl

import (
	"math"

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
	Episodes    int       `json:"episodes"`
	EnvSteps    int       `json:"env_steps"`
	ReviewSteps int       `json:"review_steps"` // of those
	Settled     bool      `json:"settled"`
	Seconds     float64   `json:"seconds"`
	Path        mode.Path `json:"path"`
}

type expectedCosts struct {
	PolicyCost        *float64 `json:"policy_cost"`
	OptimalPolicyCost *float64 `json:"optimal_policy_cost"`
}

func (r result) Succeeded() bool { return r.Status == "reached" }

func (r *run) Result() mode.Result {
	e := r.evaluation
	out := result{
		Status:  "lost",
		Circles: e.circles,
		Cost:    e.learned.Cost(),
		Settled: r.world == nil || r.trainer.Settled(),
		Seconds: r.watch.Seconds,
		Path:    e.path.Tiles(r.graph.Size),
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
	episodes, steps := r.counts()
	report.Add("Episodes", spell.Count(episodes))
	report.Add("Steps", spell.Count(steps))
	if r.trainerConfig().Reviews() {
		report.Add("Of those, in reviews", spell.Count(r.reviewSteps()))
	}
	if r.config.Noisy && r.phase == training {
		report.Add("α now", spell.Amount(r.trainer.Rate()))
	} else {
		report.Add(view.TimeLabel, spell.Duration(r.watch.Seconds))
	}
	return report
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
		expected = spell.Amount(e.policyCost)
	}
	if r.phase != preparing && !r.reachable() {
		cost, least = "–", "–"
	}
	if r.config.Noisy {
		report.Add("Expected cost", expected)
		report.Add("Best policy's", spell.Amount(e.leastCost))
	}
	report.Add("Path cost", cost)
	report.Add("A*'s cost", least)
	if r.phase == playing && e.path.End() == r.goal {
		report.Add("Moves, and A*'s", spell.Count(e.learned.Moves())+" and "+spell.Count(e.best.Moves()))
	}
}

func (r *run) learningCurve() view.Chart {
	chart := view.Chart{
		Title:  "Cost of an episode from the start",
		XUnit:  "episodes",
		LogY:   true,
		Series: []view.Series{r.history.explored.Series(sprites.Faint), r.history.greedy.Series(sprites.Route)},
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

func (r *run) verdict() view.Verdict {
	e := r.evaluation
	excess := e.learned.Cost()/e.best.Cost() - 1
	switch {
	case r.phase != playing && !r.trainerConfig().Reviews():
		return view.Neutral.Says("Learning", "It sees only states and rewards, on the steps of its own episodes.")
	case r.phase != playing:
		return view.Neutral.Says("Learning", "It sees only states and rewards, and trains until its values settle.")
	case !r.reachable():
		return view.Failure.Says("No path leads to the goal", "There is nothing to learn.")
	case !r.reached() && e.path.End() == r.goal:
		return view.Failure.Says("Its policy goes in circles",
			"The playback arrives only by taking next-best actions. "+r.advice())
	case !r.reached():
		return view.Failure.Says("The agent is lost", "Its policy does not reach the goal. "+r.advice())
	case !math.IsNaN(e.policyCost):
		return e.verdictWithSlips()
	case excess > 1e-9:
		return view.Warning.Says("Learned a path", "It costs "+spell.Percent(excess)+" more than A*'s.")
	}
	return view.Success.Says("Learned the cheapest path", "It costs the same as A*'s.")
}

// advice says what may mend a policy that does not arrive.
func (r *run) advice() string {
	if r.config.Gamma < 1 && r.trainer.Settled() {
		return "With γ = " + spell.Amount(r.config.Gamma) + ", the goal is too far off to count; raise γ."
	}
	return "Train for longer."
}

func (e evaluation) verdictWithSlips() view.Verdict {
	excess := max(0, e.policyCost/e.leastCost-1)
	tone := view.Success
	if excess > 0.02 {
		tone = view.Warning
	}
	return tone.Says("Learned a policy", "With slips, it costs "+spell.Percent(excess)+" more than the best policy.")
}
