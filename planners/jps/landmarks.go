package jps

import (
	"math"
	"slices"

	"pathlab/sim/grid"
)

const (
	landmarks = 8
	// A bearing is coarse, so that a corner's fits in half a cache line. Bounds allow for the rounding.
	bearingShift = 12
	offChart     = math.MaxInt32 / 2 // in another part of the map than the landmark
)

// bearing holds the distances to a few far-apart corners. By the triangle inequality,
// the difference of two bearings is a lower bound on the distance between them.
type bearing [landmarks]int32

// takeBearings places each landmark as far as it can from those before, in the largest part of the map.
// It must run before there are any labels, which would cut its searches short.
func (b *labeller) takeBearings() []bearing {
	bearings, nearest := make([]bearing, len(b.edges)), make([]int64, len(b.edges))
	seen, largest := make([]bool, len(b.edges)), 0
	for corner := range seen {
		if seen[corner] {
			continue
		}
		tree := b.grow(int32(corner))
		if len(tree) > largest {
			clear(nearest)
		}
		for _, v := range tree {
			if seen[v.corner] = true; len(tree) > largest {
				nearest[v.corner] = 1 + b.lengths[v.corner]
			}
		}
		largest = max(largest, len(tree))
	}
	for k := 0; k < landmarks && largest > 0; k++ {
		b.grow(int32(slices.Index(nearest, slices.Max(nearest))))
		for corner, length := range b.lengths {
			bearings[corner][k], nearest[corner] = int32(min(length>>bearingShift, offChart)), min(nearest[corner], 1+length)
		}
	}
	return bearings
}

// bound returns, for each of the ends' corners, a length that no path through it can beat.
// The first few are those of the start.
func (l *labels) bound(outward int, start, goal grid.Cell) []int64 {
	var own [2]bearing // of the start and of the goal
	sides := [2][]hop{l.ends[:outward], l.ends[outward:]}
	for side, hops := range sides {
		own[side] = bearing{offChart, offChart, offChart, offChart, offChart, offChart, offChart, offChart}
		for _, h := range hops {
			for k, distance := range &l.bearings[l.number[h.to]] {
				own[side][k] = min(own[side][k], distance+int32(h.length>>bearingShift))
			}
		}
	}
	l.bounds = l.bounds[:0]
	for side, hops := range sides {
		other, target := &own[1-side], l.Pos([2]grid.Cell{goal, start}[side])
		for _, h := range hops {
			gap := int32(0)
			for k, distance := range &l.bearings[l.number[h.to]] {
				gap = max(gap, distance-other[k], other[k]-distance)
			}
			l.bounds = append(l.bounds, h.length+max(int64(gap-2)<<bearingShift, octile(l.Pos(h.to), target)))
		}
	}
	return l.bounds
}
