package spn

import (
	"fmt"
	"slices"

	"pathlab/sim/ctmc"
)

// compiled is a transition as the simulator holds it.
//
// Most rates are factor · m[a] · (m[b] − offset), or just factor while a is marked. A place that is not
// needed is the extra one that always holds one token. The rest keep their declaration in general.
type compiled struct {
	factor     float64
	a, b       Place
	offset     int
	massAction bool
	general    *Transition
	slot       int32 // in the wheel while enabled, and else noSlot
	changes    []change
	// affects lists the transitions whose rates firing this one can change. It is valid while known
	// is the simulator's epoch, which a lazy net advances if it adds a reader that such a list lacks.
	affects []*compiled
	known   int
}

// simpleRate is 0 for a general transition.
func (t *compiled) simpleRate(m Marking) float64 {
	if t.massAction {
		return t.factor * float64(m[t.a]*(m[t.b]-t.offset))
	}
	return t.factor * float64(min(m[t.a], 1))
}

const noSlot = -1

type change struct {
	place  Place
	tokens int32
}

// changesOf returns what firing adds to each place, the losses first.
func changesOf(t *Transition) []change {
	var changes []change
	for sign, places := range []Multiset{t.Consumes, t.Produces} {
		for _, p := range places {
			i := slices.IndexFunc(changes, func(c change) bool { return c.place == p })
			if i < 0 {
				i, changes = len(changes), append(changes, change{place: p})
			}
			changes[i].tokens += int32(2*sign - 1)
		}
	}
	return slices.DeleteFunc(changes, func(c change) bool { return c.tokens == 0 })
}

func (s *Simulator) compile(t Transition) (*compiled, error) {
	for _, p := range slices.Concat(t.Consumes, t.Produces, t.Inhibitors, t.Rate.reads) {
		if p < 0 || int(p) >= s.net.Places {
			return nil, fmt.Errorf("transition %q uses place %d, and the net has %d places", t.Name, p, s.net.Places)
		}
	}
	if !ctmc.ValidRate(t.Rate.factor) {
		return nil, rateError(&t, t.Rate.factor)
	}
	one := Place(s.net.Places)
	c := &compiled{factor: t.Rate.factor, a: one, b: one, massAction: t.Rate.massAction, slot: noSlot, changes: changesOf(&t), known: -1}
	switch inputs := t.Consumes; {
	case t.Rate.function != nil || len(t.Inhibitors) > 0 || len(inputs) > 2 || len(inputs) == 2 && !t.Rate.massAction:
		c.general, c.factor = new(t), 0
	case len(inputs) == 1:
		c.a = inputs[0]
	case len(inputs) == 2:
		if c.a, c.b = inputs[0], inputs[1]; c.a == c.b {
			c.factor, c.offset = c.factor/2, 1
		}
	}
	for _, p := range slices.Concat(t.Consumes, t.Inhibitors, t.Rate.reads) {
		if place := s.place(p); len(place.readers) == 0 || place.readers[len(place.readers)-1] != c {
			place.readers = append(place.readers, c)
			if place.relied {
				s.epoch++
			}
		}
	}
	return c, nil
}

func rateError(t *Transition, rate float64) error {
	return &ctmc.RateError{Rate: rate, Of: fmt.Sprintf("transition %q", t.Name)}
}

// placeInfo is what is known of a place that some transition touches.
type placeInfo struct {
	readers []*compiled
	listed  bool // the net has been asked for its transitions
	relied  bool // some list of affected transitions was made from its readers
}

func (s *Simulator) place(p Place) *placeInfo {
	if s.places[p] == nil {
		s.places[p] = &placeInfo{}
	}
	return s.places[p]
}

// list asks a lazy net for the transitions of a place, once.
func (s *Simulator) list(p Place) error {
	place := s.place(p)
	if place.listed || s.net.From == nil {
		return nil
	}
	place.listed = true
	for _, t := range s.net.From(p) {
		if !slices.Contains(t.Consumes, p) {
			return fmt.Errorf("transition %q is listed from place %d, and does not consume from it", t.Name, p)
		}
		if _, err := s.compile(t); err != nil {
			return err
		}
	}
	return nil
}

// link works out which rates a transition affects, as it is about to fire.
func (s *Simulator) link(t *compiled) error {
	for _, c := range t.changes {
		if err := s.list(c.place); err != nil {
			return err
		}
	}
	t.affects, t.known = t.affects[:0], s.epoch
	listed := map[*compiled]bool{}
	for _, c := range t.changes {
		place := s.place(c.place)
		place.relied = true
		for _, reader := range place.readers {
			if !listed[reader] {
				listed[reader], t.affects = true, append(t.affects, reader)
			}
		}
	}
	return nil
}
