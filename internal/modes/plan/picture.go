package plan

import (
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// From this size of tile, the search is drawn as dots, which leave the terrain's colours alone.
const dotZoom = 9

func (r *run) Draw(v *view.View) {
	r.drawGround(v)
	if r.showSearch && (r.searching() || !r.showHeatmap) {
		r.drawDots(v)
	}
	// While an edit is being planned for, the last path stays, so that nothing flickers.
	if r.showPath && (r.followsEdit || !r.searching()) {
		v.Track(r.track, sprites.Route, 1)
	}
	v.Ends(r.setup.Start, r.setup.Goal)
	if r.searching() {
		v.Agent(view.Middle(r.setup.Start), grid.South, v.MarkerSize(), sprites.Hero)
	} else {
		v.Walker(r.track, r.walked(), sprites.Hero)
	}
}

func (r *run) drawGround(v *view.View) {
	var tint view.Tint
	if r.showSearch && (r.searching() || v.Zoom < dotZoom) {
		tint = r.searchTint(v.Zoom >= dotZoom)
	}
	if !r.showHeatmap || r.field == nil {
		v.Terrain(r.setup.Tiles, tint)
		return
	}
	v.Distances(r.setup.Tiles, r.field)
	if tint != nil && r.searching() {
		v.Overlay(r.graph.Size, tint)
	}
}

// reach is how far the search has got with a tile.
type reach int

const (
	unreached reach = iota
	onFrontier
	visited
)

// reachAt returns a tile's state after that many expansions.
func (r *run) reachAt(c grid.Cell, now int) reach {
	opened, closed := r.query.trace.Times(c)
	switch {
	case closed >= 0 && closed <= now:
		return visited
	case opened >= 0 && opened <= now:
		return onFrontier
	}
	return unreached
}

func (r *run) searchTint(dotted bool) view.Tint {
	colours := [...]sprites.Color{onFrontier: sprites.Frontier, visited: sprites.Visited.Fade(0.4)}
	if dotted {
		colours = [...]sprites.Color{visited: sprites.Visited.Fade(0.2)}
	} else if !r.searching() {
		colours[visited] = sprites.Visited.Fade(0.22)
	}
	now := r.shown()
	return func(c grid.Cell) sprites.Color { return colours[r.reachAt(c, now)] }
}

func (r *run) drawDots(v *view.View) {
	now := r.shown()
	frontierSize := v.Zoom * 0.4
	if r.searching() {
		frontierSize = v.Zoom * 0.62
	}
	v.EachVisible(r.graph.Size, dotZoom, func(p grid.Pos) {
		switch r.reachAt(r.graph.Cell(p), now) {
		case visited:
			v.Sprite(sprites.Disc, v.Centre(p), v.Zoom*0.22, sprites.Visited.Fade(0.55))
		case onFrontier:
			v.Sprite(sprites.Bead, v.Centre(p), frontierSize, sprites.Frontier)
		case unreached:
		}
	})
}

func (r *run) legend() []view.Key {
	keys := []view.Key{
		{Art: sprites.Disc, Color: sprites.Frontier, Label: "frontier"},
		{Art: sprites.Disc, Color: sprites.Visited.Mix(sprites.White, 0.25), Label: "visited"},
		{Art: sprites.Disc, Color: sprites.Route, Label: "path"},
	}
	keys = append(keys, view.TerrainLegend(r.graph)...)
	if r.showHeatmap && r.field != nil {
		keys = append(keys, view.DistanceKey("cost to the goal", r.field))
	}
	return keys
}

func (r *run) Inspect(at grid.Pos) []view.Figure {
	var card view.Report
	c := r.graph.Cell(at)
	if r.measuring.Done() && r.field != nil {
		card.Add("Cost to the goal", view.DistanceText(r.field.Distance(c)))
	}
	if _, closed := r.query.trace.Times(c); closed >= 0 && closed <= r.shown() {
		card.Add("Expanded as", "no. "+spell.Count(closed))
	}
	return card.Figures
}
