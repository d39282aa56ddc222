package plan

import (
	"pathlab/internal/mode"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

func (r *run) Draw(v *mode.View) {
	switch {
	case r.showHeatmap && r.field != nil:
		v.Distances(r.world, r.field)
		if r.showSearch && r.searching() {
			v.Overlay(r.graph.Size, r.searchTint())
		}
	case r.showSearch:
		v.Map(r.world, r.searchTint())
	default:
		v.Map(r.world, nil)
	}
	// While an edit is being planned for, the last path stays, so that nothing flickers.
	if r.showPath && (r.hurry || !r.searching()) {
		v.Track(r.track, sprites.Route, 1)
	}
	v.Ends(r.world.Start, r.world.Goal)
	if r.searching() {
		v.Agent(mode.Middle(r.world.Start), grid.South, v.MarkerSize(), sprites.Hero)
	} else {
		v.Walker(r.track, r.walked(), sprites.Hero)
	}
}

// searchTint shows the search as it stood at the clock. Once the path is found, it fades.
func (r *run) searchTint() mode.Tint {
	now, visited, frontier := r.shown(), sprites.Visited, sprites.Frontier
	if !r.searching() {
		visited, frontier = visited.Fade(0.5), frontier.Fade(0.55)
	}
	return func(c grid.Cell) sprites.Color {
		switch opened, closed := r.query.trace.Times(c); {
		case closed >= 0 && closed <= now:
			return visited
		case opened >= 0 && opened <= now:
			return frontier
		}
		return 0
	}
}

func (r *run) legend() []mode.Key {
	keys := []mode.Key{
		{Art: sprites.Square, Color: sprites.Frontier, Label: "frontier"},
		{Art: sprites.Square, Color: sprites.Ground(grid.Floor).Mix(sprites.Visited|0xFF, 0.45), Label: "visited"},
		{Art: sprites.Disc, Color: sprites.Route, Label: "path"},
	}
	keys = append(keys, mode.TerrainLegend(r.graph)...)
	if r.showHeatmap && r.field != nil {
		keys = append(keys, mode.Key{Label: "cost to the goal", Low: mode.Amount(r.field.Farthest().Float()), High: "0"})
	}
	return keys
}

func (r *run) Inspect(at grid.Pos) []mode.Figure {
	var figures []mode.Figure
	c := r.graph.Cell(at)
	if r.survey.Done() && r.field != nil {
		figures = append(figures, mode.Figure{Label: "Cost to the goal", Value: mode.DistanceText(r.field.Distance(c))})
	}
	if _, closed := r.query.trace.Times(c); closed >= 0 && closed <= r.shown() {
		figures = append(figures, mode.Figure{Label: "Expanded as", Value: "no. " + mode.Count(closed)})
	}
	return figures
}
