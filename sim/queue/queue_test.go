package queue_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pathlab/sim/queue"
)

func TestTheHeapAgreesWithASortedList(t *testing.T) {
	type item struct {
		key   int64
		value int
	}
	rapid.Check(t, func(t *rapid.T) {
		var heap queue.Heap[int]
		var list []item
		for step := range 200 {
			switch action := rapid.IntRange(0, 49).Draw(t, "action"); {
			case action == 49:
				heap.Clear()
				list = nil
			case action < 30 || len(list) == 0:
				key := rapid.Int64Range(-5, 5).Draw(t, "key")
				heap.Push(key, step)
				list = slices.Insert(list, 0, item{key: key, value: step})
				slices.SortStableFunc(list, func(a, b item) int { return cmp.Compare(a.key, b.key) })
			default:
				least := heap.Least()
				key, value := heap.Pop()
				if least != key || list[0] != (item{key: key, value: value}) {
					t.Fatalf("the least key was %d, and %d left with the key %d; want %v", least, value, key, list[0])
				}
				list = list[1:]
			}
			if heap.Len() != len(list) {
				t.Fatalf("%d items, want %d", heap.Len(), len(list))
			}
		}
	})
}

func TestKeysKeepTheOrderOfNumbers(t *testing.T) {
	rising := []float64{math.Inf(-1), -1e300, -2, -1.5, -5e-324, 0, 5e-324, 1, 1.5, 1e300, math.Inf(1)}
	for i, x := range rising[1:] {
		if queue.Key(rising[i]) >= queue.Key(x) {
			t.Errorf("%v does not come before %v", rising[i], x)
		}
	}
}

func Example() {
	var jobs queue.Heap[string]
	jobs.Push(queue.Key(2.5), "last")
	jobs.Push(queue.Key(-1), "first")
	jobs.Push(queue.Key(0.5), "second")
	for jobs.Len() > 0 {
		_, job := jobs.Pop()
		fmt.Println(job)
	}
	// Output:
	// first
	// second
	// last
}
