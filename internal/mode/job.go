package mode

import (
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Job runs straight-line work in slices. The work and its caller take turns and never run at once,
// so it needs no locks, and no second thread, which a browser lacks. A nil job is done.
//
// It is a goroutine and not an iter.Pull, which cannot be resumed from a thread that the engine has locked.
type Job struct {
	Stopwatch
	work    func(pause func()) error
	turn    chan bool // true from the caller means go on, and from the work, there is more
	slice   Slice
	done    bool
	failure error
}

// NewJob prepares work, which must call pause every millisecond or so.
// When the job is stopped, pause does not return, and the work's deferred calls run.
func NewJob(work func(pause func()) error) *Job { return &Job{work: work} }

func (j *Job) run() {
	defer func() {
		if cause := recover(); cause != nil {
			panic(cause) // before the caller gets its turn and hides where it happened
		}
		j.turn <- false
	}()
	j.failure = j.work(func() {
		if j.slice.Spent() {
			j.Yield()
		}
	})
}

// Yield is for the work itself to call: it gives up the rest of the slice.
func (j *Job) Yield() {
	if j.turn <- true; !<-j.turn {
		runtime.Goexit()
	}
}

// Advance works until the slice is spent or the job ends, and returns the job's error.
func (j *Job) Advance(slice Slice) error {
	if j == nil {
		return nil
	}
	if !j.done {
		defer j.Start()()
		if j.slice = slice; j.turn == nil {
			j.turn = make(chan bool)
			go j.run()
		} else {
			j.turn <- true
		}
		j.done = !<-j.turn
	}
	return j.failure
}

// Done reports whether the work has ended.
func (j *Job) Done() bool { return j == nil || j.done }

// Stop abandons the work.
func (j *Job) Stop() {
	if j.Done() {
		return
	}
	if j.done = true; j.turn != nil {
		j.turn <- false
		<-j.turn
	}
}

// Parallel is for the work itself to call. It does tasks 0 to n−1 on all cores, within the job's
// slices. newWorker is called once for each core, and returns what that core does with a task.
func (j *Job) Parallel(n int, newWorker func(pause func()) func(task int) error) error {
	var next atomic.Int64
	crew := make([]*Job, min(n, runtime.GOMAXPROCS(0)))
	for i := range crew {
		crew[i] = NewJob(func(pause func()) error {
			do := newWorker(pause)
			for task := int(next.Add(1) - 1); task < n; task = int(next.Add(1) - 1) {
				if err := do(task); err != nil {
					next.Store(int64(n))
					return err
				}
				pause()
			}
			return nil
		})
		defer crew[i].Stop()
	}
	for ; ; j.Yield() {
		var group errgroup.Group
		for _, worker := range crew {
			group.Go(func() error { return worker.Advance(j.slice) })
		}
		if err := group.Wait(); err != nil || !Busy(crew...) {
			return err
		}
	}
}

// Busy reports whether any of the jobs has work left.
func Busy(jobs ...*Job) bool {
	return slices.ContainsFunc(jobs, func(j *Job) bool { return !j.Done() })
}

// AdvanceInTurn gives the slice to the first job that is not done, and what is left of it to the next.
func AdvanceInTurn(slice Slice, jobs ...*Job) error {
	for _, job := range jobs {
		if job.Done() {
			continue
		}
		if err := job.Advance(slice); err != nil || !job.Done() || slice.Spent() {
			return err
		}
	}
	return nil
}
