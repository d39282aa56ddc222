package jps

import (
	"math"
	"slices"

	"pathlab/sim/grid"
)

// labels is a hub labelling of the corners: each lists a few hubs with its distance to them,
// such that any two share a hub on a shortest path between them.
type labels struct {
	*table
	number  []int32 // by cell, for corners
	corners []grid.Cell
	first   []int32 // by corner, its first entry

	// By entry. A key is the distance above the entry's own index, so one comparison carries both.
	hubs  []int32
	keys  []int64
	steps []step

	bearings []bearing // by corner

	// For a query.
	best      [][2]int64 // by hub, from the start and from the goal
	ends, met []hop
	bounds    []int64
}

// step leads from an entry's corner toward its hub.
type step struct {
	corner grid.Cell
	next   int32 // the same hub's entry at the next corner, or -1 at the hub
}

const (
	entryBits = 22
	maxTiles  = 1 << 21 // so that a distance fits above the index
	far       = math.MaxInt64 / 2
)

// attach lists the corners through which a path may leave a tile.
func (l *labels) attach(dst []hop, c grid.Cell) []hop {
	if isCorner(l.Exits(c)) {
		return append(dst, hop{to: c})
	}
	return l.hops(dst, c, 0xFF, true)
}

func (l *labels) entries(h hop) ([]int32, []int64) {
	corner := l.number[h.to]
	from, to := l.first[corner], l.first[corner+1]
	return l.hubs[from:to], l.keys[from:to]
}

// between appends the turning points of a shortest path that passes a corner, or nothing if there is none.
//
// It meets the labels of the corners around the start with those around the goal, the most promising
// first, and stops when no corner is left whose bound allows a shorter path.
func (l *labels) between(points []grid.Cell, start, goal grid.Cell) []grid.Cell {
	const entryMask = 1<<entryBits - 1
	l.ends = l.attach(l.ends[:0], start)
	outward := len(l.ends)
	l.ends = l.attach(l.ends, goal)
	bounds := l.bound(outward, start, goal)
	shortest, meeting, met := int64(far>>entryBits), [2]int32{-1, -1}, l.met[:0]
	for len(bounds) > 0 {
		next, least := 0, bounds[0]
		for i, bound := range bounds {
			if bound < least {
				next, least = i, bound
			}
		}
		if least >= shortest {
			break
		}
		side, length := 0, l.ends[next].length
		if next >= outward {
			side = 1
		}
		bounds[next], met = far, append(met, l.ends[next])
		hubs, keys := l.entries(l.ends[next])
		for i, hub := range hubs {
			best, key := &l.best[hub], keys[i]+length<<entryBits
			best[side&1] = min(best[side&1], key)
			if other := best[^side&1]; key>>entryBits+other>>entryBits < shortest {
				shortest, meeting[side&1], meeting[^side&1] = key>>entryBits+other>>entryBits, int32(key&entryMask), int32(other&entryMask)
			}
		}
	}
	for _, h := range met {
		hubs, _ := l.entries(h)
		for _, hub := range hubs {
			l.best[hub] = [2]int64{far, far}
		}
	}
	if l.met = met; meeting[0] < 0 {
		return points
	}
	points = l.climb(append(points, start), meeting[0])
	hub := len(points)
	points = l.climb(append(points, goal), meeting[1])
	slices.Reverse(points[hub:])
	return points
}

func (l *labels) climb(points []grid.Cell, entry int32) []grid.Cell {
	for ; entry >= 0; entry = l.steps[entry].next {
		points = append(points, l.steps[entry].corner)
	}
	return points
}
