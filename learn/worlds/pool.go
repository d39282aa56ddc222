package worlds

import (
	"runtime"
	"sync/atomic"
	"time"
)

// pool shares out short batches of jobs among the cores. An episode takes a tenth of a millisecond, and so does
// waking a core that has gone to sleep. So workers spin for a moment between batches, and only then end.
type pool struct {
	current atomic.Pointer[batch]
	workers atomic.Int64
}

// spinTime is how long a goroutine waits without sleeping.
const spinTime = time.Millisecond

type batch struct {
	jobs         int64
	do           func(job int)
	taken, ended atomic.Int64
}

// work does jobs until none is left to take.
func (b *batch) work() {
	for {
		job := b.taken.Add(1) - 1
		if job >= b.jobs {
			return
		}
		b.do(int(job))
		b.ended.Add(1)
	}
}

// each does jobs 0 to n−1 on all cores, and returns when they are done.
func (p *pool) each(n int, do func(job int)) {
	b := &batch{jobs: int64(n), do: do}
	p.current.Store(b)
	wanted := min(runtime.GOMAXPROCS(0), n) - 1 // this goroutine works too
	for p.workers.Load() < int64(wanted) {
		p.workers.Add(1)
		go p.worker()
	}
	b.work()

	waitingSince := time.Now()
	for b.ended.Load() < b.jobs {
		if time.Since(waitingSince) > spinTime { // a worker has lost its core, perhaps to this very loop
			time.Sleep(spinTime / 20)
		}
		runtime.Gosched()
	}
}

func (p *pool) worker() {
	defer p.workers.Add(-1)
	var last *batch
	idleSince := time.Now()
	for time.Since(idleSince) < spinTime {
		if b := p.current.Load(); b != last {
			b.work()
			last = b
			idleSince = time.Now()
		}
		runtime.Gosched()
	}
}
