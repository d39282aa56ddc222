package spn

import (
	"errors"
	"math"

	"pathlab/sim/ctmc"
)

// RunUntil fires every event up to a time.
func (s *Simulator) RunUntil(time float64) error { return s.Run(time, math.MaxInt) }

// Run fires events until the next would come after a time, that many have fired, or no transition is enabled.
// The clock stays at the last event; it does not move on to the time limit.
// How a run is divided among calls does not change it.
func (s *Simulator) Run(until float64, events int) error {
	// Each round is one step of Gillespie's direct method. The textbook version, as in ctmc.Chain.Step, is:
	//
	//	1. Add up the rates of all transitions.
	//	2. Wait for a time that is exponential, with the mean 1/total.
	//	3. Choose a transition, each with the chance rate/total.
	//	4. Fire it: take the tokens that it consumes, and add those that it produces.
	//	5. Work out all the rates again, for the new marking (the number of tokens in each place).
	//
	// It is exact because each transition waits for an exponential time at its own rate, and the earliest fires.
	// Steps 2 and 3 are the distributions of that earliest time, and of whose it is.
	//
	// Three tricks make it fast:
	//   - A sum tree. Each enabled transition has a slot in s.rates, which keeps partial sums,
	//     so steps 1 and 3 need not visit every transition.
	//   - A dependency graph. Step 5 visits only the transitions that read a place which step 4 changed.
	//   - Drawing ahead. Random numbers come first, so that the processor has them when it needs them,
	//     and each round draws the wait for the round after it; Reset draws the first. That wait has the
	//     mean 1, and step 2 divides it by the total.
	//
	// The numbers come from a copy of the source, which is kept only if the event fires.
	// So a round that stops at the time limit uses up no randomness.
	if math.IsNaN(until) {
		return errors.New("the time to run until is not a number")
	}
	marking := s.marking
	for ; events > 0 && s.err == nil; events-- {
		source := *s.source
		share := source.Float64()    // uniform from 0 to 1, for step 3
		nextUnitWait := source.Exp() // exponential with the mean 1, for the next round's step 2

		// 1. The total rate.
		total := s.rates.Total()
		if total > math.MaxFloat64 { // the sum overflowed
			s.err = &ctmc.RateError{Rate: total, Of: "the sum of the transitions"}
			break
		}

		// 2. When the event happens. If nothing is enabled, the total is 0 and there is none.
		when := s.time + s.unitWait/total
		if total == 0 || when > until {
			break
		}

		// 3. Which transition it is: with the rates laid end to end, the one on which share·total falls.
		var slot int
		if rates := s.rates.SharedLeaves(); rates != nil { // so few that the tree is a plain list
			slot, _ = ctmc.Locate(rates, share*total) // the same as Pick, without the call
		} else {
			slot = s.rates.Pick(share * total)
		}
		chosen := s.enabled[slot]

		// The list of transitions that this one affects is made when it first fires. A lazy net creates transitions
		// during the run, which raises s.version and makes such lists stale.
		if chosen.version != s.version {
			s.err = s.findAffected(chosen)
			if s.err != nil {
				break
			}
		}

		// 4. Fire it.
		for _, change := range chosen.changes {
			marking[change.place] += int(change.tokens) // produced minus consumed
		}
		s.time = when
		s.events++
		s.unitWait = nextUnitWait
		*s.source = source

		// 5. Update the rates that it may have changed.
		for _, t := range chosen.affects {
			// This is updateRate, with its usual case written out to save a call: t was enabled, and still is.
			rate := t.simpleRate(marking)
			if rate > 0 && t.slot != noSlot {
				s.rates.Set(int(t.slot), rate)
			} else {
				s.updateRate(t)
			}
		}
	}
	return s.err
}

// updateRate brings a transition's rate up to date, and with it whether it is enabled.
// Most rates are simple: a constant, or a product of token counts. For the others, which are called general,
// simpleRate gives 0.
func (s *Simulator) updateRate(t *compiled) {
	rate := t.simpleRate(s.marking)
	if t.general != nil {
		rate = s.generalRate(t.general)
	}
	wasEnabled := t.slot != noSlot
	switch {
	case rate > 0 && wasEnabled:
		s.rates.Set(int(t.slot), rate)
	case rate > 0:
		s.enable(t, rate)
	case wasEnabled:
		s.disable(t)
	}
}

// generalRate works out a rate from its declaration. One that is not valid stops the run.
func (s *Simulator) generalRate(t *Transition) float64 {
	rate := t.rateIn(s.sharedMarking())
	if !ctmc.ValidRate(rate) {
		s.err = t.rateError(rate)
		return 0
	}
	return rate
}

// enable gives a transition a slot in the sum tree: a vacant one if there is one, and else a new one.
func (s *Simulator) enable(t *compiled, rate float64) {
	if last := len(s.vacant) - 1; last >= 0 {
		t.slot = s.vacant[last]
		s.vacant = s.vacant[:last]
	} else {
		t.slot = int32(len(s.enabled))
		s.enabled = append(s.enabled, nil)
		s.rates.Grow(len(s.enabled))
	}
	s.enabled[t.slot] = t
	s.rates.Set(int(t.slot), rate)
}

// disable takes a transition's slot away.
func (s *Simulator) disable(t *compiled) {
	s.rates.Set(int(t.slot), 0)
	s.enabled[t.slot] = nil
	s.vacant = append(s.vacant, t.slot)
	t.slot = noSlot
}
