package dap

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"pathlab/sim/ctmc"
)

// Event is one firing.
type Event struct {
	Time  float64
	Node  Node
	Label int32
}

// ErrNoEvent means that a step was asked for when nothing could fire.
var ErrNoEvent = errors.New("no event is left to fire")

// Step fires the next event, at the time that [Simulator.Next] gave.
func (s *Simulator) Step() (Event, error) {
	// This is Gillespie's direct method: choose a rule with a chance in proportion to its rate, fire it, update
	// the rates, and wait for a time that is exponential with the mean 1/(total rate). It differs from the
	// textbook version, ctmc.Chain.Step, in three ways:
	//   - The choice has two stages: a node by its total rate, from a sum tree, and then one of that node's rules.
	//   - Only the nodes that the event affects have their rates updated.
	//   - The wait is drawn at the end of the step before, so that a caller can see when the event is due.
	if s.next > math.MaxFloat64 {
		return Event{}, cmp.Or(s.err, ErrNoEvent)
	}

	// Choose a node, and one of its rules. Each choice lays rates end to end, and draws a uniform point on them.
	id := Node(s.rates.Pick(s.source.Float64() * s.rates.Total()))
	n := &s.nodes[id]
	chosen, _ := ctmc.Locate(n.allowed, s.source.Float64()*n.total)
	r := &n.rules[chosen]
	label := r.label

	// Fire the rule.
	s.time = s.next
	var messages []Token
	if r.effect == replacesOne {
		n.marking[slices.Index(n.marking, r.consumes)] = r.produces
	} else {
		messages = n.apply(n.effects[r.effect])
	}

	// Update the rates: of the nodes that the constraint names, of those that get a message, and of this one.
	if s.net.Constraint != nil {
		s.affected = s.net.Constraint.Fired(s.affected[:0], id, label)
		for _, other := range s.affected {
			if other != id && s.checkNode(other) {
				s.updateRates(other)
			}
		}
	}
	if len(messages) > 0 && s.net.Topology != nil {
		s.deliver(id, messages)
	}
	s.listRules(id)

	s.drawNextTime()
	return Event{Time: s.time, Node: id, Label: label}, s.err
}

// drawNextTime adds to the clock a wait that is exponential, with the mean 1/(total rate).
func (s *Simulator) drawNextTime() {
	total := s.rates.Total()
	if total > math.MaxFloat64 && s.err == nil {
		s.err = &ctmc.RateError{Rate: total, Of: "the sum of the rules"}
	}
	if total > 0 && s.err == nil {
		s.next = s.time + s.source.Exp()/total
	} else {
		s.next = math.Inf(1)
	}
}

// apply changes the marking, and returns the messages to broadcast.
func (n *node) apply(e effect) (messages []Token) {
	for _, token := range n.tokens[e.consumes:e.produces] {
		n.remove(token)
	}
	n.marking = append(n.marking, n.tokens[e.produces:e.broadcast]...)
	return n.tokens[e.broadcast:e.end]
}

// remove takes one token away. A marking has no order, so the last token fills the gap.
func (n *node) remove(token Token) {
	last := len(n.marking) - 1
	n.marking[slices.Index(n.marking, token)] = n.marking[last]
	n.marking = n.marking[:last]
}

// deliver gives each message, as a token, to the sender's neighbours that accept it.
func (s *Simulator) deliver(sender Node, messages []Token) {
	for _, message := range messages {
		s.affected = s.net.Topology.Neighbours(s.affected[:0], sender, message)
		for _, id := range s.affected {
			if !s.checkNode(id) {
				continue
			}
			n := &s.nodes[id]
			if s.net.Accepts != nil && !s.net.Accepts(id, n.marking, message) {
				continue
			}
			n.marking = append(n.marking, message)
			if id != sender { // the sender's rules still hold the messages, so Step lists them afterwards
				s.listRules(id)
			}
		}
	}
}

// checkNode reports whether a node that the model has named exists. If not, the run stops.
func (s *Simulator) checkNode(id Node) bool {
	if uint(id) < uint(len(s.nodes)) {
		return true
	}
	s.err = unknownNodeError(id)
	return false
}

type unknownNodeError Node

func (e unknownNodeError) Error() string {
	return fmt.Sprintf("the topology or the constraint names node %d, which the net does not have", Node(e))
}

// listRules asks the model for a node's rules, after its marking has changed.
func (s *Simulator) listRules(id Node) {
	n := &s.nodes[id]
	n.rules = n.rules[:0]
	n.effects = n.effects[:0]
	n.tokens = n.tokens[:0]
	s.net.Rules(id, n.marking, &n.Rules)
	for i := range n.rules {
		if r := &n.rules[i]; !ctmc.ValidRate(r.rate) {
			s.err = &ctmc.RateError{Rate: r.rate, Of: fmt.Sprintf("rule %d of node %d", r.label, id)}
			break
		}
	}
	n.allowed = slices.Grow(n.allowed[:0], len(n.rules))[:len(n.rules)] // a rate for each rule
	s.updateRates(id)
}

// updateRates asks the constraint which of a node's rules may fire, and puts their total rate in the sum tree.
func (s *Simulator) updateRates(id Node) {
	n := &s.nodes[id]
	n.total = 0
	for i := range n.rules {
		if s.net.Constraint == nil || s.net.Constraint.Allows(id, n.rules[i].label) {
			rate := n.rules[i].rate
			n.allowed[i] = rate
			n.total += rate
		} else {
			n.allowed[i] = 0
		}
	}
	s.rates.Set(int(id), n.total)
}
