package swi

import (
	"context"
	"slices"

	"github.com/ichiban/prolog/engine"
)

// The engine backtracks over promises. engine.Delay makes one with several alternatives, of which it takes each in
// turn, and failure sends it to the next alternative of the newest promise.
type (
	promise     = *engine.Promise
	alternative = func(context.Context) promise
)

var failure = engine.Bool(false)

// choice is our handle on a choice point. The engine lets no predicate in Go remove a promise, so a cut closes the
// choice instead, and its alternatives then fail when the engine comes to them.
type choice struct {
	older    *choice
	bindings bindings
	retry    func() promise // nil once it is closed
	gathered []Term         // the solutions so far, if it is a findall/3
}

func (c *choice) close() {
	c.retry = nil
	c.bindings = bindings{} // so that they can be freed
}

// cut closes every choice point that is newer than the one to keep.
func (m *Machine) cut(keep *choice) {
	for ; m.newest != keep; m.newest = m.newest.older {
		m.newest.close()
	}
}

// open makes a choice point, and returns the alternative that backtracks to it.
func (m *Machine) open(before bindings, retry func() promise) (*choice, alternative) {
	c := &choice{older: m.newest, bindings: before, retry: retry}
	m.newest = c
	return c, func(context.Context) (outcome promise) {
		defer m.catchInto(&outcome)
		outcome = failure
		for outcome == failure && c.retry != nil { // a plain failure would only bring the engine back here
			m.newest = c
			m.restore(c.bindings)
			outcome = c.retry()
		}
		return outcome
	}
}

// fork goes on with first, and on backtracking with second.
func (m *Machine) fork(before bindings, first continuation, second func() promise) promise {
	_, backtrack := m.open(before, func() promise {
		m.cut(m.newest.older)
		return second()
	})
	return engine.Delay(m.resume(first), backtrack)
}

func (m *Machine) resume(k continuation) alternative {
	return func(context.Context) (outcome promise) {
		defer m.catchInto(&outcome)
		return m.run(k)
	}
}

// enumerate goes on with each solution of a predicate in Go. It returns nil if there is just one, which is then bound.
func (m *Machine) enumerate(next Attempts, k continuation) promise {
	before := m.bindings
	holds, more := m.nextSolution(next)
	if !holds {
		return failure
	}
	cutFollows := k.step != nil && (k.step.kind == stepCut || k.step.kind == stepCommit)
	if !more || cutFollows {
		return nil
	}
	c, backtrack := m.open(before, func() promise {
		m.frame = k.frame
		holds, more := m.nextSolution(next)
		if !more {
			m.cut(m.newest.older)
		}
		if !holds {
			return failure
		}
		return m.run(k)
	})
	return c.offer(m.resume(k), backtrack, 4)
}

func (m *Machine) nextSolution(next Attempts) (holds, more bool) {
	before := m.bindings
	for {
		holds, more = next()
		holds = holds && m.consistent()
		if holds || !more {
			return holds, more
		}
		m.restore(before)
	}
}

// offer has the engine backtrack to a choice for as long as it is open. The engine keeps a spent promise until its
// last alternative fails, so each one serves a batch, larger than the last, before it hands over to the next.
func (c *choice) offer(first, backtrack alternative, batch int) promise {
	const largestBatch = 64
	alternatives := slices.Repeat([]alternative{backtrack}, batch+1)
	alternatives[0] = first
	alternatives[batch] = func(context.Context) promise {
		if c.retry == nil {
			return failure
		}
		return c.offer(backtrack, backtrack, min(2*batch, largestBatch))
	}
	return engine.Delay(alternatives...)
}
