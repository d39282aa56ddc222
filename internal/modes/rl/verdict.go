package rl

import (
	"math"

	"pathlab/internal/mode"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/learn"
	"pathlab/learn/gridworld"
)

func (r *run) verdict() view.Verdict {
	e := r.evaluation
	switch {
	case r.phase != playing:
		return r.verdictInTraining()
	case !r.reachable():
		return view.Failure.Says("No path leads to the goal", "There is nothing to learn.")
	case !r.reached() && e.path.End() == r.goal:
		return view.Failure.Says("Its policy goes in circles",
			"The playback arrives only by taking next-best actions. "+r.cause().text)
	case !r.reached():
		return view.Failure.Says("The agent is lost", "Its policy does not reach the goal. "+r.cause().text)
	case !math.IsNaN(e.policyCost):
		return r.verdictWithSlips()
	case e.excess() > 0:
		detail := "It costs " + spell.Percent(e.excess()) + " more than A*'s. "
		return view.Warning.Says("Learned a path", detail+r.cause().text)
	}
	return view.Success.Says("Learned the cheapest path", "It costs the same as A*'s.")
}

func (r *run) verdictInTraining() view.Verdict {
	switch config := r.trainerConfig(); {
	case !config.Plays():
		return view.Neutral.Says("Iterating", "It knows what each action does, and works the values out from that.")
	case !config.Reviews():
		return view.Neutral.Says("Learning", "It sees only states and rewards, on the steps of its own episodes.")
	}
	return view.Neutral.Says("Learning", "It sees only states and rewards, and trains until its values settle.")
}

func (r *run) verdictWithSlips() view.Verdict {
	const nearlyBest = 0.02
	excess := max(0, r.evaluation.policyCost/r.evaluation.leastCost-1)
	detail := "With slips, it costs " + spell.Percent(excess) + " more than the best policy."
	if excess > nearlyBest {
		return view.Warning.Says("Learned a policy", detail+" "+r.cause().text)
	}
	return view.Success.Says("Learned a policy", detail)
}

// cause is why a policy is not the best, with the change that would mend that, if one would.
type cause struct {
	text   string
	remedy mode.Action
}

func (r *run) cause() cause {
	config := r.trainerConfig()
	change := func(label, name, value string) mode.Action {
		return mode.Action{Label: label, Values: setting.Values{name: value}}
	}
	onPolicy := config.Method == learn.Sarsa || config.Method == learn.SarsaExpected
	switch {
	case r.evaluation.askedFor && config.Gamma < 1:
		text := "With γ = " + spell.Amount(config.Gamma) + ", a far goal counts for less than near costs; raise γ."
		if r.reached() {
			text = "With γ = " + spell.Amount(config.Gamma) + ", arriving soon counts for more than cheap ground."
		}
		return cause{text: text, remedy: change("Set γ to 1", "gamma", "1")}
	case r.evaluation.askedFor:
		const text = "The classic reward is not quite a path's cost."
		return cause{text: text, remedy: change("Pay costs", "reward", "cost")}
	case r.cancelled || r.loaded:
		return cause{text: "Train for longer."}
	case !config.Reviews() && r.initialValue < gridworld.GoalReward && !onPolicy:
		return cause{
			text:   "It keeps to a path that pays, and seldom tries the others. High initial values would make it.",
			remedy: change("Start with high values", "initial-value", "100"),
		}
	case onPolicy && config.Epsilon > 0:
		return cause{text: "SARSA learns the path that is best while it explores."}
	case r.trainer.Settled():
		return cause{text: "Its values are noisy; lower α."}
	}
	return cause{text: "Train for longer."}
}

// Actions offers to mend a policy that is not the best.
func (r *run) Actions() []mode.Action {
	if r.phase != playing || r.world == nil || r.verdict().Tone == view.Success || r.cause().remedy.Values == nil {
		return nil
	}
	return []mode.Action{r.cause().remedy}
}
