// Package job runs long work a slice of time at a time, so that the window can draw between slices.
package job

import (
	"runtime"
	"slices"

	"pathlab/sim/work"
)

// Job runs straight-line work in slices. The work and its caller take turns and never run at once,
// so it needs no locks, and no second thread, which a browser lacks. A nil job is done.
//
// It is a goroutine and not an iter.Pull, which cannot be resumed from a thread that the engine has locked.
type Job struct {
	Stopwatch
	task Task
	// turn passes control. True from the caller means "go on", and from the work, "there is more".
	turn    chan bool
	slice   Slice
	done    bool
	failure error
}

// Task is work that calls yield every millisecond or so.
// When its job is stopped, yield does not return, and the work's deferred calls run.
type Task func(yield work.Yield) error

// New prepares a job. Nothing runs until [Job.Advance].
func New(task Task) *Job { return &Job{task: task} }

func (j *Job) run() {
	defer func() {
		if cause := recover(); cause != nil {
			panic(cause) // before the caller gets its turn and hides where it happened
		}
		j.turn <- false
	}()
	j.failure = j.task(func() {
		if j.slice.Spent() {
			j.Suspend()
		}
	})
}

// Suspend is for the work itself to call: it gives up the rest of the slice.
func (j *Job) Suspend() {
	j.turn <- true
	if goOn := <-j.turn; !goOn {
		runtime.Goexit()
	}
}

// Advance works until the slice is spent or the job ends, and returns the job's error.
func (j *Job) Advance(slice Slice) error {
	if j == nil {
		return nil
	}
	if j.done {
		return j.failure
	}
	defer j.Start()()
	j.slice = slice
	if j.turn == nil {
		j.turn = make(chan bool)
		go j.run()
	} else {
		j.turn <- true
	}
	j.done = !<-j.turn
	return j.failure
}

// Done reports whether the work has ended.
func (j *Job) Done() bool { return j == nil || j.done }

// Stop abandons the work.
func (j *Job) Stop() {
	if j.Done() {
		return
	}
	j.done = true
	if j.turn != nil {
		j.turn <- false
		<-j.turn
	}
}

// Busy reports whether any of the jobs has work left.
func Busy(jobs ...*Job) bool {
	return slices.ContainsFunc(jobs, func(j *Job) bool { return !j.Done() })
}

// AdvanceInTurn gives the slice to the first job that is not done, and what is left of it to the next.
func AdvanceInTurn(slice Slice, jobs ...*Job) error {
	for _, j := range jobs {
		if j.Done() {
			continue
		}
		if err := j.Advance(slice); err != nil {
			return err
		}
		if !j.Done() || slice.Spent() {
			return nil
		}
	}
	return nil
}
