package walk

import (
	"math/bits"

	"pathlab/sim/dap"
	"pathlab/sim/grid"
)

// A node's tokens are its tile, and while it gives way, a negative token that names who asked.
func askedBy(agent dap.Node) dap.Token { return ^dap.Token(agent) }

// A rule's label packs its action with the tile that it needs and the direction that leads there.
func label(action Action, m grid.Move) int32 { return int32(m.To)<<5 | int32(m.Dir)<<2 | int32(action) }

func unpack(label int32) (Action, grid.Cell, grid.Dir) {
	return Action(label & 3), grid.Cell(label >> 5), grid.Dir(label >> 2 & 7)
}

// askShare is how often a blocked agent asks, against how often it would have taken the move.
// It is low so that, where there is room, the agent usually just walks around.
const askShare = 0.25

// patience is how many steps an agent gives way for, on average, by the number of straight exits
// from its tile. In a corridor, the two may have to shuffle a long way to a junction.
var patience = [5]float64{40, 40, 40, 12, 2}

// ruleBuilder is the memory in which rules are written before the net copies them.
type ruleBuilder struct {
	dap.Rule
	options            []Option
	exp                exponentials
	consumes, produces [1]dap.Token
}

func (b *ruleBuilder) move(rules *dap.Rules, o *Option) {
	b.consumes[0], b.produces[0] = dap.Token(o.From), dap.Token(o.To)
	b.Rate, b.Label = o.Rate, label(Moved, o.Move)
	rules.Add(&b.Rule)
}

func (s *Swarm) rules(node dap.Node, m dap.Marking, rules *dap.Rules) {
	b, agent, here := &s.rule, &s.agents[node], grid.Cell(max(m[0], m[len(m)-1]))
	if b.Consumes == nil {
		b.Consumes, b.Produces = b.consumes[:], b.produces[:]
	}
	if len(m) > 1 {
		s.giveWay(agent, here, min(m[0], m[1]), rules)
		return
	}
	if here == agent.Goal {
		return
	}
	b.options = s.model.Exponents(b.options[:0], here, agent.Oracle, s.model.Bias)
	s.model.toRates(b.options, here, s.model.Bias, &b.exp)
	for i := range b.options {
		b.move(rules, &b.options[i])
	}
	if !s.manners.MakeWay || s.manners.Arrival == Leave {
		return
	}
	left := agent.Oracle.Distance(here)
	for _, o := range b.options {
		if agent.Oracle.Distance(o.To)+s.model.Metric.Of(s.model.Graph, o.Move) == left { // on a best path
			rules.Add(&dap.Rule{Rate: askShare * o.Rate, Broadcast: dap.Marking{askedBy(node)}, Label: label(Asked, o.Move)})
		}
	}
}

// giveWay walks away from the asker's goal, which leads off the asker's route, until patience runs out.
func (s *Swarm) giveWay(agent *Agent, here grid.Cell, request dap.Token, rules *dap.Rules) {
	b, g, theirs := &s.rule, s.model.Graph, s.agents[^request].Oracle
	b.options = s.model.Exponents(b.options[:0], here, agent.Oracle, Balanced) // never to where it could not return from
	for i, o := range b.options {
		b.options[i].Rate = 0
		if from, to := theirs.Distance(here), theirs.Distance(o.To); from != grid.Unreachable && to != grid.Unreachable {
			step := s.model.Metric.Of(g, o.Move)
			b.options[i].Rate = s.model.Beta * max(-step, min(to-from, step)).Float()
		}
	}
	s.model.toRates(b.options, here, Balanced, &b.exp)
	for i := range b.options {
		b.move(rules, &b.options[i])
	}
	steps := patience[bits.OnesCount8(uint8(g.Exits(here))&0xF)]
	rules.Add(&dap.Rule{Rate: g.Tile(here).Rate() / steps, Consumes: dap.Marking{request}, Label: int32(Resumed)})
}

// accepts keeps one request at a time.
func (s *Swarm) accepts(_ dap.Node, m dap.Marking, _ dap.Token) bool { return len(m) == 1 }

// earshot is the swarm's topology. All agents are neighbours, but a request concerns only the one in the way.
type earshot Swarm

func (s *earshot) Neighbours(dst []dap.Node, _ dap.Node, _ dap.Token) []dap.Node {
	return append(dst, dap.Node(s.occupant[s.last.Move.To]-1))
}

// exclusion is the swarm's constraint.
type exclusion Swarm

func (s *exclusion) Allows(node dap.Node, label int32) bool {
	action, to, _ := unpack(label)
	other := int(s.occupant[to]) - 1
	switch action {
	case Moved:
		return other < 0 || other == int(node) // a special may land where the step began
	case Asked:
		return other >= 0 && (*Swarm)(s).Home(other)
	}
	return true
}

func (s *exclusion) Fired(wake []dap.Node, node dap.Node, label int32) []dap.Node {
	action, to, dir := unpack(label)
	from, g := s.at[node], s.model.Graph
	s.last.Agent, s.last.Action, s.last.Move = int(node), action, grid.Move{From: from, Via: from + g.Stride(dir), To: to, Dir: dir}
	if action != Moved {
		return wake
	}
	if s.occupant[from] = 0; (*Swarm)(s).Home(int(node)) {
		s.arrived--
	}
	(*Swarm)(s).enter(int(node), to)
	var buffer [4]grid.Cell
	for _, via := range g.Entrances(g.Entrances(buffer[:0], from), to) {
		for exits := g.Exits(via); exits != 0; exits &= exits - 1 {
			if other := s.occupant[via+g.Stride(exits.First())]; other != 0 {
				wake = append(wake, dap.Node(other-1))
			}
		}
	}
	return wake
}
