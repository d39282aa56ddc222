package swarm

import (
	"fmt"
	"math"

	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/sim/grid"
	"pathlab/sim/walk"
	"pathlab/sprites"
)

// drawGround draws the map under the chosen heatmap.
func (t *task) drawGround(v *view.View) {
	tiles := t.setup.Tiles
	switch {
	case t.heatmap == distanceHeat && t.focus.field != nil:
		v.Distances(tiles, t.focus.field)
	case t.heatmap == timeHeat && t.dwell.times != nil:
		v.Terrain(tiles, t.dwell.tint)
		v.Numbers(tiles.Size, t.dwell.tint, t.dwell.at)
	default:
		v.Terrain(tiles, nil)
	}
	if t.usesEnds() {
		v.Start(t.setup.Start)
	}
}

func (t *task) legend() []view.Key {
	keys := []view.Key{
		{Art: sprites.Flag, Color: t.colourOf(t.selected), Label: "an agent's goal"},
		{Art: sprites.Ring, Color: sprites.White, Label: "selected"},
	}
	if t.walks() && t.config.Arrival == walk.Stay && t.config.MakeWay {
		keys = append(keys, view.Key{Art: sprites.Bubble, Color: sprites.White, Label: "make way"})
	}
	keys = append(keys, view.TerrainLegend(t.graph)...)
	if t.heatmap == distanceHeat && t.focus.field != nil {
		keys = append(keys, view.DistanceKey(fmt.Sprint("to agent ", t.selected, "'s goal"), t.focus.field))
	} else if t.heatmap == timeHeat {
		keys = append(keys, view.Key{Label: "time on a tile", Low: "0", High: spell.Amount(t.dwell.most)})
	}
	return keys
}

func (t *task) Inspect(at grid.Pos) []view.Figure {
	var card view.Report
	c := t.graph.Cell(at)
	if t.focus.field != nil {
		card.Add(fmt.Sprint("To agent ", t.selected, "'s goal"), view.DistanceText(t.focus.field.Distance(c)))
	}
	if t.dwell.times != nil {
		card.Add("Time spent here", spell.Amount(t.dwell.at(c)))
	}
	return card.Figures
}

// requests holds the latest make-way messages.
type requests struct {
	latest [32]walk.Event
	count  int
}

func (r *requests) add(e walk.Event) {
	r.latest[r.count%len(r.latest)] = e
	r.count++
}

// draw shows each message as a speech bubble, and a ripple that spreads from its sender.
func (r *requests) draw(v *view.View, t *task, now float64) {
	const lifetime = 1.2
	marker := v.MarkerSize()
	for _, e := range r.latest[:min(r.count, len(r.latest))] {
		age := (now - e.Time) / lifetime
		if age >= 1 {
			continue
		}
		at := v.Centre(t.graph.Pos(e.Move.From))
		v.Sprite(sprites.Ripples, at, marker*(1+math.Round(age*8)/4), t.colourOf(e.Agent).Fade(1-age))
		bubble := at.Add(sprites.Pt(0.45, -0.85).Mul(marker))
		v.Sprite(sprites.Bubble, bubble, marker, sprites.White.Fade(min(1, 3-3*age)))
	}
}

func (r *run) Draw(v *view.View) {
	r.drawGround(v)
	r.crowd.draw(v, r.now)
	r.requests.draw(v, r.task, r.now)
	if v.Hover != nil {
		r.drawRates(v, *v.Hover)
	}
}

// drawRates points an arrow along each move from a tile, larger for a higher rate.
func (r *run) drawRates(v *view.View, from grid.Pos) {
	options := r.ratesAt(from)
	highest := 0.0
	for _, o := range options {
		highest = max(highest, o.Rate)
	}
	for _, o := range options {
		size := math.Round(v.MarkerSize() * (0.55 + 1.1*math.Sqrt(o.Rate/highest)))
		way := sprites.Pt(float64(o.Dir.Offset().X), float64(o.Dir.Offset().Y))
		at := v.Centre(from).Add(way.Mul((v.Zoom*0.45 + size*0.36) / way.Length()))
		v.Turned(sprites.Pointer, at, size, way.Angle(), sprites.White)
	}
}

// ratesAt lists the moves that the selected agent would have from a tile.
func (r *run) ratesAt(at grid.Pos) []walk.Option {
	if r.focus.field == nil || r.graph.Cell(at) == r.focus.goal {
		return nil
	}
	return r.model.Options(nil, r.graph.Cell(at), r.focus.field)
}

func (r *run) Inspect(at grid.Pos) []view.Figure {
	figures := r.task.Inspect(at)
	for _, o := range r.ratesAt(at) {
		figures = append(figures, view.Figure{Label: "Rate " + o.Dir.String(), Value: spell.Amount(o.Rate)})
	}
	return figures
}
