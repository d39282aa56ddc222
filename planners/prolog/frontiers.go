package prolog

import (
	"context"
	"slices"

	"github.com/ichiban/prolog/engine"
)

// The queue, the stack and the heap keep their contents on backtracking. Taking from one leaves a
// choice point that takes the next item, so a failure-driven loop drains it in constant stack space.

// enqueue(+Item) adds to the back of the queue.
func (s *Search) enqueue(_ *engine.VM, item term, k engine.Cont, env *engine.Env) promise {
	s.query.queue = append(s.query.queue, detach(item, env))
	return k(env)
}

// dequeue(?Item) takes from the front of the queue.
func (s *Search) dequeue(vm *engine.VM, item term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	length := func() int { return len(q.queue) }
	return drain(length, func() promise {
		front := q.queue[0]
		q.queue = q.queue[1:]
		return engine.Unify(vm, item, front, k, env)
	})
}

// push(+Item, +Note) adds a pair to the top of the stack.
func (s *Search) push(_ *engine.VM, item, note term, k engine.Cont, env *engine.Env) promise {
	s.query.stack = append(s.query.stack, pair{detach(item, env), detach(note, env)})
	return k(env)
}

// pop(?Item, ?Note) takes from the top of the stack.
func (s *Search) pop(_ *engine.VM, item, note term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	length := func() int { return len(q.stack) }
	return drain(length, func() promise {
		top := q.stack[len(q.stack)-1]
		q.stack = q.stack[:len(q.stack)-1]
		return top.unify(item, note, k, env)
	})
}

// insert(+Priority, +Item, +Note) adds a pair to the heap. The priority is an integer.
func (s *Search) insert(_ *engine.VM, priority, item, note term, k engine.Cont, env *engine.Env) promise {
	key, ok := env.Resolve(priority).(engine.Integer)
	if !ok {
		return engine.Error(engine.TypeError(engine.NewAtom("integer"), priority, env))
	}
	s.query.heap.Push(int64(key), pair{detach(item, env), detach(note, env)})
	return k(env)
}

// take_best(?Item, ?Note) takes the pair with the least priority, and the newest among equals.
func (s *Search) takeBest(_ *engine.VM, item, note term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	return drain(q.heap.Len, func() promise {
		_, best := q.heap.Pop()
		return best.unify(item, note, k, env)
	})
}

// pair is an item with a note, which is usually the tile that it was reached from.
type pair [2]term

func (p pair) unify(item, note term, k engine.Cont, env *engine.Env) promise {
	env, ok := env.Unify(item, p[0])
	if ok {
		env, ok = env.Unify(note, p[1])
	}
	return succeedIf(ok, k, env)
}

// drain offers take as long as items are left. The interpreter keeps a spent choice point until
// its last branch fails, so each one serves a batch of items before it hands over to the next.
func drain(length func() int, take func() promise) promise {
	const batch = 64
	if length() == 0 {
		return engine.Bool(false)
	}
	takeIfAny := func(context.Context) promise {
		if length() == 0 {
			return engine.Bool(false)
		}
		return take()
	}
	nextBatch := func(context.Context) promise { return drain(length, take) }
	choices := slices.Repeat([]choice{takeIfAny}, batch+1)
	choices[batch] = nextBatch
	return engine.Delay(choices...)
}

// detach copies a term out of its bindings, which backtracking will undo.
func detach(t term, env *engine.Env) term {
	t = env.Resolve(t)
	compound, ok := t.(engine.Compound)
	if !ok {
		return t
	}
	args := make([]term, compound.Arity())
	for i := range args {
		args[i] = detach(compound.Arg(i), env)
	}
	return compound.Functor().Apply(args...)
}
