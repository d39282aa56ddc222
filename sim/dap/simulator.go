package dap

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pathlab/sim/ctmc"
	"pathlab/sim/random"
)

// Simulator samples a net. An event costs the logarithm of the number of nodes, plus the nodes that it affects.
// After an error in the net, it fires nothing more. It is not safe for concurrent use.
type Simulator struct {
	net      Net
	nodes    []node
	rates    ctmc.SumTree // each node's total rate
	source   *random.Source
	time     float64 // of the last event
	next     float64 // the time of the next event
	affected []Node  // memory for the lists that the topology and the constraint fill
	err      error
}

type node struct {
	Rules
	allowed []float64 // each rule's rate, or 0 where the constraint forbids it
	total   float64   // of those

	// The slices start out in here, so that a small node's memory is all in one place.
	inline struct {
		marking [2]Token
		allowed [4]float64
		rules   [4]rule
	}
}

// NewSimulator starts a run at time 0, with a node for each marking.
func NewSimulator(net Net, markings []Marking, source *random.Source) (*Simulator, error) {
	if net.Rules == nil {
		return nil, errors.New("the net has no Rules function")
	}
	if source == nil {
		return nil, ctmc.ErrNoSource
	}
	s := &Simulator{net: net, nodes: make([]node, len(markings)), source: source}
	s.rates.Reset(len(markings))
	for i, m := range markings {
		n := &s.nodes[i]
		n.marking = append(n.inline.marking[:0], m...)
		n.allowed = n.inline.allowed[:0]
		n.rules = n.inline.rules[:0]
	}
	if err := s.Relist(0); err != nil {
		return nil, err
	}
	return s, nil
}

// Relist asks for every node's rules again, after the model has changed at the given time.
// That time lies between the last event and the next. Waiting has no memory, so the run stays exact.
func (s *Simulator) Relist(now float64) error {
	if math.IsNaN(now) || math.IsInf(now, 0) || now < s.time {
		return fmt.Errorf("the model cannot change at time %v, since the run has reached %v", now, s.time)
	}
	for i := range s.nodes {
		s.listRules(Node(i))
	}
	s.time = now
	s.drawNextTime()
	return s.err
}

// Marking returns a copy of a node's marking.
func (s *Simulator) Marking(n Node) Marking { return slices.Clone(s.nodes[n].marking) }

// Next returns the time of the next event, or +Inf if nothing can fire.
func (s *Simulator) Next() float64 { return s.next }
