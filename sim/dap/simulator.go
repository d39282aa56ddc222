package dap

import (
	"fmt"
	"math"
	"slices"

	"pathlab/sim/ctmc"
	"pathlab/sim/random"
)

// Event is one firing.
type Event struct {
	Time  float64
	Node  Node
	Label int32
}

// Simulator samples a net. An event costs the logarithm of the number of nodes, plus the nodes that it wakes.
type Simulator struct {
	net    Net
	nodes  []node
	wheel  ctmc.Wheel
	source *random.Source
	time   float64 // of the last event
	next   float64
	woken  []Node
	err    error
}

type node struct {
	Rules
	allowed []float64 // each rule's rate, or 0 where the constraint forbids it
}

// NewSimulator starts a run at time 0, with a node for each marking.
func NewSimulator(net Net, markings []Marking, source *random.Source) (*Simulator, error) {
	s := &Simulator{net: net, nodes: make([]node, len(markings)), source: source}
	s.wheel.Reset(len(markings))
	for i, m := range markings {
		s.nodes[i].marking = slices.Clone(m)
	}
	return s, s.Relist(0)
}

// Relist asks for every node's rules again, after the model has changed at the given time.
// Waiting has no memory, so the run stays exact.
func (s *Simulator) Relist(now float64) error {
	for i := range s.nodes {
		s.list(Node(i))
	}
	s.time = now
	s.schedule()
	return s.err
}

// Marking returns a node's marking. The caller must not change it.
func (s *Simulator) Marking(n Node) Marking { return s.nodes[n].marking }

// Next returns the time of the next event, or +Inf if nothing can fire.
func (s *Simulator) Next() float64 { return s.next }

func (s *Simulator) schedule() {
	if total := s.wheel.Total(); total > 0 && s.err == nil {
		s.next = s.time + s.source.Exp()/total
	} else {
		s.next = math.Inf(1)
	}
}

// Step fires the next event. There must be one.
func (s *Simulator) Step() (Event, error) {
	id := Node(s.wheel.Pick(s.source.Float64() * s.wheel.Total()))
	n, total := &s.nodes[id], 0.0
	for _, rate := range n.allowed {
		total += rate
	}
	chosen, _ := ctmc.Locate(n.allowed, s.source.Float64()*total)
	r := n.rules[chosen]
	for _, token := range n.tokens[r.first:r.produces] {
		last := len(n.marking) - 1
		n.marking[slices.Index(n.marking, token)] = n.marking[last]
		n.marking = n.marking[:last]
	}
	for _, token := range n.tokens[r.produces:r.broadcast] {
		n.marking = append(n.marking, token)
	}
	if s.net.Constraint != nil {
		s.woken = s.net.Constraint.Fired(s.woken[:0], id, r.label)
		for _, other := range s.woken {
			if other != id {
				s.filter(other)
			}
		}
	}
	if r.end > r.broadcast && s.net.Topology != nil {
		s.deliver(id, n.tokens[r.broadcast:r.end])
	}
	s.list(id)
	s.time = s.next
	s.schedule()
	return Event{s.time, id, r.label}, s.err
}

func (s *Simulator) deliver(sender Node, messages []Token) {
	for _, message := range messages {
		s.woken = s.net.Topology.Neighbours(s.woken[:0], sender, message)
		for _, id := range s.woken {
			n := &s.nodes[id]
			if s.net.Accepts != nil && !s.net.Accepts(id, n.marking, message) {
				continue
			}
			if n.marking = append(n.marking, message); id != sender { // whose rules still hold the messages
				s.list(id)
			}
		}
	}
}

func (s *Simulator) list(id Node) {
	n := &s.nodes[id]
	n.rules, n.tokens = n.rules[:0], n.tokens[:0]
	s.net.Rules(id, n.marking, &n.Rules)
	for i := range n.rules {
		if r := &n.rules[i]; !ctmc.ValidRate(r.rate) {
			s.err = &ctmc.RateError{Rate: r.rate, Of: fmt.Sprintf("rule %d of node %d", r.label, id)}
		}
	}
	n.allowed = slices.Grow(n.allowed[:0], len(n.rules))[:len(n.rules)]
	s.filter(id)
}

func (s *Simulator) filter(id Node) {
	n, total := &s.nodes[id], 0.0
	for i := range n.rules {
		rate := n.rules[i].rate
		if s.net.Constraint != nil && !s.net.Constraint.Allows(id, n.rules[i].label) {
			rate = 0
		}
		n.allowed[i] = rate
		total += rate
	}
	s.wheel.Set(int(id), total)
}
