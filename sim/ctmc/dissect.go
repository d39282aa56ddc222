package ctmc

import (
	"slices"

	"pathlab/sim/work"
)

// dissect orders states by nested dissection. It finds a small separator, a set of states that cuts the rest
// in two, and puts it after both halves, which it orders in the same way. Eliminating a state links all its
// neighbours to each other. In this order, no such link crosses a separator, so the rows stay short.
func dissect(rows []Row, yield work.Yield) []int32 {
	d := dissector{
		neighbours: undirected(rows, yield),
		placed:     make([]bool, len(rows)),
		seen:       make([]int32, len(rows)),
		yield:      yield,
	}
	all := make([]int32, len(rows))
	for i := range all {
		all[i] = int32(i)
	}
	d.split(all)
	slices.Reverse(d.reversed)
	return d.reversed
}

// undirected lists each state's neighbours, whichever way the link between them points.
func undirected(rows []Row, yield work.Yield) [][]int32 {
	const rowsPerYield = 4096
	neighbours := make([][]int32, len(rows))
	for i, row := range rows {
		for _, link := range row.Links {
			if link.To != Absorbed && !slices.Contains(neighbours[i], link.To) {
				neighbours[i] = append(neighbours[i], link.To)
				neighbours[link.To] = append(neighbours[link.To], int32(i))
			}
		}
		yield.Every(rowsPerYield, i)
	}
	return neighbours
}

type dissector struct {
	neighbours [][]int32
	placed     []bool
	reversed   []int32 // the states placed so far, the last to be eliminated first
	seen       []int32 // the last search that reached each state
	searches   int32
	yield      work.Yield
}

// split places all the states given, one connected part at a time.
func (d *dissector) split(states []int32) {
	const smallEnough = 8
	for _, state := range states {
		if d.placed[state] {
			continue
		}
		part, _ := d.search(state)
		separator := part
		if len(part) > smallEnough {
			// Each level of a breadth-first search is a separator. From a far end, the levels are many and thin.
			farEnd := part[len(part)-1]
			var levels []int
			part, levels = d.search(farEnd)
			separator = thinnest(part, levels)
			d.yield.Now()
		}
		for _, s := range separator {
			d.placed[s] = true
		}
		d.reversed = append(d.reversed, separator...)
		d.split(part)
	}
}

// search lists the unplaced states connected to one, breadth first, with the index at which each level ends.
func (d *dissector) search(from int32) (part []int32, levels []int) {
	d.searches++
	d.seen[from] = d.searches
	part = []int32{from}
	levelEnd := 1
	for i := 0; i < len(part); i++ {
		for _, next := range d.neighbours[part[i]] {
			if !d.placed[next] && d.seen[next] != d.searches {
				d.seen[next] = d.searches
				part = append(part, next)
			}
		}
		if i+1 == levelEnd {
			levels = append(levels, levelEnd)
			levelEnd = len(part)
		}
	}
	return part, levels
}

// thinnest returns the smallest level that reaches into the middle third.
func thinnest(part []int32, levels []int) []int32 {
	best := part
	start := 0
	for _, end := range levels {
		central := end > len(part)/3 && start <= 2*len(part)/3
		if central && end-start < len(best) {
			best = part[start:end]
		}
		start = end
	}
	return best
}
