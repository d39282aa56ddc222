package mode

import "runtime"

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
