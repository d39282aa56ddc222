package view

import (
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// Ends draws the start and the goal.
func (v *View) Ends(start, goal grid.Pos) {
	v.Start(start)
	v.Goal(goal, v.FlagSize(), sprites.Route)
}

// Start draws the pad from which an agent sets out.
func (v *View) Start(at grid.Pos) {
	v.Sprite(sprites.StartPad, v.Centre(at), v.MarkerSize()*0.8, sprites.White)
}

// Goal plants a flag on a tile.
func (v *View) Goal(at grid.Pos, size float64, colour sprites.Color) {
	centre := v.FlagCentre(at, size)
	if v.Clip().Contains(v.Centre(at)) { // on the edge of the picture, it leans in
		room := v.Clip().Inset(0.4*size, 0.45*size)
		centre = sprites.Pt(min(centre.X, room.Max().X), max(centre.Y, room.Y))
	}
	v.Sprite(sprites.Flag, centre, size, colour)
}

// FlagSize is how large the goal's flag is drawn.
func (c Camera) FlagSize() float64 { return max(c.Zoom, 24) }

// FlagCentre is the middle of a flag on the screen. A small one has the foot of its pole in the middle of its tile.
// A large one stands lower, so that it stays on its tile, and so on the screen.
func (c Camera) FlagCentre(at grid.Pos, size float64) sprites.Point {
	return c.Centre(at).Add(sprites.Pt(min(0.17*size, 4), -min(0.25*size, 6)))
}

// FlagRoom is how far a flag may reach beyond its map.
const FlagRoom = 18

// Agent draws an agent at a point in map units, with its eyes on where it is going.
func (v *View) Agent(at sprites.Point, facing grid.Dir, size float64, colour sprites.Color) {
	centre := v.Screen(at)
	if size < 9 {
		v.Sprite(sprites.Disc, centre, size, colour)
		return
	}
	v.Sprite(sprites.AgentBody, centre, size, colour)
	way := facing.Offset()
	gaze := sprites.Pt(float64(way.X)*0.09, float64(way.Y)*0.06).Mul(size)
	v.Sprite(sprites.AgentEyes, centre.Add(gaze), size, sprites.White)
}

// Along returns the point that share of the way through a move. A move onto a special spends its
// first half on the step and the second on the flight.
func Along(size grid.Size, m grid.Move, share float64) sprites.Point {
	from := Middle(size.Pos(m.From))
	via := Middle(size.Pos(m.Via))
	if m.Via == m.To {
		return from.Toward(via, share)
	}
	if share < 0.5 {
		return from.Toward(via, 2*share)
	}
	return via.Toward(Middle(size.Pos(m.To)), 2*share-1)
}
