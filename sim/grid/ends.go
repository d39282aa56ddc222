package grid

import (
	"errors"
	"math"
	"slices"
)

// mainland returns the spans of the largest region of plain tiles.
func (g *Graph) mainland() []span {
	r := g.regions()
	sizes := make([]Cell, len(r.spans)+1)
	for _, s := range r.spans {
		if g.tiles[s.first] != Special {
			sizes[s.region] += s.end - s.first
		}
	}
	largest := slices.Index(sizes, slices.Max(sizes))
	if sizes[largest] == 0 {
		return nil
	}
	return r.spansOf(int32(largest))
}

func (r *regions) spansOf(region int32) []span {
	return slices.DeleteFunc(slices.Clone(r.spans), func(s span) bool { return s.region != region })
}

// Region lists, in reading order, the tiles that are connected on foot to the plain tile c.
func (g *Graph) Region(c Cell) []Cell { return cellsOf(g.regions().spansOf(g.regions().of(c))) }

// ErrNothingFree means that the map has no tile on which an agent could start.
var ErrNothingFree = errors.New("the map has no free tile")

// FarApart picks two connected tiles near opposite corners of the largest region.
func (g *Graph) FarApart() (start, goal Pos, err error) {
	spans := g.mainland()
	if len(spans) == 0 {
		return start, goal, ErrNothingFree
	}
	low, high := g.Pos(spans[0].first), g.Pos(spans[len(spans)-1].first)
	for _, s := range spans {
		low.X, high.X = min(low.X, g.Pos(s.first).X), max(high.X, g.Pos(s.end-1).X)
	}
	// A little way in from the corners, where the markers are easier to see.
	inset := Pos{(high.X - low.X) / 20, (high.Y - low.Y) / 20}
	low, high = low.Add(inset), high.Sub(inset)
	var corners []Pos
	for _, corner := range []Pos{low, high, {low.X, high.Y}, {high.X, low.Y}} {
		corners = append(corners, g.nearest(spans, corner))
	}
	start, goal = corners[0], corners[0]
	for i, a := range corners {
		for _, b := range corners[i+1:] {
			if squaredDistance(a, b) > squaredDistance(start, goal) {
				start, goal = a, b
			}
		}
	}
	return start, goal, nil
}

// nearest finds a tile close to a position, and avoids slow ground where it can.
func (g *Graph) nearest(spans []span, to Pos) Pos {
	const slowGround = 50
	best, least := Pos{}, math.MaxInt
	for _, s := range spans {
		p := g.Pos(s.first)
		p.X = max(p.X, min(to.X, p.X+int(s.end-s.first)-1))
		distance := squaredDistance(p, to)
		if g.tiles[g.Cell(p)].Rate() < Floor.Rate() {
			distance += slowGround
		}
		if distance < least {
			best, least = p, distance
		}
	}
	return best
}

func squaredDistance(a, b Pos) int {
	d := a.Sub(b)
	return d.X*d.X + d.Y*d.Y
}

// FarFrom picks a distant tile that is connected, on foot, to the plain tile p.
func (g *Graph) FarFrom(p Pos) Pos {
	r, best := g.regions(), p
	for _, s := range r.spansOf(r.of(g.Cell(p))) {
		for _, end := range [2]Pos{g.Pos(s.first), g.Pos(s.end - 1)} {
			if squaredDistance(end, p) > squaredDistance(best, p) {
				best = end
			}
		}
	}
	return best
}
