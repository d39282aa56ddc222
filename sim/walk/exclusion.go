package walk

import (
	"pathlab/sim/dap"
	"pathlab/sim/grid"
)

// exclusion is the swarm's constraint: no two agents share a tile.
type exclusion struct{ swarm *Swarm }

// Allows lets an agent move to an empty tile, and ask for one that another holds.
func (e exclusion) Allows(node dap.Node, packed int32) bool {
	rule := label(packed)
	other := e.swarm.agentOn(rule.to())
	switch rule.kind() {
	case moveRule:
		return other == nobody || other == int(node) // a special may land where the step began
	case askParkedRule:
		return other != nobody && e.swarm.AtGoal(other)
	case askAnyoneRule:
		return other != nobody && other != int(node)
	case resumeRule:
	}
	return true
}

// Fired records the event. A move frees one tile and takes another, which affects the agents a step from either.
func (e exclusion) Fired(affected []dap.Node, node dap.Node, packed int32) []dap.Node {
	s := e.swarm
	g := s.model.Graph
	rule := label(packed)
	agent := int(node)
	from, to := s.at[agent], rule.to()
	s.last.Agent = agent
	s.last.Action = actionOf[rule.kind()]
	s.last.Move = grid.Move{From: from, Via: from + g.Stride(rule.dir()), To: to, Dir: rule.dir()}
	if rule.kind() != moveRule {
		return affected
	}
	s.vacate(agent)

	entrances := []grid.Cell{from, to}
	if g.PortalCount() > 0 {
		var buffer [4]grid.Cell
		entrances = g.Entrances(g.Entrances(buffer[:0], from), to)
	}
	for _, via := range entrances {
		for exits := s.exitsToAgents(via); exits != 0; exits &= exits - 1 {
			affected = append(affected, dap.Node(s.agentOn(via+g.Stride(exits.First()))))
		}
	}
	s.enter(agent, to) // only now, so that it does not find itself
	return affected
}

// exitsToAgents returns the exits of a tile that have an agent on the next tile. Usually there are none.
//
//go:noinline // on its own, the loop keeps its variables in registers
func (s *Swarm) exitsToAgents(c grid.Cell) (taken grid.Dirs) {
	g := s.model.Graph
	occupant := s.occupant
	for exits := g.Exits(c); exits != 0; exits &= exits - 1 {
		if occupant[c+g.Stride(exits.First())] != 0 {
			taken |= exits & -exits // the lowest bit
		}
	}
	return taken
}
