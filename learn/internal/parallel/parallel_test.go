package parallel

import (
	"slices"
	"testing"

	"pathlab/sim/work"
)

func TestEachItemIsDoneOnceAndOnlyTheCallerYields(t *testing.T) {
	for _, workers := range []int{0, 1, 3, 200} {
		done := make([]int, 100)
		yielded := make([]int, len(done))
		yields := 0 // the race detector would see a second goroutine write it
		Do(len(done), workers, func() { yields++ }, func(item int, yield work.Yield) {
			done[item]++
			if yield != nil {
				yielded[item]++
				yield()
			}
		})
		if slices.Min(done) != 1 || slices.Max(done) != 1 {
			t.Errorf("%d workers did the items %v times", workers, done)
		}
		if workers == 1 && (yields != len(done) || slices.Min(yielded) != 1) {
			t.Errorf("one worker yielded %d times in %d items", yields, len(done))
		}
	}
}
