package grid

import (
	"errors"
	"math"
	"slices"
)

// largestRegion returns the spans of the largest region of plain tiles.
func (g *Graph) largestRegion() []span {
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

// ErrNothingFree means that the map has no tile on which an agent could start.
var ErrNothingFree = errors.New("the map has no free tile")

// FarApart picks two connected tiles near opposite corners of the largest region.
func (g *Graph) FarApart() (start, goal Pos, err error) {
	spans := g.largestRegion()
	if len(spans) == 0 {
		return start, goal, ErrNothingFree
	}
	low, high := g.bounds(spans)
	// A little way in from the corners, where the markers are easier to see.
	inset := Pos{X: (high.X - low.X) / 20, Y: (high.Y - low.Y) / 20}
	low = low.Add(inset)
	high = high.Sub(inset)
	var corners []Pos
	for _, corner := range []Pos{low, high, {X: low.X, Y: high.Y}, {X: high.X, Y: low.Y}} {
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

// bounds returns the top left and bottom right corners of the box around some spans.
func (g *Graph) bounds(spans []span) (low, high Pos) {
	low = g.Pos(spans[0].first)
	high = g.Pos(spans[len(spans)-1].first)
	for _, s := range spans {
		low.X = min(low.X, g.Pos(s.first).X)
		high.X = max(high.X, g.Pos(s.end-1).X)
	}
	return low, high
}

// nearest finds a tile close to a position, and avoids slow ground where it can.
func (g *Graph) nearest(spans []span, to Pos) Pos {
	const slowGround = 50 // a penalty, added to the squared distance
	var best Pos
	least := math.MaxInt
	for _, s := range spans {
		p := g.Pos(s.first)
		lastX := p.X + int(s.end-s.first) - 1
		p.X = max(p.X, min(to.X, lastX))
		distance := squaredDistance(p, to)
		if g.tiles[g.Cell(p)].Rate() < Floor.Rate() {
			distance += slowGround
		}
		if distance < least {
			best = p
			least = distance
		}
	}
	return best
}

func squaredDistance(a, b Pos) int {
	d := a.Sub(b)
	return d.X*d.X + d.Y*d.Y
}

// FarFrom picks a distant tile of the [Graph.Region] that holds p. Where p is not free, it returns p.
func (g *Graph) FarFrom(p Pos) Pos {
	c := g.Cell(p)
	if g.Tile(c) == Obstacle {
		return p
	}
	r := g.regions()
	best := p
	for _, s := range r.spansOf(r.of(c)) {
		for _, end := range [2]Pos{g.Pos(s.first), g.Pos(s.end - 1)} {
			if squaredDistance(end, p) > squaredDistance(best, p) {
				best = end
			}
		}
	}
	return best
}
