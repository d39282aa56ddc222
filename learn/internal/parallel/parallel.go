// Package parallel shares numbered pieces of work among cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"

	"pathlab/sim/work"
)

// Do calls do for each item from 0 to items−1, on that many workers at once, or on every core if that is 0.
// The calling goroutine is one of the workers, and the only one that yields.
func Do(items, workers int, yield work.Yield, do func(item int, yield work.Yield)) {
	if workers == 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	var taken atomic.Int64
	drain := func(yield work.Yield) {
		for item := int(taken.Add(1)) - 1; item < items; item = int(taken.Add(1)) - 1 {
			do(item, yield)
		}
	}
	var others sync.WaitGroup
	defer func() { // also if a yield never returns, because its caller has given up on the work
		taken.Store(int64(items))
		others.Wait()
	}()
	for range min(workers, items) - 1 {
		others.Go(func() { drain(nil) })
	}
	drain(yield)
}
