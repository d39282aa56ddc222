package spn

import (
	"slices"

	"pathlab/sim/ctmc"
)

// Chain checks the net, and returns it as a chain over markings. That copies a marking for each jump,
// so it suits small nets and checks; a [Simulator] samples the same chain far faster.
//
// A marking may leave out empty places at its end. A chain has no way to return an error,
// so it panics if From lists a transition that is not valid.
func (n Net) Chain() (ctmc.Chain[Marking], error) {
	if err := n.Check(); err != nil {
		return nil, err
	}
	n.Transitions = slices.Clone(n.Transitions)
	for i, t := range n.Transitions {
		n.Transitions[i] = t.clone()
	}
	return n.jumps, nil
}

func (n Net) jumps(from Marking) []ctmc.Jump[Marking] {
	m := make(Marking, n.Places)
	copy(m, from)
	transitions := slices.Clone(n.Transitions)
	for p, tokens := range m {
		if tokens <= 0 {
			continue
		}
		listed, err := n.listFrom(Place(p))
		if err != nil {
			panic(err)
		}
		transitions = append(transitions, listed...)
	}
	var jumps []ctmc.Jump[Marking]
	for _, t := range transitions {
		rate := t.rateIn(m)
		if rate == 0 {
			continue
		}
		next := slices.Clone(m)
		for _, c := range t.changes() {
			next[c.place] += int(c.tokens)
		}
		jumps = append(jumps, ctmc.Jump[Marking]{Rate: rate, To: next})
	}
	return jumps
}
