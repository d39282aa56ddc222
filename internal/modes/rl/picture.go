package rl

import (
	"math"

	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// known reports whether the table says anything about a tile.
func (r *run) known(c grid.Cell) bool {
	state := int(c)
	return r.graph.Tile(c) != grid.Obstacle && !r.table.Untried(state) && !math.IsInf(r.table.Value(state), -1)
}

// lowestValue is the dark end of the heat scale. It is found from a sample of the tiles that matter.
func (r *run) lowestValue() float64 {
	const samples = 4000
	lowest := gridworld.GoalReward - 0.5
	if r.world == nil {
		return lowest
	}
	starts := r.world.starts
	for i := 0; i < len(starts); i += 1 + len(starts)/samples {
		if r.known(grid.Cell(starts[i])) {
			lowest = min(lowest, r.table.Value(int(starts[i])))
		}
	}
	return lowest
}

func (r *run) Draw(v *view.View) {
	if r.showValues {
		r.drawValues(v)
	} else {
		v.Terrain(r.setup.Tiles, nil)
	}
	if r.showArrows {
		r.drawArrows(v)
	}
	if r.phase == playing && r.showPaths {
		v.Track(r.evaluation.best, sprites.Reference, 1.2)
		v.Track(r.playback(), sprites.Route, 0.7)
	}
	v.Ends(r.setup.Start, r.setup.Goal)
	switch r.phase {
	case playing:
		v.Walker(r.playback(), r.walked(), sprites.Hero)
	case training:
		r.drawLearner(v)
		if r.updates != nil {
			r.drawUpdate(v)
		}
	case preparing, evaluating:
	}
}

func (r *run) drawValues(v *view.View) {
	lowest := r.lowestValue()
	scale := 1 / (gridworld.GoalReward - lowest)
	value := func(c grid.Cell) float64 { return r.table.Value(int(c)) }
	tint := func(c grid.Cell) sprites.Color {
		switch {
		case c == r.goal && r.trainer != nil:
			return view.Heat(1)
		case !r.known(c):
			return 0
		}
		return view.Heat((value(c) - lowest) * scale)
	}
	v.Terrain(r.setup.Tiles, tint)
	v.Numbers(r.graph.Size, tint, value)
}

var arrowAngles = func() (angles [8]float64) {
	for d := range grid.Dir(8) {
		angles[d] = math.Atan2(float64(d.Offset().Y), float64(d.Offset().X))
	}
	return angles
}()

func (r *run) drawArrows(v *view.View) {
	const leastZoom = 9
	colour := sprites.Outline.Fade(0.6)
	if r.showValues {
		colour = sprites.White.Fade(0.7)
	}
	size := v.Zoom * 0.72
	var lift sprites.Point
	if r.showValues && v.ShowsNumbers() { // above the number
		size = v.Zoom * 0.55
		lift.Y = -0.12 * v.Zoom
	}
	v.EachVisible(r.graph.Size, leastZoom, func(p grid.Pos) {
		if c := r.graph.Cell(p); c != r.goal && r.known(c) && r.graph.Tile(c) != grid.Special {
			v.Turned(sprites.Arrow, v.Centre(p).Add(lift), size, arrowAngles[r.table.Greedy(int(c))], colour)
		}
	})
}

func (r *run) drawLearner(v *view.View) {
	state := r.trainer.State()
	if state == learn.End {
		return
	}
	at := view.Middle(r.graph.Pos(grid.Cell(state)))
	facing := grid.South
	if move, moved := r.graph.Between(grid.Cell(r.glide.from), grid.Cell(state)); moved {
		at = view.Along(r.graph.Size, move, r.glide.share)
		facing = move.Dir
	}
	v.Agent(at, facing, v.MarkerSize(), sprites.Hero)
}

func (r *run) Inspect(at grid.Pos) []view.Figure {
	var card view.Report
	c := r.graph.Cell(at)
	for action, value := range r.table.Row(int(c)) {
		label := "Q " + grid.Dir(action).String()
		if r.known(c) && action == r.table.Greedy(int(c)) {
			label += ", the best"
		}
		card.Add(label, spell.Amount(value))
	}
	return card.Figures
}

func (r *run) legend() []view.Key {
	route := "learned path"
	if r.replaysSlips() {
		route = "one run, with slips"
	}
	keys := []view.Key{
		{Art: sprites.Disc, Color: sprites.Route, Label: route},
		{Art: sprites.Disc, Color: sprites.Reference, Label: "A*, the optimum"},
		{Art: sprites.Arrow, Color: sprites.Ink, Label: "best action"},
	}
	if !r.showValues {
		return append(keys, view.TerrainLegend(r.graph)...)
	}
	keys = append(keys, view.SpecialsLegend(r.graph)...)
	scale := view.Key{Label: "value", Low: spell.Amount(r.lowestValue()), High: spell.Amount(gridworld.GoalReward)}
	return append(keys, scale)
}
