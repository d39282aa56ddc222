package mode

import (
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// MarkerSize is how large the start and the goal are drawn: never too small to see or to grab.
func (c Camera) MarkerSize() float64 { return max(c.Zoom*1.15, 20) }

// Ends draws the start and the goal.
func (v *View) Ends(start, goal grid.Pos) {
	v.Sprite(sprites.StartPad, v.Centre(start), v.MarkerSize()*0.8, sprites.White)
	v.Goal(goal, v.MarkerSize()*1.2, sprites.Route)
}

// Goal plants a flag on a tile.
func (v *View) Goal(at grid.Pos, size float64, colour sprites.Color) {
	v.Sprite(sprites.Flag, v.Centre(at).Add(sprites.Pt(0.17*size, -0.25*size)), size, colour)
}

// Agent draws an agent at a point in map units, with its eyes on where it is going.
func (v *View) Agent(at sprites.Point, facing grid.Dir, size float64, colour sprites.Color) {
	centre := v.Screen(at)
	if size < 9 {
		v.Sprite(sprites.Disc, centre, size, colour)
		return
	}
	v.Sprite(sprites.AgentBody, centre, size, colour)
	gaze := facing.Offset()
	v.Sprite(sprites.AgentEyes, centre.Add(sprites.Pt(float64(gaze.X)*0.09, float64(gaze.Y)*0.06).Mul(size)), size, sprites.White)
}

// Along returns the point that share of the way through a move. A move onto a special spends its
// first half on the step and the second on the flight.
func Along(size grid.Size, m grid.Move, share float64) sprites.Point {
	from, via := Middle(size.Pos(m.From)), Middle(size.Pos(m.Via))
	if m.Via == m.To {
		return from.Toward(via, share)
	}
	if share < 0.5 {
		return from.Toward(via, 2*share)
	}
	return via.Toward(Middle(size.Pos(m.To)), 2*share-1)
}

// Heat colours a share from 0 to 1 as an overlay, through which the terrain still shows a little.
func Heat(share float64) sprites.Color { return sprites.Heat(share)&^0xFF | 0xD4 }

// DistanceTint is the heatmap of a field: bright at the goal, and dark far from it.
func DistanceTint(field *planners.Field) Tint {
	scale := 1 / float64(max(field.Farthest(), 1))
	return func(c grid.Cell) sprites.Color {
		if d := field.Distance(c); d != grid.Unreachable {
			return Heat(1 - float64(d)*scale)
		}
		return 0
	}
}

// Distances draws the map under a field's heatmap.
func (v *View) Distances(w *World, field *planners.Field) {
	tint := DistanceTint(field)
	v.Map(w, tint)
	v.Numbers(w.Grid.Size, func(c grid.Cell) (float64, sprites.Color) { return field.Distance(c).Float(), tint(c) })
}

// DistanceText spells a distance from an oracle.
func DistanceText(d grid.Cost) string {
	if d == grid.Unreachable {
		return "no path"
	}
	return Amount(d.Float())
}
