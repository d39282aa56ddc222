package robots

import (
	"fmt"
	"strconv"

	"pathlab/internal/view"
	"pathlab/internal/view/spell"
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
		report.Verdict = view.Neutral.Says("Trying the policy", "It is scored on new episodes, and then plays.")
	case r.Trains() && r.learner == neuralLearner:
		report.Verdict = view.Neutral.Says("Preparing to train", "The maps to learn on are being made.")
	default:
		report.Verdict = view.Neutral.Says("Finding the route", "It keeps the formation clear of the walls.")
	}
	return report
}

func (r *run) trainingVerdict(done progress) view.Verdict {
	inWorlds := ""
	if done.worlds > 1 {
		inWorlds = " in " + spell.Plural(done.worlds, "world")
	}
	switch {
	case r.phase == playing:
		scored := "episodes"
		if r.maps > 1 && r.learner == neuralLearner && onCourses(r.setup) { // any other training used the first map
			scored = spell.Plural(r.maps, "map")
		}
		detail := fmt.Sprintf("It is scored on %s that training never used.", scored)
		if done.worlds > 1 {
			detail = fmt.Sprintf("World %d is the best. %s", r.best, detail)
		}
		return view.Success.Says("Trained for "+spell.Plural(done.iterations, "iteration"), detail)
	case done.ticks == 0:
		return view.Neutral.Says("Ready to train"+inWorlds, "The robots know nothing yet.")
	}
	return view.Neutral.Says("Training"+inWorlds, r.learning.trainer.doing())
}

func (r *run) reportTraining(report *view.Report) {
	trainer := r.learning.trainer
	done := trainer.progress()
	report.Verdict = r.trainingVerdict(done)
	if r.phase == playing {
		r.reportTrial(report)
		r.reportSpacing(report, r.trial.InRange, r.trial.SpacingError)
	} else {
		report.Add("Iteration", spell.Count(done.iterations)+" of "+spell.Count(r.learning.planned))
	}
	if r.phase != playing && done.success != nil {
		report.Add("Clean success", spell.Percent(*done.success))
	}
	if done.worlds > 1 {
		report.Add("Exchanges", spell.Count(trainer.exchanges()))
	}
	report.Add("Ticks", spell.Count(done.ticks))
	report.Add("Controller", r.controllerName())
	report.Add(view.TimeLabel, spell.Duration(r.watch.Seconds))
	report.Charts = trainer.charts(r.options)
}

func (r *run) reportTrial(report *view.Report) {
	clean := cleanOf(r.trial)
	report.Add("Clean success", spell.Percent(clean.CleanSuccess))
	report.Add("Its 95% interval", spell.Percent(clean.CleanLow)+" to "+spell.Percent(clean.CleanHigh))
	report.Add("Episodes scored", spell.Count(r.trial.Episodes))
}

// reportTrialMeans adds the scored episodes' means, to a report whose first figures are of another episode.
func (r *run) reportTrialMeans(report *view.Report) {
	report.Detail += " That is one episode, apart from those that were scored."
	report.Add("Their mean ticks", spell.Amount(r.trial.Ticks))
	if r.robots > 1 {
		report.Add("Their time in range", spell.Percent(r.trial.InRange))
	}
}

func (r *run) reportSpacing(report *view.Report, inRange, spacingError float64) {
	if r.robots > 1 {
		report.Add("Every pair in range", spell.Percent(inRange))
		report.Add("Spacing error", unitsOf(r.setup).spell(spacingError))
	}
}

func (r *run) controllerName() string {
	switch {
	case r.learns():
		return string(r.learner) + " learner"
	case r.playsShipped():
		return "shipped network"
	}
	return string(r.controller)
}

// linkChart plots how much longer each link is than it should be, between the limits of its range.
func (u units) linkChart(curves []view.Curve, tolerance, until float64, xUnit string) view.Chart {
	chart := view.Chart{Title: "Each link's error, in " + u.Symbol(), XUnit: xUnit}
	for i := range curves {
		chart.Series = append(chart.Series, curves[i].Series(sprites.Series(i+3)).Until(until))
	}
	for _, bound := range []float64{-tolerance, tolerance} {
		chart.Rules = append(chart.Rules, view.Rule{At: u.Length(bound), Color: sprites.Faint})
	}
	return chart
}

// shippedTeam is how many robots the shipped network was trained with. With fewer, it misses its neighbours.
const shippedTeam = 3

func (r *run) reportEpisode(report *view.Report) {
	p := &r.player
	now := p.replays[0].momentAt(int(p.clock))
	report.Verdict = p.verdict(now)
	if r.playsShipped() && r.robots != shippedTeam && report.Tone != view.Success {
		report.Detail = "The shipped network learned with three robots. Train one for " + spell.Count(r.robots) + "."
	}
	report.Add("Ticks", spell.Count(now.Ticks))
	report.Add("Contacts", spell.Count(now.Contacts))
	r.reportSpacing(report, now.InRange, now.SpacingError)
	if r.trial != nil {
		r.reportTrial(report)
		r.reportTrialMeans(report)
	}
	if r.setup.Scaled() {
		report.Add("Body", string(r.measures.resolved()))
	}
	report.Add("Controller", r.controllerName())
	if r.robots > 1 {
		report.Charts = []view.Chart{p.units.linkChart(p.linkErrors, r.body.Tolerance, p.clock, "ticks")}
	}
	if r.learning != nil {
		r.reportPolicy(report)
	}
	if r.selection() != nil {
		r.reportSelection(report, r.replayScenes()[0])
	}
}

func (r *run) reportPolicy(report *view.Report) {
	report.Add("Trained for", spell.Plural(r.learning.iteration(), "iteration"))
	ended := "Training has ended. "
	if r.learning.worlds > 1 {
		report.Add("Best world", strconv.Itoa(r.best))
		ended = fmt.Sprintf("Training has ended, and world %d of %d won. ", r.best, r.learning.worlds)
	}
	if r.learning.ticks() > r.learning.restoredAt && r.player.driven == nil {
		report.Detail = ended + report.Detail
	}
	if r.learner != neuralLearner {
		soFar := []view.Series{r.player.reward.Series(sprites.Accent).Until(r.player.clock)}
		report.Charts = append(report.Charts, view.Chart{Title: "Reward so far", XUnit: "ticks", Series: soFar})
	}
	curves := r.learning.trainer.charts(r.options)
	report.Charts = append(report.Charts, curves[:min(1, len(curves))]...)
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
		return view.Neutral.Says("On the way",
			"Select a robot to see what it senses. An arrow key takes over the orange one.")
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
	if r.knowsRoute() {
		keys = append(keys, view.Key{Art: sprites.Disc, Color: routeColour, Label: "route"})
	}
	if r.body.Movers > 0 {
		keys = append(keys, view.Key{Art: sprites.Disc, Color: moverColour, Label: "mover"})
	}
	if r.learning != nil && r.learning.worlds > 1 {
		keys = append(keys, view.Key{Art: sprites.Disc, Color: sprites.Caution, Label: "exchange"})
	}
	return keys
}
