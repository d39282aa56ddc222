// Package spn simulates stochastic Petri nets: continuous-time Markov chains over markings.
//
// Firing a transition recomputes only the rates that read a place which it changed, and only
// enabled transitions take part in the choice. An event's cost so does not grow with the net.
package spn

import (
	"slices"

	"pathlab/sim/ctmc"
)

// Place is an index into a [Marking].
type Place int32

// Marking counts the tokens in each place.
type Marking []int

// Multiset lists places, each as often as it holds a token: {p, p, q} is two of p and one of q.
type Multiset []Place

// Transition is enabled when the marking contains what it consumes, no inhibitor place holds
// a token, and its rate is positive.
type Transition struct {
	Name               string
	Consumes, Produces Multiset
	Inhibitors         []Place
	Rate               Rate
}

// Rate is how fast an enabled transition fires.
type Rate struct {
	factor     float64
	massAction bool
	function   func(Marking) float64
	reads      []Place
}

// Constant is the same rate in every marking.
func Constant(rate float64) Rate { return Rate{factor: rate} }

// MassAction is k times the number of ways to choose the tokens consumed:
// k·X for one token of X, and k·P(P−1)/2 for two of P.
func MassAction(k float64) Rate { return Rate{factor: k, massAction: true} }

// Func is any function of the marking. It must name every place that it reads.
func Func(rate func(Marking) float64, reads ...Place) Rate { return Rate{function: rate, reads: reads} }

// Net is a stochastic Petri net.
type Net struct {
	Places      int
	Transitions []Transition
	// From, if set, lists further transitions lazily. It is asked about a place when that is first
	// marked, and each transition that it returns must consume from that place.
	From func(Place) []Transition
}

// rateIn returns the rate of t in a marking, which is 0 where t is not enabled.
func (t *Transition) rateIn(m Marking) float64 {
	for _, p := range t.Inhibitors {
		if m[p] > 0 {
			return 0
		}
	}
	ways := 1.0
	for i, p := range t.Consumes {
		taken := 0
		for _, earlier := range t.Consumes[:i] {
			if earlier == p {
				taken++
			}
		}
		if m[p] <= taken {
			return 0
		}
		ways *= float64(m[p]-taken) / float64(taken+1)
	}
	switch {
	case t.Rate.function != nil:
		return t.Rate.function(m)
	case t.Rate.massAction:
		return t.Rate.factor * ways
	}
	return t.Rate.factor
}

// Chain returns the net as a chain over markings. It copies a marking for each jump, so it suits
// small nets and checks; a [Simulator] samples the same chain far faster.
func (n Net) Chain() ctmc.Chain[Marking] {
	return func(m Marking) []ctmc.Jump[Marking] {
		transitions := slices.Clone(n.Transitions)
		for p, tokens := range m {
			if tokens > 0 && n.From != nil {
				transitions = append(transitions, n.From(Place(p))...)
			}
		}
		var jumps []ctmc.Jump[Marking]
		for _, t := range transitions {
			if rate := t.rateIn(m); rate != 0 {
				next := slices.Clone(m)
				for _, c := range changesOf(&t) {
					next[c.place] += int(c.tokens)
				}
				jumps = append(jumps, ctmc.Jump[Marking]{Rate: rate, To: next})
			}
		}
		return jumps
	}
}
