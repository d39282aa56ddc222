package job

import "time"

// Slice is the time that a caller can spare. The zero value has no limit.
type Slice struct{ deadline time.Time }

// SliceOf returns a slice that ends d from now.
func SliceOf(d time.Duration) Slice { return Slice{time.Now().Add(d)} }

// Spent reports whether it is time to return to the caller.
func (s Slice) Spent() bool { return !s.deadline.IsZero() && time.Until(s.deadline) <= 0 }

// Stopwatch adds up the time of a computation that is done in slices.
type Stopwatch struct{ Seconds float64 }

// Start is used as `defer watch.Start()()`.
func (w *Stopwatch) Start() (stop func()) {
	began := time.Now()
	return func() { w.Seconds += time.Since(began).Seconds() }
}
