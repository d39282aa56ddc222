package job

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"pathlab/sim/work"
)

// Worker does one numbered item of a parallel job.
type Worker func(item int) error

// Parallel is for the work itself to call. It does items 0 to n−1 on all cores, within the job's slices.
// newWorker is called once for each core.
func (j *Job) Parallel(n int, newWorker func(yield work.Yield) Worker) error {
	var taken atomic.Int64
	drain := func(yield work.Yield) error {
		worker := newWorker(yield)
		for {
			item := int(taken.Add(1) - 1)
			if item >= n {
				return nil
			}
			if err := worker(item); err != nil {
				taken.Store(int64(n)) // so that the other cores stop too
				return err
			}
			yield()
		}
	}
	cores := make([]*Job, min(n, runtime.GOMAXPROCS(0)))
	for i := range cores {
		cores[i] = New(drain)
		defer cores[i].Stop()
	}
	for {
		var group errgroup.Group
		for _, core := range cores {
			group.Go(func() error { return core.Advance(j.slice) })
		}
		if err := group.Wait(); err != nil || !Busy(cores...) {
			return err
		}
		j.Suspend()
	}
}
