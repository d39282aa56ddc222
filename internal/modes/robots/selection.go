package robots

import (
	"fmt"
	"math"
	"slices"

	"pathlab/internal/view"
	"pathlab/learn/navigation"
	"pathlab/sim/robot"
	"pathlab/sprites"
)

// decision is what a network made of a robot's senses.
type decision struct {
	probabilities [navigation.Choices]float32
	chosen        int
}

// selection is the selected robot at one moment.
type selection struct {
	robot      int
	neighbours []int
	// decision is nil unless a network drives it.
	decision *decision
	actions  [navigation.Choices]navigation.Action
}

// Select implements [mode.Selector].
func (r *run) Select(at sprites.Point, reach float64) bool {
	if r.phase != playing || len(r.player.replays) != 1 {
		return false
	}
	isNear := func(p robot.Pose) bool { return p.Sub(robot.Vec(at)).Length() <= max(reach, 1.3*r.body.Radius) }
	who := slices.IndexFunc(r.replayScenes()[0].poses, isNear)
	switch {
	case who < 0:
		return false
	case r.selected != nil && *r.selected == who:
		r.selected = nil
	default:
		r.selected = &who
	}
	return true
}

// selection returns nil if no robot is selected.
func (r *run) selection() *selection {
	if r.selected == nil || len(r.player.replays) != 1 {
		return nil
	}
	one := r.player.replays[0]
	s := &selection{robot: *r.selected, decision: one.decisionAt(int(r.player.clock), *r.selected)}
	s.neighbours = navigation.Neighbours(&one.episode, s.robot)
	if s.decision != nil {
		s.actions = r.shownPolicy().Actions()
	}
	return s
}

func (r *run) shownPolicy() *navigation.Policy {
	if r.learning == nil {
		return navigation.Shipped()
	}
	return r.learning.trainer.(*networks).policies[r.player.replays[0].world]
}

// reportSelection puts what the robot senses, and what it makes of that, ahead of the episode's charts.
func (r *run) reportSelection(report *view.Report, s scene) {
	u := unitsOf(r.setup)
	who := s.selection.robot
	pose := s.poses[who]
	report.Add("Selected", fmt.Sprint("robot ", who))
	report.Add("Its goal", u.spellSighting(pose, s.Goal))
	for _, neighbour := range s.selection.neighbours {
		report.Add(fmt.Sprint("Robot ", neighbour), u.spellSighting(pose, s.poses[neighbour].Vec))
	}
	bars := view.Series{Color: rayColour | 0xFF, Bars: true}
	for ray, distance := range s.Scan(nil, pose, s.discsInSight()) {
		bars.Points = append(bars.Points, sprites.Pt(float64(ray)+0.5, u.Length(distance)))
	}
	ranges := view.Chart{
		Title:  "Its ranges from left to right, in " + u.Symbol(),
		XUnit:  "rays",
		Series: []view.Series{bars},
		Rules:  []view.Rule{{At: u.Length(s.Range), Color: sprites.Faint}},
	}
	report.Charts = slices.Insert(report.Charts, 0, ranges)
	if s.selection.decision != nil {
		report.Table = s.selection.decision.table()
	}
}

// discsInSight are what rays can meet besides walls. A network's also meet the robots that it has no link to.
func (s scene) discsInSight() []robot.Pose {
	if s.selection == nil || s.selection.decision == nil {
		return s.movers
	}
	discs := slices.Clone(s.movers)
	for other, pose := range s.poses {
		if other != s.selection.robot && !slices.Contains(s.selection.neighbours, other) {
			discs = append(discs, pose)
		}
	}
	return discs
}

// spellSighting writes how far off a place is, and on which side.
func (u units) spellSighting(from robot.Pose, place robot.Vec) string {
	offset := place.Sub(from.Vec)
	degrees := robot.Wrap(math.Atan2(offset.Y, offset.X)-from.Heading) * 180 / math.Pi
	side := "right"
	if degrees < 0 {
		side = "left"
	}
	return fmt.Sprintf("%s, %.0f° %s", u.spellRoughly(offset.Length()), math.Abs(degrees), side)
}

// table lays the probabilities out as the robot faces: the fastest at the top, and left turns on the left.
func (d *decision) table() view.Table {
	const turns = 5
	percent := func(action int) string { return fmt.Sprintf("%.0f", 100*d.probabilities[action]) }
	table := view.Table{Title: "Its action probabilities, in %", Rows: [][]string{{"Turn", "«", "‹", "0", "›", "»"}}}
	for speed, name := range slices.Backward([]string{"Stand", "Half", "Full"}) {
		row := []string{name}
		for turn := range turns {
			row = append(row, percent(speed*turns+turn))
		}
		if d.chosen/turns == speed {
			table.Current = len(table.Rows)
		}
		table.Rows = append(table.Rows, row)
	}
	const back = navigation.Choices - 1
	if d.chosen == back {
		table.Current = len(table.Rows)
	}
	table.Rows = append(table.Rows, []string{"Back", "", "", percent(back), "", ""})
	return table
}

// drawSelection rings the robot, and draws where each action would lead, the more boldly the likelier it is.
func (s scene) drawSelection(v *view.View) {
	const steps, secondsAhead = 8, 0.8
	pose := s.poses[s.selection.robot]
	v.Sprite(sprites.Ring, onScreen(v, pose.Vec), robotSize(v, s.Radius)*1.6, selectionColour)
	if s.selection.decision == nil {
		return
	}
	for i, action := range s.selection.actions {
		probability := float64(s.selection.decision.probabilities[i])
		if probability < 0.01 {
			continue
		}
		speed, turn := action.Motion(&s.Config)
		at := pose
		for range steps {
			at.Heading += turn * secondsAhead / steps / 2
			next := at.Add(robot.Facing(at.Heading).Mul(speed * secondsAhead / steps))
			v.Line(onScreen(v, at.Vec), onScreen(v, next), 1+3*probability, selectionColour.Fade(0.35+0.65*probability))
			at.Vec = next
			at.Heading += turn * secondsAhead / steps / 2
		}
	}
}
