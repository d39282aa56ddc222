package mapf

const unreachable = -1

// distanceTable tells which of two neighbouring tiles is nearer one goal, from a single bit for each tile.
//
// Neighbours' distances differ by exactly one, so the two lowest bits of each settle it. The lowest
// follows from the tile's colour on a chessboard, which leaves only the second to store.
type distanceTable struct {
	secondBits []uint64 // by block
	goalParity uint32
}

// away is 1 for a move between neighbours that leads away from the goal, and 0 for one toward it.
// It is a number and has no branches, since PIBT adds it into a score for every move of every agent.
func (t *distanceTable) away(from, to vertex) uint32 {
	// Counting up changes the second bit from an odd number, and counting down does so from an even one.
	changes := uint32(t.secondBits[from>>6]>>(from&63) ^ t.secondBits[to>>6]>>(to&63))
	odd := from.parity() ^ t.goalParity
	return ^(changes ^ odd) & 1
}

// nearer reports whether a move between neighbours leads toward the goal.
func (t *distanceTable) nearer(from, to vertex) bool { return t.away(from, to) == 0 }

// blockBFS is breadth-first search. The textbook takes one tile at a time from a queue. This takes all the tiles
// of a block that are at the same distance, as the bits of a word, and finds their neighbours by shifting it.
type blockBFS struct {
	lattice *lattice
	unseen  []uint64 // by block
	next    []uint64 // by block: its tiles in the next level
	pending []int32  // the blocks that have some
	level   []blockTileSet
}

type blockTileSet struct {
	block int32
	tiles uint64
}

func newBlockBFS(l *lattice) *blockBFS {
	blocks := len(l.free)
	return &blockBFS{
		lattice: l,
		unseen:  make([]uint64, blocks),
		next:    make([]uint64, blocks),
		pending: make([]int32, blocks+1),
		level:   make([]blockTileSet, blocks),
	}
}

// measure returns the table for a goal, and the distance to it from a start, which may be unreachable.
func (b *blockBFS) measure(goal, start vertex) (distanceTable, int32) {
	const (
		westEdge = 0x0101010101010101
		eastEdge = 0x8080808080808080
	)
	secondBits := make([]uint64, len(b.unseen))
	startDistance := int32(unreachable)
	across := int32(b.lattice.blocksAcross)
	unseen := b.unseen
	next := b.next
	pending := b.pending

	copy(unseen, b.lattice.free)
	next[goal.block()] = 1 << goal.bit()
	pending[0] = goal.block()
	count := 1
	for distance := int32(0); count > 0; distance++ {
		level := b.level[:count]
		secondBit := -uint64(distance >> 1 & 1) // in all 64 places
		for i, block := range pending[:count] {
			tiles := next[block]
			level[i] = blockTileSet{block: block, tiles: tiles}
			next[block] = 0
			unseen[block] &^= tiles
			secondBits[block] |= tiles & secondBit
		}
		if startDistance == unreachable && unseen[start.block()]>>start.bit()&1 == 0 {
			startDistance = distance
		}

		count = 0
		reach := func(block int32, tiles uint64) {
			tiles &= unseen[block]
			if tiles == 0 {
				return
			}
			pending[count] = block // kept only if the block is new, which needs no branch
			if next[block] == 0 {
				count++
			}
			next[block] |= tiles
		}
		for _, set := range level {
			tiles := set.tiles
			eastward := (tiles &^ eastEdge) << 1
			westward := (tiles &^ westEdge) >> 1
			reach(set.block, eastward|westward|tiles<<blockSide|tiles>>blockSide)
			// The tiles on each edge also reach the facing edge of the block beside it.
			reach(set.block+1, (tiles&eastEdge)>>(blockSide-1))
			reach(set.block-1, (tiles&westEdge)<<(blockSide-1))
			reach(set.block+across, tiles>>(blockTiles-blockSide))
			reach(set.block-across, tiles<<(blockTiles-blockSide))
		}
	}
	return distanceTable{secondBits: secondBits, goalParity: goal.parity()}, startDistance
}
