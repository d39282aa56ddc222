package mode

import (
	"math"
	"sort"

	"pathlab/sim/grid"
	"pathlab/sprites"
)

// Track is a path made ready to draw and to walk. The zero value is empty.
type Track struct {
	size    grid.Size
	path    grid.Path
	corners []corner
	spent   []float64 // the cost so far, after each move
}

type corner struct {
	at    sprites.Point
	flown bool // reached from the corner before through a special
}

// NewTrack prepares a path, which it keeps.
func NewTrack(g *grid.Graph, path grid.Path) Track {
	t := Track{size: g.Size, path: path, corners: []corner{{at: Middle(g.Pos(path.Start))}}, spent: make([]float64, len(path.Moves))}
	var cost grid.Cost
	for i, m := range path.Moves {
		cost += g.Cost(m)
		t.spent[i] = cost.Float()
		if last := i+1 == len(path.Moves); last || m.Via != m.To || path.Moves[i+1].Dir != m.Dir {
			t.corners = append(t.corners, corner{at: Middle(g.Pos(m.Via))})
		}
		if m.Via != m.To {
			t.corners = append(t.corners, corner{Middle(g.Pos(m.To)), true})
		}
	}
	return t
}

// Moves is the number of moves.
func (t Track) Moves() int { return len(t.spent) }

// Cost is the cost of all the moves.
func (t Track) Cost() float64 {
	if t.Moves() == 0 {
		return 0
	}
	return t.spent[t.Moves()-1]
}

// Seconds is how long the walk is shown for.
func (t Track) Seconds() float64 { return min(float64(t.Moves())/6, 5) }

// ShareAfter is the share of the walk that n moves take. Dear ground is slow.
func (t Track) ShareAfter(n int) float64 {
	if n <= 0 || t.Moves() == 0 {
		return 0
	}
	return t.spent[min(n, t.Moves())-1] / t.Cost()
}

// MovesBy is the number of moves finished by a share of the walk.
func (t Track) MovesBy(share float64) int {
	return sort.Search(t.Moves(), func(i int) bool { return t.ShareAfter(i+1) > share+1e-9 })
}

// Walker draws the agent that share of the way along a track.
func (v *View) Walker(t Track, share float64, colour sprites.Color) {
	if t.corners == nil {
		return
	}
	at, facing := Middle(t.size.Pos(t.path.End())), grid.South
	if n := t.MovesBy(share); n < t.Moves() {
		within := max(0, share-t.ShareAfter(n)) / (t.ShareAfter(n+1) - t.ShareAfter(n))
		at, facing = Along(t.size, t.path.Moves[n], within), t.path.Moves[n].Dir
		at.Y -= 0.1 * math.Sin(math.Pi*within) // a small hop
	}
	v.Agent(at, facing, v.MarkerSize(), colour)
}

// Track draws a path as an outlined line, with a weight of 1 for the usual width.
func (v *View) Track(t Track, colour sprites.Color, weight float64) {
	const mostCorners = 1500 // beyond this, a path is drawn plainly
	width := max(2.5, min(v.Zoom*0.24, 10)) * weight
	if len(t.corners) > mostCorners && v.Zoom < detailZoom {
		v.stroke(t, min(width, max(1, v.Zoom*0.5)), colour, false, 1+len(t.corners)/(4*mostCorners))
		return
	}
	v.stroke(t, width+2, sprites.Outline.Mix(colour, 0.2), true, 1)
	v.stroke(t, width, colour, true, 1)
}

func (v *View) stroke(t Track, width float64, colour sprites.Color, joined bool, stride int) {
	for i := stride; i < len(t.corners)+stride-1; i += stride {
		end := t.corners[min(i, len(t.corners)-1)]
		from, to := v.Screen(t.corners[i-stride].at), v.Screen(end.at)
		if end.flown {
			v.Dashes(from, to, 2, colour)
		} else {
			v.Line(from, to, width, colour)
		}
		if joined {
			v.Sprite(sprites.Disc, to, math.Floor(width), colour)
		}
	}
}
