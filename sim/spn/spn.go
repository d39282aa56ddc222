// Package spn simulates stochastic Petri nets: continuous-time Markov chains over markings.
//
// Places hold tokens, and a marking says how many are in each. A transition fires at random, at its rate:
// it consumes tokens from some places and produces them in others.
//
// Firing a transition recomputes only the rates that read a place which it changed, and only
// enabled transitions take part in the choice. So an event's cost does not grow with the net.
package spn

import (
	"fmt"
	"math"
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
	isFunc     bool
	function   func(Marking) float64
	reads      []Place
}

// Constant is the same rate in every marking.
func Constant(rate float64) Rate { return Rate{factor: rate} }

// MassAction is k times the number of ways to choose the tokens consumed:
// k·X for one token of X, and k·P(P−1)/2 for two of P.
func MassAction(k float64) Rate { return Rate{factor: k, massAction: true} }

// Func is any function of the marking. It must name every place that it reads,
// and must neither change the marking nor keep it.
func Func(rate func(Marking) float64, reads ...Place) Rate {
	return Rate{isFunc: true, function: rate, reads: slices.Clone(reads)}
}

// Net is a stochastic Petri net.
type Net struct {
	Places      int
	Transitions []Transition
	// From, if set, lists further transitions lazily. It is asked about a place when that is first
	// marked, and each transition that it returns must consume from that place.
	From func(Place) []Transition
}

// Check says what is wrong with a net, or returns nil. What From lists is checked when it is listed.
func (n Net) Check() error {
	if n.Places < 0 || n.Places >= math.MaxInt32 {
		return fmt.Errorf("a net cannot have %d places", n.Places)
	}
	for i := range n.Transitions {
		if err := n.Transitions[i].check(n.Places); err != nil {
			return err
		}
	}
	return nil
}

// listFrom asks a lazy net for the transitions of a place, and checks them.
func (n Net) listFrom(p Place) ([]Transition, error) {
	if n.From == nil {
		return nil, nil
	}
	transitions := n.From(p)
	for i := range transitions {
		t := &transitions[i]
		if !slices.Contains(t.Consumes, p) {
			return nil, fmt.Errorf("transition %q is listed from place %d, and does not consume from it", t.Name, p)
		}
		if err := t.check(n.Places); err != nil {
			return nil, err
		}
	}
	return transitions, nil
}

func (t *Transition) check(places int) error {
	for _, list := range [...][]Place{t.Consumes, t.Produces, t.Inhibitors, t.Rate.reads} {
		for _, p := range list {
			if p < 0 || int(p) >= places {
				return fmt.Errorf("transition %q uses place %d, and the net has %d places", t.Name, p, places)
			}
		}
	}
	if t.Rate.isFunc && t.Rate.function == nil {
		return fmt.Errorf("transition %q has a nil function for its rate", t.Name)
	}
	if !ctmc.ValidRate(t.Rate.factor) {
		return t.rateError(t.Rate.factor)
	}
	return nil
}

func (t *Transition) rateError(rate float64) error {
	return &ctmc.RateError{Rate: rate, Of: fmt.Sprintf("transition %q", t.Name)}
}

// clone returns a copy that later changes to the caller's lists do not reach.
func (t Transition) clone() Transition {
	t.Consumes = slices.Clone(t.Consumes)
	t.Produces = slices.Clone(t.Produces)
	t.Inhibitors = slices.Clone(t.Inhibitors)
	return t
}

// rateIn returns the rate of t in a marking, which is 0 where t is not enabled.
func (t *Transition) rateIn(m Marking) float64 {
	for _, p := range t.Inhibitors {
		if m[p] > 0 {
			return 0
		}
	}
	ways := 1.0 // to choose the tokens consumed: a binomial coefficient for each place, built a factor at a time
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
	case t.Rate.isFunc:
		return t.Rate.function(m)
	case t.Rate.massAction:
		return t.Rate.factor * ways
	}
	return t.Rate.factor
}

// A change is what a firing adds to one place. It is negative for a loss.
type change struct {
	place  Place
	tokens int32
}

// changes lists the places that firing changes, those that it consumes from first.
func (t *Transition) changes() []change {
	var changes []change
	add := func(p Place, tokens int32) {
		for i := range changes {
			if changes[i].place == p {
				changes[i].tokens += tokens
				return
			}
		}
		changes = append(changes, change{place: p, tokens: tokens})
	}
	for _, p := range t.Consumes {
		add(p, -1)
	}
	for _, p := range t.Produces {
		add(p, +1)
	}
	return slices.DeleteFunc(changes, func(c change) bool { return c.tokens == 0 })
}
