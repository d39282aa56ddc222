package mapf

import (
	"math"
	"slices"
)

const forever = math.MaxInt32 - 1

// reservation is a stretch of steps, both ends included, that an agent spends on one tile.
type reservation struct {
	from, until int32
	agent       int32
	next        vertex // where it goes afterwards
}

// reservationTable holds a plan by vertex: the reservations of each, in order of time.
type reservationTable [][]reservation

// firstEndingFrom returns the index of the first reservation that ends at or after a time.
// It is a binary search, written out so that it inlines.
func firstEndingFrom(reservations []reservation, time int32) int {
	low, high := 0, len(reservations)
	for low < high {
		middle := (low + high) / 2
		if reservations[middle].until < time {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// reserve enters an agent's path. The last tile is its goal, which it keeps for ever.
func (t reservationTable) reserve(agent int32, path []vertex) {
	arrival := int32(0)
	for step, v := range path {
		r := reservation{from: arrival, until: forever, agent: agent, next: v}
		if step+1 < len(path) {
			if path[step+1] == v {
				continue // it waits, which lengthens the same reservation
			}
			r.until = int32(step)
			r.next = path[step+1]
		}
		t[v] = slices.Insert(t[v], firstEndingFrom(t[v], arrival), r)
		arrival = int32(step + 1)
	}
}

// release takes out a path that was reserved.
func (t reservationTable) release(path []vertex) {
	for step, v := range path {
		if step == 0 || path[step-1] != v {
			i := firstEndingFrom(t[v], int32(step))
			t[v] = slices.Delete(t[v], i, i+1)
		}
	}
}

// occupant returns who is on a tile at a step, or nobody.
func (t reservationTable) occupant(v vertex, time int32) int32 {
	if i := firstEndingFrom(t[v], time); i < len(t[v]) && t[v][i].from <= time {
		return t[v][i].agent
	}
	return nobody
}

// freeFrom returns the step from which nobody comes to a tile any more.
func (t reservationTable) freeFrom(v vertex) int32 {
	if len(t[v]) == 0 {
		return 0
	}
	return t[v][len(t[v])-1].until + 1
}
