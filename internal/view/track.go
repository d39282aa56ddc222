package view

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
	t := Track{
		size:    g.Size,
		path:    path,
		corners: []corner{{at: Middle(g.Pos(path.Start))}},
		spent:   make([]float64, len(path.Moves)),
	}
	var cost grid.Cost
	for i, m := range path.Moves {
		cost += g.Cost(m)
		t.spent[i] = cost.Float()
		flies := m.Via != m.To
		turnsOrEnds := i+1 == len(path.Moves) || path.Moves[i+1].Dir != m.Dir
		if flies || turnsOrEnds {
			t.corners = append(t.corners, corner{at: Middle(g.Pos(m.Via))})
		}
		if flies {
			t.corners = append(t.corners, corner{at: Middle(g.Pos(m.To)), flown: true})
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

// shareAfter is the share of the walk that n moves take. Dear ground is slow.
func (t Track) shareAfter(n int) float64 {
	if n <= 0 || t.Moves() == 0 {
		return 0
	}
	return t.spent[min(n, t.Moves())-1] / t.Cost()
}

// movesBy is the number of moves finished by a share of the walk.
func (t Track) movesBy(share float64) int {
	return sort.Search(t.Moves(), func(i int) bool { return t.shareAfter(i+1) > share+1e-9 })
}

// NextMoveEnds is the time in seconds at which the move under way at that share of the walk ends.
func (t Track) NextMoveEnds(share float64) float64 {
	return t.Seconds() * t.shareAfter(t.movesBy(share)+1)
}

// Walker draws the agent that share of the way along a track.
func (v *View) Walker(t Track, share float64, colour sprites.Color) {
	if t.corners == nil {
		return
	}
	at := Middle(t.size.Pos(t.path.End()))
	facing := grid.South
	if n := t.movesBy(share); n < t.Moves() {
		within := max(0, share-t.shareAfter(n)) / (t.shareAfter(n+1) - t.shareAfter(n))
		at = Along(t.size, t.path.Moves[n], within)
		at.Y -= 0.1 * math.Sin(math.Pi*within) // a small hop
		facing = t.path.Moves[n].Dir
	}
	v.Agent(at, facing, v.MarkerSize(), colour)
}

// Track draws a path as an outlined line, with a weight of 1 for the usual width.
func (v *View) Track(t Track, colour sprites.Color, weight float64) {
	const mostCorners = 1500 // beyond this, a path is drawn plainly
	width := max(2.5, min(v.Zoom*0.24, 10)) * weight
	if len(t.corners) > mostCorners && v.Zoom < detailZoom {
		thin := min(width, max(1, v.Zoom*0.5))
		v.stroke(t, pen{width: thin, colour: colour, stride: 1 + len(t.corners)/(4*mostCorners)})
		return
	}
	v.stroke(t, pen{width: width + 2, colour: sprites.Outline.Mix(colour, 0.2), roundJoins: true, stride: 1})
	v.stroke(t, pen{width: width, colour: colour, roundJoins: true, stride: 1})
	v.numbersOver(t.path)
}

type pen struct {
	width      float64
	colour     sprites.Color
	roundJoins bool
	stride     int // 1 draws every corner, 2 every other one
}

func (v *View) stroke(t Track, p pen) {
	for i := p.stride; i < len(t.corners)+p.stride-1; i += p.stride {
		end := t.corners[min(i, len(t.corners)-1)]
		from := v.Screen(t.corners[i-p.stride].at)
		to := v.Screen(end.at)
		if end.flown {
			v.Dashes(from, to, 2, p.colour)
		} else {
			v.Line(from, to, p.width, p.colour)
		}
		if p.roundJoins {
			v.Sprite(sprites.Disc, to, math.Floor(p.width), p.colour)
		}
	}
}
