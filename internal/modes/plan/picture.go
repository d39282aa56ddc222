package plan

import (
	"pathlab/internal/mode"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

func (r *run) Draw(v *mode.View) {
	var tint mode.Tint
	if r.showSearch && (r.searching() || v.Zoom < dotZoom) {
		tint = r.searchTint(v.Zoom >= dotZoom)
	}
	if r.showHeatmap && r.field != nil {
		v.Distances(r.world, r.field)
		if tint != nil && r.searching() {
			v.Overlay(r.graph.Size, tint)
		}
	} else {
		v.Map(r.world, tint)
	}
	if r.showSearch && (r.searching() || !r.showHeatmap) {
		r.drawDots(v)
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

// From this size of tile, the search is drawn as dots, which leave the terrain's colours alone.
const dotZoom = 9

type reach int

const (
	unreached reach = iota
	onFrontier
	visited
)

// reachAt says how far the search had got with a tile after that many expansions.
func (r *run) reachAt(c grid.Cell, now int) reach {
	switch opened, closed := r.query.trace.Times(c); {
	case closed >= 0 && closed <= now:
		return visited
	case opened >= 0 && opened <= now:
		return onFrontier
	}
	return unreached
}

func (r *run) searchTint(dotted bool) mode.Tint {
	now, colours := r.shown(), [...]sprites.Color{onFrontier: sprites.Frontier, visited: sprites.Visited.Fade(0.4)}
	if dotted {
		colours = [...]sprites.Color{visited: sprites.Visited.Fade(0.2)}
	} else if !r.searching() {
		colours[visited] = sprites.Visited.Fade(0.22)
	}
	return func(c grid.Cell) sprites.Color { return colours[r.reachAt(c, now)] }
}

func (r *run) drawDots(v *mode.View) {
	now, size := r.shown(), v.Zoom*0.62
	if !r.searching() {
		size = v.Zoom * 0.4
	}
	v.EachVisible(r.graph.Size, dotZoom, func(p grid.Pos) {
		switch r.reachAt(r.graph.Cell(p), now) {
		case visited:
			v.Sprite(sprites.Disc, v.Centre(p), v.Zoom*0.22, sprites.Visited.Fade(0.55))
		case onFrontier:
			v.Sprite(sprites.Bead, v.Centre(p), size, sprites.Frontier)
		case unreached:
		}
	})
}

func (r *run) legend() []mode.Key {
	keys := []mode.Key{
		{Art: sprites.Disc, Color: sprites.Frontier, Label: "frontier"},
		{Art: sprites.Disc, Color: sprites.Visited.Mix(sprites.White, 0.25), Label: "visited"},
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
