package spn

import (
	"fmt"
	"math"
	"slices"

	"pathlab/sim/ctmc"
	"pathlab/sim/random"
)

// Simulator samples a net. It can be reset and reused, and then allocates nothing.
// It is not safe for concurrent use; give each goroutine its own.
type Simulator struct {
	net    Net
	places []*placeInfo
	eager  []*compiled
	epoch  int

	marking Marking // with one more place, which always holds one token
	wheel   ctmc.Wheel
	enabled []*compiled // by slot
	vacant  []int32

	source *random.Source
	time   float64 // of the last event
	wait   float64 // until the next, for a total rate of 1
	events int
	err    error
}

// NewSimulator checks a net and prepares it. Call [Simulator.Reset] before running it.
func NewSimulator(net Net) (*Simulator, error) {
	s := &Simulator{net: net, places: make([]*placeInfo, net.Places), marking: make(Marking, net.Places+1)}
	s.marking[net.Places] = 1
	for _, t := range net.Transitions {
		c, err := s.compile(t)
		if err != nil {
			return nil, err
		}
		s.eager = append(s.eager, c)
	}
	return s, nil
}

// Reset starts a run at time 0, from the given number of tokens in some places and none elsewhere.
func (s *Simulator) Reset(tokens map[Place]int, source *random.Source) error {
	for _, t := range s.enabled {
		if t != nil {
			t.slot = noSlot
		}
	}
	s.enabled, s.vacant = s.enabled[:0], s.vacant[:0]
	s.wheel.Reset(0)
	clear(s.Marking())
	s.source, s.time, s.wait, s.events, s.err = source, 0, source.Exp(), 0, nil
	marked := make([]Place, 0, 8)
	for p, n := range tokens {
		if p < 0 || int(p) >= s.net.Places || n < 0 {
			return fmt.Errorf("a net of %d places cannot have %d tokens in place %d", s.net.Places, n, p)
		}
		s.marking[p], marked = n, append(marked, p)
	}
	slices.Sort(marked)
	for _, t := range s.eager {
		s.refresh(t)
	}
	for _, p := range marked {
		if err := s.list(p); err != nil {
			return err
		}
		for _, t := range s.places[p].readers {
			s.refresh(t)
		}
	}
	return s.err
}

// Marking is the current marking. The caller must not change it.
func (s *Simulator) Marking() Marking { return s.marking[:s.net.Places] }

// Time is the time of the last event.
func (s *Simulator) Time() float64 { return s.time }

// Events is the number of firings so far.
func (s *Simulator) Events() int { return s.events }

// Dead reports whether no transition is enabled.
func (s *Simulator) Dead() bool { return len(s.vacant) == len(s.enabled) }

// RunUntil fires every event up to a time.
func (s *Simulator) RunUntil(time float64) error { return s.Run(time, math.MaxInt) }

// Run fires events until the next would come after a time, that many have fired, or the net is dead.
// How a run is divided among calls does not change it.
func (s *Simulator) Run(until float64, events int) error {
	m := s.marking
	for ; events > 0 && s.err == nil; events-- {
		// Drawn first, so that the processor has them at hand when it learns which transition fires.
		source := *s.source
		share, wait := source.Float64(), source.Exp()
		total := s.wheel.Total()
		next := s.time + s.wait/total
		if total == 0 || next > until {
			break
		}
		var slot int
		if rates := s.wheel.Flat(); rates != nil {
			slot, _ = ctmc.Locate(rates, share*total)
		} else {
			slot = s.wheel.Pick(share * total)
		}
		t := s.enabled[slot]
		if t.known != s.epoch {
			s.err = s.link(t)
		}
		for _, c := range t.changes {
			m[c.place] += int(c.tokens)
		}
		*s.source, s.time, s.wait, s.events = source, next, wait, s.events+1
		for _, other := range t.affects {
			if rate := other.simpleRate(m); rate > 0 && other.slot != noSlot {
				s.wheel.Set(int(other.slot), rate)
			} else {
				s.refresh(other)
			}
		}
	}
	return s.err
}

// refresh brings a transition's rate up to date, and with it whether it is enabled.
func (s *Simulator) refresh(t *compiled) {
	rate := t.simpleRate(s.marking)
	if t.general != nil {
		rate = s.generalRate(t.general)
	}
	if rate > 0 && t.slot != noSlot {
		s.wheel.Set(int(t.slot), rate)
	} else if rate > 0 || t.slot != noSlot {
		s.toggle(t, rate)
	}
}

func (s *Simulator) generalRate(t *Transition) float64 {
	rate := t.rateIn(s.Marking())
	if !ctmc.ValidRate(rate) {
		s.err = rateError(t, rate)
		return 0
	}
	return rate
}

// toggle gives a newly enabled transition a slot of the wheel, or takes a disabled one's away.
func (s *Simulator) toggle(t *compiled, rate float64) {
	if t.slot != noSlot {
		s.wheel.Set(int(t.slot), 0)
		s.vacant, s.enabled[t.slot], t.slot = append(s.vacant, t.slot), nil, noSlot
		return
	}
	if last := len(s.vacant) - 1; last >= 0 {
		t.slot, s.vacant = s.vacant[last], s.vacant[:last]
	} else {
		t.slot, s.enabled = int32(len(s.enabled)), append(s.enabled, nil)
		s.wheel.Grow(len(s.enabled))
	}
	s.enabled[t.slot] = t
	s.wheel.Set(int(t.slot), rate)
}
