// Package queue is a priority queue for searches and sweeps.
package queue

import "math"

// Key turns a real number into a key with the same order.
func Key(x float64) int64 {
	key := int64(math.Float64bits(x))
	if key < 0 {
		key ^= math.MaxInt64
	}
	return key
}

// Heap is a priority queue that does not allocate once it has grown, as container/heap would
// on every push. Among equal keys, the newest item leaves first.
type Heap[T any] struct {
	items  []heapItem[T]
	pushes uint32
}

type heapItem[T any] struct {
	key   int64
	order uint32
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
func (h *Heap[T]) Clear() { h.items, h.pushes = h.items[:0], 0 }

// Push adds an item.
func (h *Heap[T]) Push(key int64, value T) {
	h.pushes++
	item := heapItem[T]{key, h.pushes, value}
	h.items = append(h.items, item)
	i := len(h.items) - 1
	for ; i > 0 && item.before(&h.items[(i-1)/2]); i = (i - 1) / 2 {
		h.items[i] = h.items[(i-1)/2]
	}
	h.items[i] = item
}

// Pop removes the first item from a heap that is not empty.
func (h *Heap[T]) Pop() (int64, T) {
	items, n := h.items, len(h.items)-1
	top, last := items[0], items[n]
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && items[child+1].before(&items[child]) {
			child++
		}
		if !items[child].before(&last) {
			break
		}
		items[i], i = items[child], child
	}
	items[i], h.items = last, items[:n]
	return top.key, top.value
}
