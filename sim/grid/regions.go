package grid

import (
	"slices"
	"sort"
)

// A span is a stretch of plain free tiles in one row, or a single special tile.
type span struct {
	first, end Cell  // end is one past the last
	region     int32 // a union-find parent while labelling, and the root afterwards
}

// regions groups tiles that reach each other without stepping on a special.
// Specials join regions, often one way, so what is left is a small directed graph.
type regions struct {
	spans []span // in reading order
	links map[int32][]int32
}

// labelRegions is connected-component labelling by runs: it cuts each row into spans,
// and unites each span with those that it touches in the row above.
func (g *Graph) labelRegions() *regions {
	r := &regions{links: map[int32][]int32{}}
	above := 0 // the first span of the row above that may touch the next one
	for y := range g.H {
		rowStart := len(r.spans)
		rowEnd := Cell((y + 1) * g.W)
		for c := Cell(y * g.W); c < rowEnd; {
			first := c
			for c < rowEnd && g.tiles[c].plain() {
				c++
			}
			if c > first {
				r.addSpan(first, c)
				above = r.joinAbove(g, above, rowStart)
				continue
			}
			c++
			if g.tiles[first] == Special {
				r.addSpan(first, c)
			}
		}
		above = rowStart
	}
	for i := range r.spans {
		r.spans[i].region = r.root(int32(i))
	}
	r.linkSpecials(g)
	return r
}

// addSpan adds a span that is a region of its own.
func (r *regions) addSpan(first, end Cell) {
	r.spans = append(r.spans, span{first: first, end: end, region: int32(len(r.spans))})
}

// joinAbove unites the newest span with the plain spans that it touches in the row above.
// It returns the first span of that row which a later span may still touch.
func (r *regions) joinAbove(g *Graph, above, rowStart int) int {
	newest := int32(len(r.spans) - 1)
	first := r.spans[newest].first - Cell(g.W)
	end := r.spans[newest].end - Cell(g.W)
	for above < rowStart && r.spans[above].end <= first {
		above++
	}
	for i := above; i < rowStart && r.spans[i].first < end; i++ {
		if g.tiles[r.spans[i].first] != Special {
			theirs := r.root(int32(i))
			ours := r.root(newest)
			r.spans[max(theirs, ours)].region = min(theirs, ours)
		}
	}
	return above
}

// root is union-find's "find", with path halving: each span on the way is pointed at its grandparent.
func (r *regions) root(i int32) int32 {
	for r.spans[i].region != i {
		parent := r.spans[i].region
		grandparent := r.spans[parent].region
		r.spans[i].region = grandparent
		i = grandparent
	}
	return i
}

// linkSpecials records the moves near each special: onto it, off it and diagonally past it.
func (r *regions) linkSpecials(g *Graph) {
	type link struct{ from, to int32 }
	known := map[link]bool{}
	linkMovesFrom := func(c Cell) {
		for m := range g.MovesFrom(c) {
			l := link{from: r.of(c), to: r.of(m.To)}
			if l.from != l.to && !known[l] {
				known[l] = true
				r.links[l.from] = append(r.links[l.from], l.to)
			}
		}
	}
	for _, s := range r.spans {
		if g.tiles[s.first] != Special {
			continue
		}
		linkMovesFrom(s.first)
		for m := range g.MovesFrom(s.first) {
			linkMovesFrom(m.Via)
		}
	}
}

// of returns the region of a free cell.
func (r *regions) of(c Cell) int32 {
	i := sort.Search(len(r.spans), func(i int) bool { return r.spans[i].end > c })
	return r.spans[i].region
}

func (r *regions) spansOf(region int32) []span {
	return slices.DeleteFunc(slices.Clone(r.spans), func(s span) bool { return s.region != region })
}

// Reachable reports whether some path leads from one tile to another.
// The first call labels the map in one pass; later calls do not search the tiles.
func (g *Graph) Reachable(from, to Cell) bool {
	if g.Tile(from) == Obstacle || g.Tile(to) == Obstacle {
		return false
	}
	r := g.regions()
	start := r.of(from)
	goal := r.of(to)
	return start == goal || reachableRegions(r.links, start)[goal]
}

// reachableRegions returns the regions that links lead to from one, itself included, by breadth-first search.
func reachableRegions(links map[int32][]int32, from int32) map[int32]bool {
	seen := map[int32]bool{from: true}
	for pending := []int32{from}; len(pending) > 0; pending = pending[1:] {
		for _, next := range links[pending[0]] {
			if !seen[next] {
				seen[next] = true
				pending = append(pending, next)
			}
		}
	}
	return seen
}

// Region lists, in reading order, the tiles that are connected to c without a step on a special.
// It is empty for an obstacle.
func (g *Graph) Region(c Cell) []Cell {
	if g.Tile(c) == Obstacle {
		return nil
	}
	r := g.regions()
	return cellsOf(r.spansOf(r.of(c)))
}

// Basin lists, in reading order, the tiles from which some path leads to a tile. It is empty for an obstacle.
func (g *Graph) Basin(to Cell) []Cell {
	if g.Tile(to) == Obstacle {
		return nil
	}
	r := g.regions()
	reversed := map[int32][]int32{}
	for from, links := range r.links {
		for _, next := range links {
			reversed[next] = append(reversed[next], from)
		}
	}
	inside := reachableRegions(reversed, r.of(to))
	spans := slices.DeleteFunc(slices.Clone(r.spans), func(s span) bool { return !inside[s.region] })
	return cellsOf(spans)
}

func cellsOf(spans []span) []Cell {
	count := Cell(0)
	for _, s := range spans {
		count += s.end - s.first
	}
	cells := make([]Cell, 0, count)
	for _, s := range spans {
		for c := s.first; c < s.end; c++ {
			cells = append(cells, c)
		}
	}
	return cells
}
