package grid

import (
	"slices"
	"sort"
)

// A span is a stretch of plain free tiles in one row, or a single special tile.
type span struct {
	first, end Cell
	region     int32 // a union-find parent while labelling, and the root afterwards
}

// regions groups tiles that reach each other without stepping on a special.
// Specials join regions, often one way, so what is left is a small directed graph.
type regions struct {
	spans []span
	links map[int32][]int32
}

func (g *Graph) labelRegions() *regions {
	r := &regions{links: map[int32][]int32{}}
	above := 0 // the first span of the row above that may touch the next one
	for y := range g.H {
		rowStart := len(r.spans)
		for c, end := Cell(y*g.W), Cell((y+1)*g.W); c < end; {
			first := c
			for c < end && g.tiles[c] < Special {
				c++
			}
			if c > first {
				r.spans = append(r.spans, span{first, c, int32(len(r.spans))})
				above = r.joinAbove(g, above, rowStart)
				continue
			}
			if c++; g.tiles[first] == Special {
				r.spans = append(r.spans, span{first, c, int32(len(r.spans))})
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

// joinAbove unites the newest span with the plain spans that it touches in the row above.
func (r *regions) joinAbove(g *Graph, above, rowStart int) int {
	newest := int32(len(r.spans) - 1)
	first, end := r.spans[newest].first-Cell(g.W), r.spans[newest].end-Cell(g.W)
	for above < rowStart && r.spans[above].end <= first {
		above++
	}
	for i := above; i < rowStart && r.spans[i].first < end; i++ {
		if g.tiles[r.spans[i].first] != Special {
			a, b := r.root(int32(i)), r.root(newest)
			r.spans[max(a, b)].region = min(a, b)
		}
	}
	return above
}

func (r *regions) root(i int32) int32 {
	for r.spans[i].region != i {
		r.spans[i].region = r.spans[r.spans[i].region].region
		i = r.spans[i].region
	}
	return i
}

// linkSpecials records the moves near each special: onto it, off it and diagonally past it.
func (r *regions) linkSpecials(g *Graph) {
	known := map[[2]int32]bool{}
	link := func(c Cell) {
		for m := range g.MovesFrom(c) {
			if pair := [2]int32{r.of(c), r.of(m.To)}; pair[0] != pair[1] && !known[pair] {
				known[pair] = true
				r.links[pair[0]] = append(r.links[pair[0]], pair[1])
			}
		}
	}
	for _, s := range r.spans {
		if g.tiles[s.first] == Special {
			link(s.first)
			for m := range g.MovesFrom(s.first) {
				link(m.Via)
			}
		}
	}
}

// of returns the region of a free cell.
func (r *regions) of(c Cell) int32 {
	return r.spans[sort.Search(len(r.spans), func(i int) bool { return r.spans[i].end > c })].region
}

// Reachable reports whether some path leads from one tile to another.
// The first call labels the map in one pass; later calls do not search the tiles.
func (g *Graph) Reachable(from, to Cell) bool {
	if g.tiles[from] == Obstacle || g.tiles[to] == Obstacle {
		return false
	}
	r := g.regions()
	start, goal := r.of(from), r.of(to)
	return start == goal || spread(r.links, start)[goal]
}

// spread returns the regions that links lead to from one, itself included.
func spread(links map[int32][]int32, from int32) map[int32]bool {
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

// Basin lists, in reading order, the tiles from which some path leads to a free tile.
func (g *Graph) Basin(to Cell) []Cell {
	r, reversed := g.regions(), map[int32][]int32{}
	for from, links := range r.links {
		for _, next := range links {
			reversed[next] = append(reversed[next], from)
		}
	}
	inside := spread(reversed, r.of(to))
	return cellsOf(slices.DeleteFunc(slices.Clone(r.spans), func(s span) bool { return !inside[s.region] }))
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
