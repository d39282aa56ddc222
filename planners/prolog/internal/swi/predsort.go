package swi

import (
	"slices"

	"github.com/ichiban/prolog/engine"
)

func init() { defineDet(map[string]Det{"predsort/3": predsort}) }

// predsort is a merge sort by the program's own comparison. It is in Go so that it can forget the bindings of each
// comparison, which the engine would otherwise keep.
func predsort(m *Machine, a []Term) bool {
	order := engine.NewVariable()
	sorted, ok := mergeSort(m.Items(a[1]), func(x, y Term) (found Term) {
		m.test(apply(atomCall, a[0], order, x, y), func() { found = m.Resolve(order) })
		return found
	})
	return ok && m.Unify(a[2], List(sorted...))
}

// mergeSort drops the second of two items that compare as =, and fails if a comparison gives none of <, = and >.
func mergeSort(items []Term, compare func(x, y Term) Term) (sorted []Term, ok bool) {
	if len(items) < 2 {
		return items, true
	}
	front, ok := mergeSort(items[:len(items)/2], compare)
	if !ok {
		return nil, false
	}
	back, ok := mergeSort(items[len(items)/2:], compare)
	if !ok {
		return nil, false
	}
	for len(front) > 0 && len(back) > 0 {
		switch compare(front[0], back[0]) {
		case atomLess:
			sorted = append(sorted, front[0])
			front = front[1:]
		case atomGreater:
			sorted = append(sorted, back[0])
			back = back[1:]
		case atomEquals:
			sorted = append(sorted, front[0])
			front = front[1:]
			back = back[1:]
		default:
			return nil, false
		}
	}
	return slices.Concat(sorted, front, back), true
}

// test proves a goal once from within a predicate in Go, and then undoes its bindings.
func (m *Machine) test(goal Term, onSolution func()) {
	before := m.bindings
	caller := m.frame
	ball := engine.NewVariable()
	// This proof has a catch/3 of its own, since it cannot carry on from one that is outside it.
	outermost := &frame{
		cutTo:   m.newest,
		exit:    continuation{step: endOfProof},
		handler: &handler{catcher: ball, recovery: atomTrue, bindings: before},
	}

	holds, err := m.prove(goal, outermost)
	m.frame = caller
	if err != nil {
		m.Stop(err)
	}
	if holds && !isVariable(m.Resolve(ball)) {
		panic(thrown{ball: m.copy(ball)})
	}
	if holds {
		onSolution()
	}
	m.restore(before)
}
