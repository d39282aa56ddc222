package rl

import (
	"fmt"
	"math"
	"strconv"

	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/learn"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// updateSection shows the first update of a step that the user took by hand, with its numbers filled in.
func (r *run) updateSection() view.Section {
	u := r.updates[0]
	number := func(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000+0, 'f', -1, 64) }
	term := func(x float64) string { // one that follows an operator
		if x < 0 {
			return "(" + number(x) + ")"
		}
		return number(x)
	}
	var figures view.Report
	figures.Add("Old value", number(u.Old))
	figures.Add("Reward", number(u.Reward))
	figures.Add(r.nextValueLabel(), number(u.NextValue))
	figures.Add("Target", number(u.Target))
	figures.Add("New value", number(u.New))
	text := fmt.Sprintf("target = %s + %s × %s\nnew = %s + %s × (%s − %s)",
		number(u.Reward), number(u.Gamma), term(u.NextValue),
		number(u.Old), number(u.Alpha), number(u.Target), term(u.Old))
	if more := len(r.updates) - 1; more > 0 {
		text += "\nThe step made " + spell.Plural(more, "more update") + "."
	}
	title := fmt.Sprintf("Update of %v going %v", r.graph.Pos(grid.Cell(u.State)), grid.Dir(u.Action))
	return view.Section{Title: title, Figures: figures.Figures, Text: text}
}

func (r *run) nextValueLabel() string {
	switch r.config.Method {
	case learn.Sarsa:
		return "Next action's value"
	case learn.SarsaExpected:
		return "Mean next value"
	default:
		return "Best next value"
	}
}

// drawUpdate marks the tile and the action whose value was updated.
func (r *run) drawUpdate(v *view.View) {
	u := r.updates[0]
	tile := v.Tile(r.graph.Pos(grid.Cell(u.State)))
	v.Outline(tile.Inset(-2, -2), 5, sprites.Outline)
	v.Outline(tile.Inset(-1, -1), 3, sprites.Frontier)
	way := grid.Dir(u.Action).Offset()
	edge := tile.Centre().Add(sprites.Pt(float64(way.X), float64(way.Y)).Mul(v.Zoom / 2))
	v.Sprite(sprites.Disc, edge, 18, sprites.Outline)
	v.Turned(sprites.Arrow, edge, 16, arrowAngles[u.Action], sprites.Frontier)
}
