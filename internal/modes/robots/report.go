package robots

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/learn/worlds"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
	"pathlab/sprites"
)

func (r *run) Report() view.Report {
	report := view.Report{Legend: r.legend()}
	hasTrainer := r.learning != nil && r.learning.trainer != nil
	switch {
	case r.blocked != nil:
		report.Verdict = view.Failure.Says("The robots cannot go", "The "+r.blocked.Error()+".")
	case hasTrainer && (r.Trains() || r.command == training):
		r.reportTraining(&report)
	case r.phase == playing:
		r.reportEpisode(&report)
	case r.phase == evaluating && hasTrainer:
		report.Verdict = view.Neutral.Says("Trying the policy", "Each world's is scored, and the best one plays.")
	default:
		report.Verdict = view.Neutral.Says("Finding the route", "It keeps the formation clear of the walls.")
	}
	return report
}

func (r *run) trainingVerdict() view.Verdict {
	trainer := r.learning.trainer
	inWorlds := " in " + spell.Plural(len(trainer.Worlds), "world")
	switch {
	case r.phase == playing:
		return view.Success.Says("Trained for "+spell.Plural(trainer.Iteration(), "iteration"),
			fmt.Sprintf("World %d is the best, and is scored on episodes that training never used.", r.best))
	case r.show.seconds == 0 && !trainer.UnderWay() && trainer.Ticks() == 0:
		return view.Neutral.Says("Ready to train"+inWorlds, "The robots know nothing yet.")
	}
	return view.Neutral.Says("Training"+inWorlds, "Each runs one episode an iteration, exploring as it goes.")
}

func (r *run) reportTraining(report *view.Report) {
	trainer := r.learning.trainer
	report.Verdict = r.trainingVerdict()
	if r.phase == playing {
		r.reportTrial(report)
		r.reportSpacing(report, r.trial.InRange, r.trial.SpacingError)
	} else {
		report.Add("Iteration", spell.Count(trainer.Iteration())+" of "+spell.Count(r.learning.planned))
	}
	report.Add("Exchanges", spell.Count(worlds.Exchanges(trainer.History)))
	report.Add("Ticks", spell.Count(trainer.Ticks()))
	report.Add("Controller", r.controllerName())
	report.Add(view.TimeLabel, spell.Duration(r.watch.Seconds))
	disruption := view.Chart{
		Title:  "Formation and trajectory disruption",
		XUnit:  "iterations",
		LogY:   true,
		Series: []view.Series{r.show.formation.Series(sprites.Good), r.show.trajectory.Series(sprites.Series(4))},
	}
	report.Charts = []view.Chart{r.rewardChart()}
	if r.robots > 1 {
		report.Charts = append(report.Charts, r.linkChart(r.show.linkErrors, math.Inf(1), "iterations"), disruption)
	}
}

func (r *run) reportTrial(report *view.Report) {
	clean := cleanOf(r.trial)
	report.Add("Clean success", spell.Percent(clean.CleanSuccess))
	report.Add("Its 95% interval", spell.Percent(clean.CleanLow)+" to "+spell.Percent(clean.CleanHigh))
}

func (r *run) reportSpacing(report *view.Report, inRange, spacingError float64) {
	if r.robots > 1 {
		report.Add("Every pair in range", spell.Percent(inRange))
		report.Add("Spacing error", unitsOf(r.setup).spell(spacingError))
	}
}

func (r *run) controllerName() string {
	d := r.driver()
	return strings.TrimSpace(d.Learner + " " + string(d.Controller))
}

func (r *run) rewardChart() view.Chart {
	s := &r.show
	return view.Chart{
		Title: "Reward: least, mean and greatest",
		XUnit: "iterations",
		Marks: s.exchanges,
		Series: []view.Series{
			s.least.Series(sprites.Faint), s.greatest.Series(sprites.Faint), s.reward.Series(sprites.Accent),
		},
	}
}

// linkChart plots how much longer each link is than it should be, between the limits of its range.
func (r *run) linkChart(curves []view.Curve, until float64, xUnit string) view.Chart {
	u := r.setup.Units()
	chart := view.Chart{Title: "Each link's error, in " + u.Symbol(), XUnit: xUnit}
	for i := range curves {
		chart.Series = append(chart.Series, curves[i].Series(sprites.Series(i+3)).Until(until))
	}
	for _, bound := range []float64{-r.body.Tolerance, r.body.Tolerance} {
		chart.Rules = append(chart.Rules, view.Rule{At: u.Length(bound), Color: sprites.Faint})
	}
	return chart
}

func (r *run) reportEpisode(report *view.Report) {
	p := &r.player
	now := p.replays[0].momentAt(int(p.clock))
	report.Verdict = p.verdict(now)
	report.Add("Ticks", spell.Count(now.Ticks))
	report.Add("Contacts", spell.Count(now.Contacts))
	r.reportSpacing(report, now.InRange, now.SpacingError)
	if r.trial != nil {
		r.reportTrial(report)
	}
	report.Add("Controller", r.controllerName())
	if r.robots > 1 {
		report.Charts = []view.Chart{r.linkChart(p.linkErrors, p.clock, "ticks")}
	}
	if r.learning == nil {
		return
	}
	report.Add("Trained for", spell.Plural(r.learning.iteration(), "iteration"))
	report.Add("Best world", strconv.Itoa(r.best))
	reward := view.Chart{Title: "Reward so far", XUnit: "ticks"}
	reward.Series = []view.Series{p.reward.Series(sprites.Accent).Until(p.clock)}
	report.Charts = append(report.Charts, reward, r.rewardChart())
}

func (p *player) verdict(now moment) view.Verdict {
	const tooNarrow = "The walls there leave no room to get every pair in range. Move the goal, or lower the spacing."
	who := "The formation"
	if p.replays[0].robots.bodies == 1 {
		who = "The robot"
	}
	switch {
	case !p.done() && p.driven != nil:
		return view.Neutral.Says("You are driving", "Any others keep formation. R hands back.")
	case !p.done() && now.waiting:
		return view.Warning.Says("Waiting at a narrow goal", tooNarrow)
	case !p.done():
		return view.Neutral.Says("On the way", "An arrow key takes over the orange robot.")
	case now.Clean():
		return view.Success.Says(who+" arrived", "It touched nothing on the way.")
	case now.Arrived:
		return view.Warning.Says(who+" arrived", "It had "+spell.Plural(now.Contacts, "contact")+" on the way.")
	case now.waiting:
		return view.Failure.Says("The goal is too narrow", tooNarrow)
	case p.replays[0].robots.bodies == 1:
		return view.Failure.Says(who+" timed out", "It did not reach the goal.")
	}
	return view.Failure.Says(who+" timed out", "It did not reach the goal with every pair in range.")
}

func (r *run) Inspect(at grid.Pos) []view.Figure {
	if r.phase == preparing {
		return nil
	}
	var card view.Report
	task := r.scenarios[0]
	p := robot.Vec(view.Middle(at))
	u := unitsOf(r.setup)
	if u.Metric() {
		card.Add("In metres", u.spellPlace(p))
	}
	card.Add("Clearance", u.spellRoughly(task.Clearance(p)))
	if task.Route.Reaches(p) {
		cost, _ := task.Route.At(p)
		card.Add("Route's cost", u.spellRoughly(cost))
	}
	return card.Figures
}

func (r *run) legend() []view.Key {
	keys := []view.Key{
		{Art: sprites.Disc, Color: inRangeColour, Label: "link in range"},
		{Art: sprites.Disc, Color: outOfRangeColour, Label: "out, or an echo"},
	}
	if r.controller != potential {
		keys = append(keys, view.Key{Art: sprites.Disc, Color: routeColour, Label: "route"})
	}
	if r.body.Movers > 0 {
		keys = append(keys, view.Key{Art: sprites.Disc, Color: moverColour, Label: "mover"})
	}
	if r.learns() {
		keys = append(keys, view.Key{Art: sprites.Disc, Color: sprites.Caution, Label: "exchange"})
	}
	return keys
}
