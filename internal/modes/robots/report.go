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
		report.Add("Clean success", spell.Percent(r.summary.CleanSuccess))
		report.Add("Every pair in range", spell.Percent(r.summary.InRange))
		report.Add("Spacing error", spell.Amount(r.summary.SpacingError)+" px")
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
	report.Charts = []view.Chart{r.rewardChart(), r.distanceChart(r.show.distances, "iterations"), disruption}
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

func (r *run) distanceChart(curves []view.Curve, unit string) view.Chart {
	chart := view.Chart{Title: "Pair distances, and their range", XUnit: unit}
	for i := range curves {
		chart.Series = append(chart.Series, curves[i].Series(sprites.Series(i+3)))
	}
	for _, bound := range []float64{r.spacing - r.body.Tolerance, r.spacing + r.body.Tolerance} {
		chart.Rules = append(chart.Rules, view.Rule{At: bound, Color: sprites.Faint})
	}
	return chart
}

func (r *run) reportEpisode(report *view.Report) {
	p := &r.player
	score := p.replays[0].episode.Score()
	report.Verdict = p.verdict(score)
	report.Add("Ticks", spell.Count(min(int(p.clock), score.Ticks)))
	report.Add("Contacts", spell.Count(score.Contacts))
	report.Add("Every pair in range", spell.Percent(score.InRange))
	report.Add("Spacing error", spell.Amount(math.Trunc(score.SpacingError*100)/100)+" px")
	if r.summary != nil {
		report.Add("Clean success", spell.Percent(r.summary.CleanSuccess))
	}
	report.Add("Controller", r.controllerName())
	report.Charts = []view.Chart{r.distanceChart(p.distances, "ticks")}
	if r.learning == nil {
		return
	}
	report.Add("Trained for", spell.Plural(r.learning.iteration(), "iteration"))
	report.Add("Best world", strconv.Itoa(r.best))
	reward := view.Chart{Title: "Reward so far", XUnit: "ticks", Series: []view.Series{p.reward.Series(sprites.Accent)}}
	report.Charts = append(report.Charts, reward, r.rewardChart())
}

func (p *player) verdict(score robot.Score) view.Verdict {
	switch {
	case p.driven != nil:
		return view.Neutral.Says("You are driving", "The others keep formation. R hands back.")
	case !p.done():
		return view.Neutral.Says("On the way", "An arrow key takes over the orange robot.")
	case score.Clean():
		return view.Success.Says("The formation arrived", "It touched nothing on the way.")
	case score.Arrived:
		contacts := spell.Plural(score.Contacts, "contact")
		return view.Warning.Says("The formation arrived", "It had "+contacts+" on the way.")
	}
	return view.Failure.Says("The formation timed out", "It did not reach the goal with every pair in range.")
}

func (r *run) Inspect(at grid.Pos) []view.Figure {
	if r.phase == preparing {
		return nil
	}
	var card view.Report
	task := r.scenarios[0]
	p := robot.Vec(view.Middle(at))
	card.Add("Clearance", spell.Amount(math.Round(task.Field.Clearance(p)))+" px")
	if task.Route.Reaches(p) {
		cost, _ := task.Route.At(p)
		card.Add("Route's cost", spell.Amount(math.Round(cost)))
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
	if r.learns() {
		keys = append(keys, view.Key{Art: sprites.Disc, Color: sprites.Caution, Label: "exchange"})
	}
	return keys
}
