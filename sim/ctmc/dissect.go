package ctmc

import "slices"

// dissector orders states by nested dissection: two halves first, then the thin cut between them.
// Eliminating in that order keeps the rows short.
type dissector struct {
	neighbours [][]int32
	placed     []bool
	seen       []int32 // the last sweep that reached each state
	sweeps     int32
	reversed   []int32
	pause      func()
}

func dissect(rows []Row, pause func()) []int32 {
	d := dissector{neighbours: make([][]int32, len(rows)), placed: make([]bool, len(rows)), seen: make([]int32, len(rows)), pause: pause}
	all := make([]int32, len(rows))
	for i, row := range rows {
		all[i] = int32(i)
		for _, link := range row.Links {
			if link.To != Absorbed && !slices.Contains(d.neighbours[i], link.To) {
				d.neighbours[i] = append(d.neighbours[i], link.To)
				d.neighbours[link.To] = append(d.neighbours[link.To], int32(i))
			}
		}
		if i%4096 == 0 {
			pause()
		}
	}
	d.split(all)
	slices.Reverse(d.reversed)
	return d.reversed
}

func (d *dissector) split(states []int32) {
	const smallEnough = 8
	for _, state := range states {
		if d.placed[state] {
			continue
		}
		part, _ := d.sweep(state)
		cut := part
		if len(part) > smallEnough {
			var levels []int
			part, levels = d.sweep(part[len(part)-1]) // from a far end, the levels are many and thin
			cut = thinnest(part, levels)
			d.pause()
		}
		for _, s := range cut {
			d.placed[s] = true
		}
		d.reversed = append(d.reversed, cut...)
		d.split(part)
	}
}

// sweep lists the unplaced states connected to one, breadth first, with the index at which each level ends.
func (d *dissector) sweep(from int32) (part []int32, levels []int) {
	d.sweeps++
	part, d.seen[from] = []int32{from}, d.sweeps
	for i, end := 0, 1; i < len(part); i++ {
		for _, next := range d.neighbours[part[i]] {
			if !d.placed[next] && d.seen[next] != d.sweeps {
				d.seen[next], part = d.sweeps, append(part, next)
			}
		}
		if i+1 == end {
			levels, end = append(levels, end), len(part)
		}
	}
	return part, levels
}

// thinnest returns the smallest level that reaches into the middle third.
func thinnest(part []int32, levels []int) []int32 {
	best, start := part, 0
	for _, end := range levels {
		if end > len(part)/3 && start <= 2*len(part)/3 && end-start < len(best) {
			best = part[start:end]
		}
		start = end
	}
	return best
}
