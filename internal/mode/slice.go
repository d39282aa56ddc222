package mode

import (
	"iter"
	"time"
)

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

// Job runs straight-line work in slices, as a coroutine. It needs no second thread, which a browser lacks.
// A nil job is done.
type Job struct {
	Stopwatch
	resume func() (struct{}, bool)
	stop   func()
	park   func(struct{}) bool
	slice  Slice
	done   bool
	err    error
}

type stopped struct{}

// NewJob prepares work, which must call pause every millisecond or so.
// When the job is stopped, pause does not return, and the work's deferred calls run.
func NewJob(work func(pause func()) error) *Job {
	j := &Job{}
	j.resume, j.stop = iter.Pull(func(park func(struct{}) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != (stopped{}) {
				panic(cause)
			}
		}()
		j.park = park
		j.err = work(func() {
			if j.slice.Spent() {
				j.Yield()
			}
		})
	})
	return j
}

// Yield is for the work itself to call: it gives up the rest of the slice.
func (j *Job) Yield() {
	if !j.park(struct{}{}) {
		panic(stopped{})
	}
}

// Advance works until the slice is spent or the job ends, and returns the job's error.
func (j *Job) Advance(slice Slice) error {
	if j == nil {
		return nil
	}
	if !j.done {
		defer j.Start()()
		j.slice = slice
		_, parked := j.resume()
		j.done = !parked
	}
	return j.err
}

// Done reports whether the work has ended.
func (j *Job) Done() bool { return j == nil || j.done }

// Stop abandons the work.
func (j *Job) Stop() {
	if j != nil {
		j.stop()
		j.done = true
	}
}
