package prolog

import "pathlab/planners/prolog/internal/swi"

// The queue, the stack and the heap keep their contents on backtracking. Taking from one leaves a
// choice point that takes the next item, so a failure-driven loop drains it in constant stack space.

// enqueue(+Item) adds to the back of the queue.
func (s *Search) enqueue(m machine, args []term) bool {
	s.query.queue = append(s.query.queue, m.Detach(args[0]))
	return true
}

// dequeue(?Item) takes from the front of the queue.
func (s *Search) dequeue(m machine, args []term) swi.Attempts {
	q := s.query
	length := func() int { return len(q.queue) }
	return drain(length, func() bool {
		front := q.queue[0]
		q.queue = q.queue[1:]
		return m.Unify(args[0], front)
	})
}

// push(+Item, +Note) adds a pair to the top of the stack.
func (s *Search) push(m machine, args []term) bool {
	s.query.stack = append(s.query.stack, pair{m.Detach(args[0]), m.Detach(args[1])})
	return true
}

// pop(?Item, ?Note) takes from the top of the stack.
func (s *Search) pop(m machine, args []term) swi.Attempts {
	q := s.query
	length := func() int { return len(q.stack) }
	return drain(length, func() bool {
		top := q.stack[len(q.stack)-1]
		q.stack = q.stack[:len(q.stack)-1]
		return top.unify(m, args)
	})
}

// insert(+Priority, +Item, +Note) adds a pair to the heap. The priority is an integer.
func (s *Search) insert(m machine, args []term) bool {
	s.query.heap.Push(m.Integer(args[0]), pair{m.Detach(args[1]), m.Detach(args[2])})
	return true
}

// take_best(?Item, ?Note) takes the pair with the least priority, and the newest among equals.
func (s *Search) takeBest(m machine, args []term) swi.Attempts {
	q := s.query
	return drain(q.heap.Len, func() bool {
		_, best := q.heap.Pop()
		return best.unify(m, args)
	})
}

// pair is an item with a note, which is usually the tile that it was reached from.
type pair [2]term

func (p pair) unify(m machine, args []term) bool {
	return m.Unify(args[0], p[0]) && m.Unify(args[1], p[1])
}

// drain offers take as long as items are left, which it checks only on backtracking, since more may have come.
func drain(length func() int, take func() bool) swi.Attempts {
	return func() (holds, more bool) {
		if length() == 0 {
			return false, false
		}
		return take(), true
	}
}
