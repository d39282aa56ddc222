package learn

import "math/bits"

// MaxActions is the most actions that a table holds.
const MaxActions = 64

// Actions is a set of actions. Action a is bit a.
type Actions uint64

// All returns the first n actions.
func All(n int) Actions { return 1<<n - 1 }

// Only returns the set of one action.
func Only(action int) Actions { return 1 << (action & (MaxActions - 1)) }

// Has reports whether an action is in the set.
func (set Actions) Has(action int) bool { return set>>uint(action)&1 != 0 }

func (set Actions) first() int            { return bits.TrailingZeros64(uint64(set)) }
func (set Actions) withoutFirst() Actions { return set & (set - 1) }

// Pick returns a member of a set that is not empty, chosen evenly by the low 32 bits of a random draw.
//
// It takes the kth member, where k = ⌊draw / 2³² · size⌋. Sets of the first eight actions have their members
// listed beforehand, which saves counting through them.
func (set Actions) Pick(draw uint64) int {
	draw = uint64(uint32(draw))
	if set < 1<<8 {
		list := &smallSets[uint8(set)]
		return int(list.members[draw*uint64(list.size)>>32&7])
	}
	for k := draw * uint64(bits.OnesCount64(uint64(set))) >> 32; k > 0; k-- {
		set &= set - 1
	}
	return bits.TrailingZeros64(uint64(set))
}

type smallSet struct {
	members [8]uint8
	size    uint8
}

var smallSets = listSmallSets()

func listSmallSets() (lists [1 << 8]smallSet) {
	for set := range lists {
		list := &lists[set]
		for rest := Actions(set); rest != 0; rest = rest.withoutFirst() {
			list.members[list.size] = uint8(rest.first())
			list.size++
		}
	}
	return lists
}
