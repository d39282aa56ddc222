// Package ctmc samples continuous-time Markov chains exactly, by Gillespie's direct method,
// and solves them for expected times.
package ctmc

import (
	"fmt"
	"iter"
	"math"

	"pathlab/sim/random"
)

// Jump is a way out of a state.
type Jump[S any] struct {
	Rate float64
	To   S
}

// Chain lists the jumps that leave a state.
type Chain[S any] func(state S) []Jump[S]

// Event is a state and the time at which it was entered.
type Event[S any] struct {
	Time  float64
	State S
}

// ValidRate reports whether a rate is finite and not negative.
func ValidRate(rate float64) bool { return rate >= 0 && rate <= math.MaxFloat64 }

// RateError is a rate that is not valid.
type RateError struct {
	Rate float64
	Of   string
}

func (e *RateError) Error() string {
	return fmt.Sprintf("%s has the rate %v, and a rate must be finite and not negative", e.Of, e.Rate)
}

// Trace samples the chain lazily. The sequence begins with the start at time 0, and ends in a state
// with no way out or at a bad rate, which err then reports.
func (c Chain[S]) Trace(start S, source *random.Source) (events iter.Seq[Event[S]], err func() error) {
	var failure error
	return func(yield func(Event[S]) bool) {
		var wheel Wheel
		for now := (Event[S]{State: start}); yield(now); {
			jumps := c(now.State)
			wheel.Reset(len(jumps))
			for i, jump := range jumps {
				if !ValidRate(jump.Rate) {
					failure = &RateError{jump.Rate, fmt.Sprintf("the jump from %v to %v", now.State, jump.To)}
					return
				}
				wheel.Set(i, jump.Rate)
			}
			total := wheel.Total()
			if total == 0 {
				return
			}
			now.Time += source.Exp() / total
			now.State = jumps[wheel.Pick(source.Float64()*total)].To
		}
	}, func() error { return failure }
}
