package planners

import (
	"math/bits"

	"pathlab/sim/grid"
	"pathlab/sim/queue"
)

const (
	ringSize = 1 << 12
	ringMask = ringSize - 1
	wordBits = 64
)

// frontier is A*'s open list: a priority queue of cells by f. Among equals, the newest cell leaves first.
//
// The textbook uses a binary heap. This is a bucket queue, whose push and pop take constant time:
//   - f is rounded down to a small whole key, and each key has a bucket, which is a stack.
//   - The keys in use are close to the least one, so a fixed ring of buckets serves them all.
//   - A bit for each bucket says whether it holds anything, so that 64 empty ones are skipped at once.
//   - A key outside the ring goes into a heap. That takes a teleport or an inconsistent heuristic.
type frontier struct {
	shift    uint            // a key is f >> shift
	least    int64           // the ring holds keys from least to least+ringSize-1
	tops     [ringSize]int32 // by bucket: the node on top of its stack
	occupied [ringSize / wordBits]uint64
	nodes    []stackNode // index 0 means none
	unused   int32       // the top of the stack of nodes that can be used again
	inRing   int
	overflow queue.Heap[grid.Cell]
}

// roundedCost is an f that has been rounded down to a key. It can be compared only with another.
type roundedCost = int64

type stackNode struct {
	cell  grid.Cell
	below int32
}

// reset leaves one cell in the queue, and fits the rounding to the graph.
func (q *frontier) reset(g *grid.Graph, f grid.Cost, c grid.Cell) {
	for word, set := range q.occupied {
		for ; set != 0; set &= set - 1 {
			q.tops[word*wordBits+bits.TrailingZeros64(set)] = 0
		}
	}
	clear(q.occupied[:])
	q.overflow.Clear()
	q.nodes = append(q.nodes[:0], stackNode{})
	q.unused = 0
	q.inRing = 0

	const keyBitsPerMove = 5 // the cheapest move spans 16 to 32 keys
	cheapest, _ := g.EntryCosts()
	q.shift = uint(bits.Len64(uint64(cheapest)) - keyBitsPerMove)
	q.least = q.keyOf(f)
	q.push(f, c)
}

// keyOf masks the shift to tell the compiler that it is short, which spares a check.
func (q *frontier) keyOf(f grid.Cost) roundedCost { return int64(f) >> (q.shift & 63) }

func (q *frontier) empty() bool { return q.inRing == 0 && q.overflow.Len() == 0 }

func (q *frontier) push(f grid.Cost, c grid.Cell) {
	key := q.keyOf(f)
	if uint64(key-q.least) >= ringSize { // also true of a key below the least
		q.overflow.Push(key, c)
		return
	}
	index := q.unused
	if index == 0 {
		index = int32(len(q.nodes))
		q.nodes = append(q.nodes, stackNode{})
	}
	node := &q.nodes[index]
	q.unused = node.below

	bucket := uint64(key) & ringMask
	*node = stackNode{cell: c, below: q.tops[bucket]}
	q.tops[bucket] = index
	q.occupied[bucket/wordBits] |= 1 << (bucket % wordBits)
	q.inRing++
}

// pop removes a cell with the least rounded f, and returns both. The queue must not be empty.
func (q *frontier) pop() (roundedCost, grid.Cell) {
	if q.inRing == 0 {
		key, c := q.overflow.Pop()
		q.least = key
		return key, c
	}
	key := q.leastInRing()
	if q.overflow.Len() > 0 && q.overflow.Least() < key {
		return q.overflow.Pop()
	}
	q.least = key

	bucket := uint64(key) & ringMask
	index := q.tops[bucket]
	node := &q.nodes[index]
	q.tops[bucket] = node.below
	if node.below == 0 {
		q.occupied[bucket/wordBits] &^= 1 << (bucket % wordBits)
	}
	node.below = q.unused
	q.unused = index
	q.inRing--
	return key, node.cell
}

// leastInRing returns the key of the first bucket that holds anything. There must be one.
func (q *frontier) leastInRing() int64 {
	key := q.least
	for q.tops[key&ringMask] == 0 {
		bucket := uint64(key) & ringMask
		if later := q.occupied[bucket/wordBits] >> (bucket % wordBits); later != 0 {
			return key + int64(bits.TrailingZeros64(later))
		}
		key += int64(wordBits - bucket%wordBits) // on to the next word
	}
	return key
}
