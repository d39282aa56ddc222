package spn

import "slices"

// compiled is a transition as the simulator holds it.
//
// Most rates have a simple form, which is quick to work out. With m for the marking:
//
//	mass action   factor · m[a] · (m[b] − offset)
//	constant      factor, while m[a] is not 0
//
// Where a or b is not needed, it is an extra place that always holds one token.
type compiled struct {
	factor     float64
	a, b       Place
	offset     int
	massAction bool
	general    *Transition // the declaration of a transition whose rate has no simple form, and else nil

	slot    int32 // its leaf of the sum tree while it is enabled, and else noSlot
	changes []change

	// affects lists the transitions whose rates a firing of this one can change.
	// It is out of date unless version is the simulator's.
	affects []*compiled
	version int
}

const noSlot = -1

// simpleRate is 0 for a general transition.
func (t *compiled) simpleRate(m Marking) float64 {
	if t.massAction {
		ways := float64(m[t.a]) * float64(m[t.b]-t.offset) // as integers, the product could overflow
		return t.factor * ways
	}
	return t.factor * float64(min(m[t.a], 1))
}

// hasSimpleRate reports whether one of the forms of [compiled] fits.
func (t *Transition) hasSimpleRate() bool {
	if t.Rate.isFunc || len(t.Inhibitors) > 0 {
		return false
	}
	return len(t.Consumes) <= 1 || len(t.Consumes) == 2 && t.Rate.massAction
}

// compile adds a valid transition to the simulator.
func (s *Simulator) compile(t *Transition) *compiled {
	alwaysOne := Place(s.net.Places)
	c := &compiled{
		factor:     t.Rate.factor,
		a:          alwaysOne,
		b:          alwaysOne,
		massAction: t.Rate.massAction,
		slot:       noSlot,
		changes:    t.changes(),
		version:    -1,
	}
	switch {
	case !t.hasSimpleRate():
		c.general = new(t.clone())
		c.factor = 0
	case len(t.Consumes) == 1:
		c.a = t.Consumes[0]
	case len(t.Consumes) == 2:
		c.a, c.b = t.Consumes[0], t.Consumes[1]
		if c.a == c.b { // n tokens make n(n−1)/2 pairs
			c.factor /= 2
			c.offset = 1
		}
	}
	for _, p := range slices.Concat(t.Consumes, t.Inhibitors, t.Rate.reads) {
		s.addReader(p, c)
	}
	return c
}

// placeInfo is what is known of a place that some transition touches.
type placeInfo struct {
	readers       []*compiled // the transitions whose rates depend on it
	listed        bool        // the net has given its lazy transitions
	readersCopied bool        // into some transition's affects
}

func (s *Simulator) place(p Place) *placeInfo {
	if s.places[p] == nil {
		s.places[p] = &placeInfo{}
	}
	return s.places[p]
}

func (s *Simulator) addReader(p Place, reader *compiled) {
	place := s.place(p)
	last := len(place.readers) - 1
	if last >= 0 && place.readers[last] == reader {
		return // the transition names this place twice
	}
	place.readers = append(place.readers, reader)
	if place.readersCopied {
		s.version++ // some transition's affects lacks this reader, so each is made again when it is next used
	}
}

// list compiles the lazy transitions of a place, once.
func (s *Simulator) list(p Place) error {
	place := s.place(p)
	if place.listed {
		return nil
	}
	transitions, err := s.net.listFrom(p)
	if err != nil {
		return err
	}
	for i := range transitions {
		s.compile(&transitions[i])
	}
	place.listed = true
	return nil
}

// findAffected works out which rates a transition can change, as it is about to fire.
func (s *Simulator) findAffected(t *compiled) error {
	for _, c := range t.changes {
		if err := s.list(c.place); err != nil {
			return err
		}
	}
	t.affects = t.affects[:0]
	t.version = s.version
	included := map[*compiled]bool{}
	for _, c := range t.changes {
		place := s.place(c.place)
		place.readersCopied = true
		for _, reader := range place.readers {
			if !included[reader] {
				included[reader] = true
				t.affects = append(t.affects, reader)
			}
		}
	}
	return nil
}
