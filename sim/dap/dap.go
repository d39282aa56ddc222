// Package dap simulates distributed asynchronous Petri nets: nodes that each rewrite a local
// marking by stochastic rules, and broadcast messages to their neighbours.
//
// Rules are listed lazily from a node's marking, and only when that marking changes,
// so a net may have far more rules than could be written out.
package dap

import "slices"

// Node is a node's index.
type Node int32

// Token is a kind of token. A model gives the numbers their meaning.
type Token int32

// Marking is a node's multiset of tokens, each listed as often as it is held.
type Marking []Token

// Count returns how many of a token the marking holds.
func (m Marking) Count(token Token) int {
	n := 0
	for _, held := range m {
		if held == token {
			n++
		}
	}
	return n
}

// contains reports whether every token of part is held at least as often.
func (m Marking) contains(part Marking) bool {
	if len(part) == 1 {
		return slices.Contains(m, part[0])
	}
	for i, token := range part {
		if m.Count(token) <= part[:i].Count(token) {
			return false
		}
	}
	return true
}

// Rule is enabled when the node's marking contains what it consumes, holds none of its inhibitors,
// its rate is positive, and the net's constraint allows it.
type Rule struct {
	Rate               float64
	Consumes, Produces Marking
	Inhibitors         []Token
	// Broadcast is delivered to the node's neighbours in no time, before the next event.
	Broadcast Marking
	// Label is the model's own name for what the rule does. Constraints and events see it.
	Label int32
}

// Topology says who hears whom.
type Topology interface {
	// Neighbours appends the nodes that hear the sender. It may leave out any that would ignore the message.
	Neighbours(dst []Node, sender Node, message Token) []Node
}

// Links is a topology that lists each node's neighbours.
type Links [][]Node

// Neighbours implements [Topology].
// A node past the end of the list has none.
func (l Links) Neighbours(dst []Node, sender Node, _ Token) []Node {
	if int(sender) >= len(l) {
		return dst
	}
	return append(dst, l[sender]...)
}

// Constraint is a condition over all nodes, such as that no two share a tile.
type Constraint interface {
	// Allows reports whether a rule with that label may fire at the node now.
	Allows(node Node, label int32) bool
	// Fired records a firing, and appends the nodes for which Allows may have changed.
	Fired(affected []Node, node Node, label int32) []Node
}

// Net is a distributed asynchronous Petri net. Only Rules is required.
// Its functions see the simulator's own markings, and must neither change nor keep them.
type Net struct {
	// Rules adds the rules that may apply to a node's marking. Their rates may depend on it.
	Rules    func(node Node, m Marking, rules *Rules)
	Topology Topology
	// Accepts says whether a node keeps a message as a token. Without it, every message is kept.
	Accepts    func(node Node, m Marking, message Token) bool
	Constraint Constraint
}

// Rules collects one node's rules.
type Rules struct {
	marking Marking
	rules   []rule
	effects []effect // of the rules that do more than to replace one token
	tokens  []Token  // what those consume, produce and broadcast, end to end
}

// rule is a [Rule] or a [Replacement] that the marking enables.
type rule struct {
	rate               float64
	label              int32
	effect             int32 // an index in Rules.effects, or replacesOne
	consumes, produces Token // if it replaces one
}

const replacesOne = -1

// effect has the index in Rules.tokens at which each of a rule's lists starts, and at which the last one ends.
type effect struct{ consumes, produces, broadcast, end int32 }

// Replacement is the commonest kind of rule, which consumes one token, produces one, and does nothing else.
type Replacement struct {
	Rate     float64
	Label    int32
	Produces Token
}

// AddReplacements is a quicker [Rules.Add] for rules that all replace the same token.
func (r *Rules) AddReplacements(consumes Token, offered []Replacement) {
	if !slices.Contains(r.marking, consumes) {
		return
	}
	first := len(r.rules)
	r.rules = slices.Grow(r.rules, len(offered))[:first+len(offered)]
	added := r.rules[first:][:len(offered)]
	for i := range offered { // each is filled in place, which is quicker than to build it and copy it
		added[i].rate = offered[i].Rate
		added[i].label = offered[i].Label
		added[i].effect = replacesOne
		added[i].consumes = consumes
		added[i].produces = offered[i].Produces
	}
}

// Add offers a rule, and copies what it needs of it. One that the marking does not enable is passed over.
func (r *Rules) Add(offered *Rule) {
	if offered.Rate == 0 || !r.marking.contains(offered.Consumes) {
		return
	}
	for _, inhibitor := range offered.Inhibitors {
		if slices.Contains(r.marking, inhibitor) {
			return
		}
	}
	r.rules = append(r.rules, rule{rate: offered.Rate, label: offered.Label, effect: int32(len(r.effects))})
	var added effect
	added.consumes = int32(len(r.tokens))
	added.produces = r.keep(offered.Consumes) // each list starts where the one before ends
	added.broadcast = r.keep(offered.Produces)
	added.end = r.keep(offered.Broadcast)
	r.effects = append(r.effects, added)

}

// keep copies a list of tokens, and returns the index at which it ends.
func (r *Rules) keep(tokens Marking) (end int32) {
	for _, token := range tokens { // for so few, a loop is quicker than a bulk copy
		r.tokens = append(r.tokens, token)
	}
	return int32(len(r.tokens))
}
