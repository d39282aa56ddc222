package swarm

import (
	"fmt"
	"math"

	"pathlab/internal/mode"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/walk"
	"pathlab/sprites"
)

// dwell is the time spent on each tile.
type dwell struct {
	times []float64
	most  float64
	steps int // of a plan, that have been counted
}

func (d *dwell) add(size grid.Size, c grid.Cell, time float64) {
	if d.times == nil {
		d.times = make([]float64, size.Cells())
	}
	if d.times[c] += time; d.times[c] > d.most {
		d.most = d.times[c]
	}
}

// tint has a square-root scale, since a few tiles hold agents far longer than the rest.
func (d *dwell) tint(c grid.Cell) sprites.Color {
	if d.times == nil || d.times[c] == 0 {
		return 0
	}
	return mode.Heat(math.Sqrt(d.times[c] / d.most))
}

// drawGround draws the map under the chosen heatmap.
func (t *task) drawGround(v *mode.View, field *planners.Field, d *dwell) {
	switch {
	case t.heatmap == distanceHeat && field != nil:
		v.Distances(t.world, field)
	case t.heatmap == timeHeat && d.times != nil:
		v.Map(t.world, d.tint)
		v.Numbers(t.graph.Size, func(c grid.Cell) (float64, sprites.Color) { return d.times[c], d.tint(c) })
	default:
		v.Map(t.world, nil)
	}
	if t.ShowsEnds() {
		v.Sprite(sprites.StartPad, v.Centre(t.world.Start), v.MarkerSize()*0.8, sprites.White)
	}
}

func (t *task) legend(field *planners.Field, longestStay float64) []mode.Key {
	keys := []mode.Key{{Art: sprites.Flag, Color: sprites.Series(t.selected), Label: "an agent's goal"}, {Art: sprites.Ring, Color: sprites.White, Label: "selected"}}
	if t.coordinator == stochastic && t.manners.Arrival == walk.Stay && t.manners.MakeWay {
		keys = append(keys, mode.Key{Art: sprites.Bubble, Color: sprites.White, Label: "make way"})
	}
	keys = append(keys, mode.TerrainLegend(t.graph)...)
	if t.heatmap == distanceHeat && field != nil {
		keys = append(keys, mode.Key{Label: fmt.Sprint("to agent ", t.selected, "'s goal"), Low: mode.Amount(field.Farthest().Float()), High: "0"})
	} else if t.heatmap == timeHeat {
		keys = append(keys, mode.Key{Label: "time on a tile", Low: "0", High: mode.Amount(longestStay)})
	}
	return keys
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
func (r *requests) draw(v *mode.View, size grid.Size, now float64) {
	for _, e := range r.latest[:min(r.count, len(r.latest))] {
		if age := (now - e.Time) / 1.2; age < 1 {
			at, marker := v.Centre(size.Pos(e.Move.From)), v.MarkerSize()
			v.Sprite(sprites.Ripples, at, marker*(1+math.Round(age*8)/4), sprites.Series(e.Agent).Fade(1-age))
			v.Sprite(sprites.Bubble, at.Add(sprites.Pt(0.45, -0.85).Mul(marker)), marker, sprites.White.Fade(min(1, 3-3*age)))
		}
	}
}

func (r *run) Draw(v *mode.View) {
	r.drawGround(v, r.lens.field, &r.dwell)
	r.crowd.draw(v, r.now)
	r.requests.draw(v, r.graph.Size, r.now)
	if v.Hover == nil {
		return
	}
	options, highest := r.ratesAt(*v.Hover), 0.0
	for _, o := range options {
		highest = max(highest, o.Rate)
	}
	for _, o := range options {
		size := math.Round(v.MarkerSize() * (0.55 + 1.1*math.Sqrt(o.Rate/highest)))
		way := sprites.Pt(float64(o.Dir.Offset().X), float64(o.Dir.Offset().Y))
		at := v.Centre(*v.Hover).Add(way.Mul((v.Zoom*0.45 + size*0.36) / way.Length()))
		v.Turned(sprites.Pointer, at, size, way.Angle(), sprites.White)
	}
}

// ratesAt lists the moves that the selected agent would have from a tile.
func (r *run) ratesAt(at grid.Pos) []walk.Option {
	if r.lens.field == nil || r.graph.Cell(at) == r.lens.goal {
		return nil
	}
	return r.model.Options(nil, r.graph.Cell(at), r.lens.field)
}

func (t *task) inspect(at grid.Pos, field *planners.Field, d *dwell) []mode.Figure {
	var figures []mode.Figure
	if field != nil {
		figures = append(figures, mode.Figure{Label: fmt.Sprint("To agent ", t.selected, "'s goal"), Value: mode.DistanceText(field.Distance(t.graph.Cell(at)))})
	}
	if d.times != nil {
		figures = append(figures, mode.Figure{Label: "Time spent here", Value: mode.Amount(d.times[t.graph.Cell(at)])})
	}
	return figures
}

func (r *run) Inspect(at grid.Pos) []mode.Figure {
	figures := r.inspect(at, r.lens.field, &r.dwell)
	for _, o := range r.ratesAt(at) {
		figures = append(figures, mode.Figure{Label: "Rate " + o.Dir.String(), Value: mode.Amount(o.Rate)})
	}
	return figures
}
