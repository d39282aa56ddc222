package ctmc

import (
	"errors"
	"iter"

	"pathlab/sim/random"
)

// Event is a state and the time at which it was entered.
type Event[S any] struct {
	Time  float64
	State S
}

// Step samples the event that follows another, by Gillespie's direct method.
// It returns false if no jump leaves the state, or if there is an error.
//
// Each jump would happen after a random wait of its own, which is exponential with the jump's rate,
// and the earliest one does happen. Two facts let us sample that with only two random numbers:
//
//  1. The least of those waits is exponential too, and its rate is the sum of the rates.
//  2. Whatever that wait is, each jump is the earliest with the chance rate/sum.
//
// An exponential wait has no memory, so the jumps that did not happen need not be remembered.
// There is no time step, and so no error from one: the method is exact.
func (c Chain[S]) Step(now Event[S], source *random.Source) (next Event[S], ok bool, err error) {
	if c == nil {
		return now, false, errNoChain
	}
	if source == nil {
		return now, false, ErrNoSource
	}
	jumps := c(now.State) // a chain is a function that lists the jumps out of a state, each with its rate
	total, err := totalRate(now.State, jumps)
	if err != nil || total == 0 {
		return now, false, err
	}

	// When? Exp has the mean 1, so this wait has the mean 1/total.
	next.Time = now.Time + source.Exp()/total

	// Which? Lay the rates end to end, and take the one on which a uniform point falls.
	rates := make([]float64, 0, 8) // the usual few need no allocation
	for _, jump := range jumps {
		rates = append(rates, jump.Rate)
	}
	point := source.Float64() * total
	chosen, _ := Locate(rates, point)
	next.State = jumps[chosen].To
	return next, true, nil
}

var errNoChain = errors.New("the chain is nil")

// Locate lays a few parts end to end, and returns the one on which x falls and how far into it.
// With the parts 1, 0 and 3, an x below 1 falls on the first, and one from 1 to 4 on the last.
// Where rounding puts x past the end, it takes the last part that is not zero. There must be one.
func Locate(parts []float64, x float64) (index int, offset float64) {
	for i, part := range parts {
		if x < part {
			return i, x
		}
		x -= part
	}
	i := len(parts) - 1
	for parts[i] == 0 {
		i--
	}
	return i, 0
}

// Trace samples the chain lazily, one [Chain.Step] after another. The sequence begins with the start at time 0,
// and ends in a state with no way out or at an error, which err then reports.
func (c Chain[S]) Trace(start S, source *random.Source) (events iter.Seq[Event[S]], err func() error) {
	var failure error
	events = func(yield func(Event[S]) bool) {
		failure = nil
		now := Event[S]{State: start}
		for yield(now) {
			next, ok, stepErr := c.Step(now, source)
			if !ok {
				failure = stepErr
				return
			}
			now = next
		}
	}
	return events, func() error { return failure }
}
