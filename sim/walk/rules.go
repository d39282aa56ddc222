package walk

import (
	"pathlab/sim/dap"
	"pathlab/sim/grid"
)

// A node holds one token for its tile, which is the tile's cell. While it gives way, it also holds a request.

// A label says what a rule does. It packs, from the high bits down, the tile that the rule needs,
// the direction that leads there, and the kind of rule.
type label int32

const (
	kindBits = 2
	dirBits  = 3
)

type ruleKind int32

const (
	moveRule      ruleKind = iota // needs its tile empty
	askParkedRule                 // needs an agent parked on it
	askAnyoneRule                 // needs any other agent on it
	resumeRule                    // needs no tile
)

var actionOf = [1 << kindBits]Action{moveRule: Moved, askParkedRule: Asked, askAnyoneRule: Asked, resumeRule: Resumed}

func packLabel(kind ruleKind, to grid.Cell, dir grid.Dir) int32 {
	return int32(to)<<(dirBits+kindBits) | int32(dir)<<kindBits | int32(kind)
}

func (l label) to() grid.Cell  { return grid.Cell(l >> (dirBits + kindBits)) }
func (l label) dir() grid.Dir  { return grid.Dir(l >> kindBits & (1<<dirBits - 1)) }
func (l label) kind() ruleKind { return ruleKind(l & (1<<kindBits - 1)) }

// ruleBuilder is the memory in which rules are written before the net copies them.
type ruleBuilder struct {
	options []Option
	moves   [directions]dap.Replacement
	memo    rateMemo
}

// addMoves adds a rule for each option, which swaps the token of one tile for that of the next.
func (b *ruleBuilder) addMoves(here grid.Cell, rules *dap.Rules) {
	moves := b.moves[:len(b.options)]
	for i := range b.options {
		o := &b.options[i]
		moves[i].Produces = dap.Token(o.To)
		moves[i].Rate = o.Rate
		moves[i].Label = packLabel(moveRule, o.To, o.Dir)
	}
	rules.AddReplacements(dap.Token(here), moves)
}

// rules lists what an agent can do: give way if it has been asked to, and else walk toward its goal.
func (s *Swarm) rules(node dap.Node, m dap.Marking, rules *dap.Rules) {
	agent := &s.agents[node]
	if len(m) > 1 { // a tile and a request, in either order
		here := grid.Cell(max(m[0], m[1]))
		request := min(m[0], m[1])
		s.addGivingWay(agent, here, request, rules)
		return
	}
	here := grid.Cell(m[0])
	if here == agent.Goal {
		return
	}
	b := &s.builder
	b.options = s.model.Exponents(b.options[:0], here, agent.Oracle, s.model.Bias)
	b.memo.toRates(&s.model, b.options, here, s.model.Bias)
	b.addMoves(here, rules)
	if s.config.MakeWay && s.config.Arrival == Stay {
		s.addRequests(node, here, b.options, rules)
	}
}
