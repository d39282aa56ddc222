package worlds

import (
	"runtime"
	"sync/atomic"
	"time"
)

// pool shares out short rounds of work. An episode takes a tenth of a millisecond, and so does waking
// a core that has gone to sleep. Helpers therefore stay awake for a moment between rounds, and then end.
type pool struct {
	current atomic.Pointer[round]
	helpers atomic.Int64
}

const linger = time.Millisecond

type round struct {
	tasks        int
	do           func(task int)
	taken, ended atomic.Int64
}

func (r *round) work() {
	for task := int(r.taken.Add(1) - 1); task < r.tasks; task = int(r.taken.Add(1) - 1) {
		r.do(task)
		r.ended.Add(1)
	}
}

// each does tasks 0 to n−1 on all cores, and returns when they are done.
func (p *pool) each(n int, do func(task int)) {
	r := &round{tasks: n, do: do}
	p.current.Store(r)
	for p.helpers.Load() < int64(min(runtime.GOMAXPROCS(0), n)-1) {
		p.helpers.Add(1)
		go p.help()
	}
	r.work()
	for began := time.Now(); r.ended.Load() < int64(n); runtime.Gosched() {
		if time.Since(began) > linger { // a helper has lost its core, perhaps to this very loop
			time.Sleep(linger / 20)
		}
	}
}

func (p *pool) help() {
	defer p.helpers.Add(-1)
	var last *round
	for idle := time.Now(); time.Since(idle) < linger; runtime.Gosched() {
		if r := p.current.Load(); r != last {
			r.work()
			last, idle = r, time.Now()
		}
	}
}
