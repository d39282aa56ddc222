package planners

import (
	"math/bits"

	"pathlab/sim/grid"
	"pathlab/sim/queue"
)

const (
	ringSize = 1 << 12
	ringMask = ringSize - 1
)

// frontier is a priority queue of cells over small integer keys. Keys near the least one go into a
// ring of buckets, each a stack, at constant cost. The rest go into a heap: only teleports and
// overestimating heuristics produce them.
type frontier struct {
	least    int64 // no bucket holds a smaller key, and none holds least+ringSize or more
	heads    [ringSize]int32
	occupied [ringSize / 64]uint64
	links    []link // index 0 ends a list
	spare    int32  // the list of unused links
	inRing   int
	far      queue.Heap[grid.Cell]
}

type link struct {
	cell grid.Cell
	next int32
}

func (f *frontier) reset(least int64) {
	for word, set := range f.occupied {
		for ; set != 0; set &= set - 1 {
			f.heads[word*64+bits.TrailingZeros64(set)] = 0
		}
	}
	clear(f.occupied[:])
	f.far.Clear()
	f.least, f.links, f.spare, f.inRing = least, append(f.links[:0], link{}), 0, 0
}

func (f *frontier) empty() bool { return f.inRing == 0 && f.far.Len() == 0 }

func (f *frontier) push(key int64, c grid.Cell) {
	if uint64(key-f.least) >= ringSize {
		f.far.Push(key, c)
		return
	}
	bucket, i := key&ringMask, f.spare
	if i == 0 {
		i = int32(len(f.links))
		f.links = append(f.links, link{})
	}
	l := &f.links[i]
	f.spare = l.next
	*l = link{c, f.heads[bucket]}
	f.heads[bucket] = i
	f.occupied[bucket/64] |= 1 << (bucket & 63)
	f.inRing++
}

// pop removes a cell with the least key from a frontier that is not empty.
func (f *frontier) pop() (int64, grid.Cell) {
	if f.inRing == 0 {
		key, c := f.far.Pop()
		f.least = key
		return key, c
	}
	key := f.least
	for f.heads[key&ringMask] == 0 {
		if ahead := f.occupied[key&ringMask/64] >> (key & 63) >> 1; ahead != 0 {
			key += 1 + int64(bits.TrailingZeros64(ahead))
		} else {
			key = key | 63 + 1
		}
	}
	if f.far.Len() > 0 && f.far.Least() < key {
		return f.far.Pop()
	}
	f.least = key
	bucket := key & ringMask
	i := f.heads[bucket]
	l := &f.links[i]
	f.heads[bucket] = l.next
	if l.next == 0 {
		f.occupied[bucket/64] &^= 1 << (bucket & 63)
	}
	l.next, f.spare = f.spare, i
	f.inRing--
	return key, l.cell
}
