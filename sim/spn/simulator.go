package spn

import (
	"errors"
	"fmt"
	"slices"

	"pathlab/sim/ctmc"
	"pathlab/sim/random"
)

// Simulator samples a net. It can be reset and reused, and then allocates nothing.
// It is not safe for concurrent use; give each goroutine its own.
type Simulator struct {
	net     Net
	places  []*placeInfo
	eager   []*compiled // the net's Transitions, as opposed to those that it lists lazily
	version int         // rises when a lazy net adds a transition that a list of affected ones lacks

	marking Marking      // with one more place, which always holds one token
	rates   ctmc.SumTree // by slot
	enabled []*compiled  // by slot, and nil where the slot is vacant
	vacant  []int32

	source   *random.Source
	time     float64 // of the last event
	unitWait float64 // until the next event, if the total rate were 1
	events   int
	err      error // what stopped the run
}

var errNotStarted = errors.New("the simulator has no marking yet; call Reset first")

// NewSimulator checks a net and prepares it. Call [Simulator.Reset] before running it.
func NewSimulator(net Net) (*Simulator, error) {
	if err := net.Check(); err != nil {
		return nil, err
	}
	s := &Simulator{
		net:     net,
		places:  make([]*placeInfo, net.Places),
		marking: make(Marking, net.Places+1),
		err:     errNotStarted,
	}
	s.marking[net.Places] = 1
	for i := range net.Transitions {
		s.eager = append(s.eager, s.compile(&net.Transitions[i]))
	}
	return s, nil
}

// Reset starts a run at time 0, from the given number of tokens in some places and none elsewhere.
// After an error the simulator does not run, until a Reset succeeds.
func (s *Simulator) Reset(tokens map[Place]int, source *random.Source) error {
	s.clear()
	if err := s.start(tokens, source); err != nil {
		s.err = err
	}
	return s.err
}

// clear forgets the last run.
func (s *Simulator) clear() {
	for _, t := range s.enabled {
		if t != nil {
			t.slot = noSlot
		}
	}
	s.enabled = s.enabled[:0]
	s.vacant = s.vacant[:0]
	s.rates.Reset(0)
	clear(s.sharedMarking())
	s.time = 0
	s.events = 0
	s.err = nil
}

// start puts down the tokens, and finds the transitions that they enable.
func (s *Simulator) start(tokens map[Place]int, source *random.Source) error {
	if source == nil {
		return ctmc.ErrNoSource
	}
	s.source = source
	s.unitWait = source.Exp()
	marked := make([]Place, 0, 8) // the usual few need no allocation
	for p, n := range tokens {
		if p < 0 || int(p) >= s.net.Places || n < 0 {
			return fmt.Errorf("a net of %d places cannot have %d tokens in place %d", s.net.Places, n, p)
		}
		s.marking[p] = n
		marked = append(marked, p)
	}
	slices.Sort(marked) // a map's order changes from run to run, and the slots must not
	for _, t := range s.eager {
		s.updateRate(t)
	}
	for _, p := range marked {
		if err := s.list(p); err != nil {
			return err
		}
		for _, t := range s.places[p].readers {
			s.updateRate(t)
		}
	}
	return nil
}

func (s *Simulator) sharedMarking() Marking { return s.marking[:s.net.Places:s.net.Places] }

// Marking returns a copy of the current marking.
func (s *Simulator) Marking() Marking { return slices.Clone(s.sharedMarking()) }

// Tokens returns the number of tokens in one of the net's places, without the cost of a copy.
func (s *Simulator) Tokens(p Place) int { return s.sharedMarking()[p] }

// Time is the time of the last event.
func (s *Simulator) Time() float64 { return s.time }

// Events is the number of firings so far.
func (s *Simulator) Events() int { return s.events }

// Dead reports whether no transition is enabled.
func (s *Simulator) Dead() bool { return len(s.vacant) == len(s.enabled) }
