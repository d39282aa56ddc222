// Package queue is a priority queue for searches and sweeps.
package queue

import "math"

// Key turns a real number into a key with the same order. It puts −0 just before 0.
func Key(x float64) int64 {
	// Read as an integer, the bits of a positive number rise with it. Those of a negative number rise
	// with its magnitude, which is the wrong way round, so all but the sign are flipped.
	key := int64(math.Float64bits(x))
	if key < 0 {
		key ^= math.MaxInt64
	}
	return key
}

// Heap is a binary min-heap. The least key leaves first, and among equal keys, the newest item.
// The zero value is empty. Once it has grown it does not allocate, as container/heap would on every push.
type Heap[T any] struct {
	items  []heapItem[T] // the children of i are 2i+1 and 2i+2, and neither comes before it
	pushes uint32
}

type heapItem[T any] struct {
	key   int64
	order uint32 // greater for a newer item
	value T
}

func (a *heapItem[T]) before(b *heapItem[T]) bool {
	return a.key < b.key || a.key == b.key && a.order > b.order
}

// Len is the number of items.
func (h *Heap[T]) Len() int { return len(h.items) }

// Least returns the least key of a heap that is not empty.
func (h *Heap[T]) Least() int64 { return h.items[0].key }

// Clear empties the heap and keeps its memory.
func (h *Heap[T]) Clear() {
	h.items = h.items[:0]
	h.pushes = 0
}

// Push adds an item.
//
// The textbook appends the item, and swaps it with its parent until the two are in order.
// Here the parents move down into a hole, and the item is written once, where the hole stops.
func (h *Heap[T]) Push(key int64, value T) {
	h.pushes++
	item := heapItem[T]{key: key, order: h.pushes, value: value}
	h.items = append(h.items, item)
	hole := len(h.items) - 1
	for hole > 0 {
		parent := (hole - 1) / 2
		if !item.before(&h.items[parent]) {
			break
		}
		h.items[hole] = h.items[parent]
		hole = parent
	}
	h.items[hole] = item
}

// Pop removes the first item from a heap that is not empty, and returns its key and value.
//
// That leaves a hole at the root. The earlier child moves up into it, until the last item fits there.
func (h *Heap[T]) Pop() (int64, T) {
	items := h.items
	remaining := len(items) - 1
	top := items[0]
	last := items[remaining]
	hole := 0
	for child := 1; child < remaining; child = 2*hole + 1 {
		if child+1 < remaining && items[child+1].before(&items[child]) {
			child++
		}
		if !items[child].before(&last) {
			break
		}
		items[hole] = items[child]
		hole = child
	}
	items[hole] = last
	h.items = items[:remaining]
	return top.key, top.value
}
