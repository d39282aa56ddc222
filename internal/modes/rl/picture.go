package rl

import (
	"math"

	"pathlab/internal/mode"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// motion is the learner's last step, for showing it glide while training is slow.
type motion struct {
	from  int
	share float64
}

func (r *run) known(c grid.Cell) bool {
	return r.graph.Tile(c) != grid.Obstacle && !r.table.Untried(int(c)) && !math.IsInf(r.table.Value(int(c)), -1)
}

// lowestValue is the dark end of the heat scale. It is found from a sample of the tiles that matter.
func (r *run) lowestValue() float64 {
	lowest := gridworld.GoalReward - 0.5
	if r.env != nil {
		starts := r.env.Starts()
		for i := 0; i < len(starts); i += 1 + len(starts)/4000 {
			if r.known(grid.Cell(starts[i])) {
				lowest = min(lowest, r.table.Value(int(starts[i])))
			}
		}
	}
	return lowest
}

func (r *run) Draw(v *mode.View) {
	if !r.showValues {
		v.Map(r.world, nil)
	} else {
		lowest := r.lowestValue()
		scale := 1 / (gridworld.GoalReward - lowest)
		tint := func(c grid.Cell) sprites.Color {
			if c == r.goal && r.trainer != nil {
				return mode.Heat(1)
			} else if !r.known(c) {
				return 0
			}
			return mode.Heat((r.table.Value(int(c)) - lowest) * scale)
		}
		v.Map(r.world, tint)
		v.Numbers(r.graph.Size, func(c grid.Cell) (float64, sprites.Color) { return r.table.Value(int(c)), tint(c) })
	}
	if r.showArrows {
		r.drawArrows(v)
	}
	if r.phase == playing && r.showPaths {
		v.Track(r.verdict.best, sprites.Reference, 1.7)
		v.Track(r.playback(), sprites.Route, 0.7)
	}
	v.Ends(r.world.Start, r.world.Goal)
	switch r.phase {
	case playing:
		v.Walker(r.playback(), r.walked(), sprites.Hero)
	case training:
		r.drawLearner(v)
	case preparing, judging:
	}
}

func (r *run) drawArrows(v *mode.View) {
	colour, size, lift := sprites.Outline.Fade(0.6), v.Zoom*0.72, sprites.Point{}
	if r.showValues {
		colour = sprites.White.Fade(0.7)
	}
	if r.showValues && v.Zoom >= 32 { // above the number
		size, lift = v.Zoom*0.55, sprites.Pt(0, -0.12*v.Zoom)
	}
	var angles [8]float64
	for d := range grid.Dir(8) {
		angles[d] = math.Atan2(float64(d.Offset().Y), float64(d.Offset().X))
	}
	v.EachVisible(r.graph.Size, 9, func(p grid.Pos) {
		if c := r.graph.Cell(p); c != r.goal && r.known(c) && r.graph.Tile(c) != grid.Special {
			v.Turned(sprites.Arrow, v.Centre(p).Add(lift), size, angles[r.table.Greedy(int(c))], colour)
		}
	})
}

func (r *run) drawLearner(v *mode.View) {
	state := r.trainer.State()
	if state == learn.End {
		return
	}
	at, facing := mode.Middle(r.graph.Pos(grid.Cell(state))), grid.South
	if r.motion.from != learn.End {
		if move, ok := r.graph.Between(grid.Cell(r.motion.from), grid.Cell(state)); ok {
			at, facing = mode.Along(r.graph.Size, move, r.motion.share), move.Dir
		}
	}
	v.Agent(at, facing, v.MarkerSize(), sprites.Hero)
}

func (r *run) Inspect(at grid.Pos) []mode.Figure {
	var figures []mode.Figure
	c := r.graph.Cell(at)
	for action, value := range r.table.Row(int(c)) {
		label := "Q " + grid.Dir(action).String()
		if r.known(c) && action == r.table.Greedy(int(c)) {
			label += ", the best"
		}
		figures = append(figures, mode.Figure{Label: label, Value: mode.Amount(value)})
	}
	return figures
}

func (r *run) legend() []mode.Key {
	keys := []mode.Key{
		{Art: sprites.Disc, Color: sprites.Route, Label: "learned, greedy"},
		{Art: sprites.Disc, Color: sprites.Reference, Label: "A*, the optimum"},
		{Art: sprites.Arrow, Color: sprites.Ink, Label: "best action"},
		{Art: sprites.Disc, Color: sprites.Faint, Label: "exploring"},
	}
	if !r.showValues {
		return append(keys, mode.TerrainLegend(r.graph)...)
	}
	return append(keys, mode.Key{Label: "value", Low: mode.Amount(r.lowestValue()), High: mode.Amount(gridworld.GoalReward)})
}
