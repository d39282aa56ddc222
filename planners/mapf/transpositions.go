package mapf

import "math/bits"

// transpositionTable holds the least delay with which each state has been reached, by the state's hash.
//
// It is a map[uint64]int32, written out because a joint search spends most of its time waiting for this memory.
// An entry is one word: the high bits of the hash, and then the delay plus one. It lies in the slot that its
// highest bits name, or else in the next free one. Two states with the same high bits count as one,
// which is rare, and could only hide a plan.
type transpositionTable struct {
	slots []uint64 // 0 is free. Their number is a power of two
	used  int
}

const delayMask = 1<<20 - 1

func newTranspositionTable() transpositionTable { return transpositionTable{slots: make([]uint64, 64)} }

func entryFor(hash uint64, delay int32) uint64 {
	return hash&^delayMask | min(uint64(delay)+1, delayMask)
}

// slotFor returns the slot that holds an entry's state, or the free one that would.
func (t *transpositionTable) slotFor(entry uint64) *uint64 {
	last := uint64(len(t.slots) - 1)
	i := entry >> bits.LeadingZeros64(last)
	for t.slots[i] != 0 && t.slots[i]^entry > delayMask {
		i = (i + 1) & last
	}
	return &t.slots[i]
}

// hasLess reports whether a state that is in the table has been reached with less delay than this.
func (t *transpositionTable) hasLess(hash uint64, delay int32) bool {
	entry := entryFor(hash, delay)
	return *t.slotFor(entry) < entry
}

// lower records a state's delay, and reports whether it is the least so far.
func (t *transpositionTable) lower(hash uint64, delay int32) bool {
	entry := entryFor(hash, delay)
	slot := t.slotFor(entry)
	if *slot == 0 {
		t.used++
	} else if *slot <= entry {
		return false
	}
	*slot = entry
	if 4*t.used > 3*len(t.slots) {
		t.grow()
	}
	return true
}

func (t *transpositionTable) grow() {
	old := t.slots
	t.slots = make([]uint64, 2*len(old))
	for _, entry := range old {
		if entry != 0 {
			*t.slotFor(entry) = entry
		}
	}
}
