// Package ctmc samples continuous-time Markov chains exactly, by Gillespie's direct method,
// and solves them for expected times.
//
// A [Chain] says which jumps leave each state, and at what rates. [Chain.Trace] samples one history,
// and [MeanTime] solves for the average over all of them. A [SumTree] makes the choice of a jump quick
// for simulators that have many.
package ctmc

import (
	"errors"
	"fmt"
	"math"
)

// Jump is a way out of a state. In a short time dt, it happens with the chance Rate·dt.
type Jump[S any] struct {
	Rate float64
	To   S
}

// Chain lists the jumps that leave a state. It may reuse the list from one call to the next.
type Chain[S any] func(state S) []Jump[S]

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

// ErrNoSource means that a simulation was given a nil random source.
var ErrNoSource = errors.New("a simulation needs a random source")

// totalRate checks and adds up the rates of the jumps that leave a state.
func totalRate[S any](from S, jumps []Jump[S]) (float64, error) {
	total := 0.0
	for _, jump := range jumps {
		if !ValidRate(jump.Rate) {
			return 0, &RateError{Rate: jump.Rate, Of: fmt.Sprintf("the jump from %v to %v", from, jump.To)}
		}
		total += jump.Rate
	}
	if !ValidRate(total) {
		return 0, &RateError{Rate: total, Of: fmt.Sprintf("the sum of the jumps from %v", from)}
	}
	return total, nil
}
