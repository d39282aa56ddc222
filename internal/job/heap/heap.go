// Package heap sets the garbage collector for Pathlab's two extremes: a Prolog search makes
// garbage on a tiny heap, and a swarm keeps a huge one.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	headroom     = 32 << 20
	leastPercent = 25
	// The runtime treats any heap as at least this large.
	smallestHeap = 4 << 20
)

// Tune lets the heap grow by 32 MB between collections, or by a quarter once that is more.
func Tune() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastPercent, int(100*headroom/max(live[0].Value.Uint64(), smallestHeap))))
	runtime.AddCleanup(new([64]byte), func(struct{}) { Tune() }, struct{}{}) // again after the next collection
}
