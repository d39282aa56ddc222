package walk

import (
	"math/bits"

	"pathlab/sim/dap"
	"pathlab/sim/grid"
)

// An agent that stays at its goal may cut others off. So a blocked agent sends a request to the one in its way,
// which then gives way: it wanders for a while, and then heads for its goal again.
//
// An agent that gives way may be blocked in turn, and then passes the request on. This is priority inheritance,
// as in PIBT, but by chance and by messages between neighbours. The request can spread through a whole queue, and
// back to the agent that first asked. So any sequence of moves that would clear a jam has some chance to happen.
//
// A request never moves an agent. Only a move does, and the constraint allows it only onto an empty tile.

// A request is a negative token, to tell it from a tile. It names the agent that first asked.

func requestFrom(agent dap.Node) dap.Token { return ^dap.Token(agent) }

func askerOf(request dap.Token) dap.Node { return dap.Node(^request) }

// These say how often a blocked agent asks, against how often it would have taken the move.
// They are low so that an agent with room just walks around, and so that requests die out in a crowd.
const (
	askParkedShare = 0.25
	askAnyoneShare = 0.01 // one that is on its way will usually move on unasked
	passOnShare    = 0.1
)

// giveWaySteps is how many steps an agent gives way for, on average, by the number of straight exits
// from its tile. In a corridor, the two may have to shuffle a long way to a junction.
var giveWaySteps = [5]float64{40, 40, 40, 12, 2}

// giveWayPull limits the exponent of a move of an agent that gives way.
// However large β is, the agent must be able to go either way along a corridor.
const giveWayPull = 0.4

const straightDirs = 1<<grid.East | 1<<grid.South | 1<<grid.West | 1<<grid.North

// addRequests lets an agent ask for each next tile on a best path.
func (s *Swarm) addRequests(node dap.Node, here grid.Cell, options []Option, rules *dap.Rules) {
	g := s.model.Graph
	oracle := s.agents[node].Oracle
	best := oracle.Distance(here)
	for _, o := range options {
		viaThisMove := s.model.Metric.Of(g, o.Move) + oracle.Distance(o.To)
		if viaThisMove == best {
			rate := min(o.Rate, g.Tile(here).Rate()) // a classic rate can be so high that nothing else would fire
			addRequest(rules, askParkedRule, o.Move, askParkedShare*rate, requestFrom(node))
			addRequest(rules, askAnyoneRule, o.Move, askAnyoneShare*rate, requestFrom(node))
		}
	}
}

func addRequest(rules *dap.Rules, kind ruleKind, wanted grid.Move, rate float64, request dap.Token) {
	rules.Add(&dap.Rule{Rate: rate, Broadcast: dap.Marking{request}, Label: packLabel(kind, wanted.To, wanted.Dir)})
}

// addGivingWay lets an agent drift away from the asker's goal, which leads off the asker's route, and pass the
// request on to any agent that blocks it. One more rule consumes the request, and so ends that after a random time.
func (s *Swarm) addGivingWay(agent *Agent, here grid.Cell, request dap.Token, rules *dap.Rules) {
	b := &s.builder
	g := s.model.Graph
	askersOracle := s.agents[askerOf(request)].Oracle

	// The agent's own oracle leaves out the moves from which it could not come back. The asker's gives the weights.
	b.options = s.model.Exponents(b.options[:0], here, agent.Oracle, Balanced)
	for i := range b.options {
		exponent := s.model.Beta * s.distanceGained(b.options[i].Move, askersOracle).Float()
		b.options[i].Rate = max(-giveWayPull, min(exponent, giveWayPull))
	}
	b.memo.toRates(&s.model, b.options, here, Balanced)
	b.addMoves(here, rules)
	for _, o := range b.options {
		addRequest(rules, askAnyoneRule, o.Move, passOnShare*o.Rate, request)
	}

	straightExits := bits.OnesCount8(uint8(g.Exits(here) & straightDirs))
	rules.Add(&dap.Rule{
		Rate:     g.Tile(here).Rate() / giveWaySteps[straightExits],
		Consumes: dap.Marking{request},
		Label:    int32(resumeRule),
	})
}

// distanceGained is how much further from an oracle's goal a move leads.
// It counts no more than the move's own cost either way, so that a teleport does not outweigh all else.
func (s *Swarm) distanceGained(move grid.Move, oracle Oracle) grid.Cost {
	before := oracle.Distance(move.From)
	after := oracle.Distance(move.To)
	if before == grid.Unreachable || after == grid.Unreachable {
		return 0
	}
	limit := s.model.Metric.Of(s.model.Graph, move)
	return max(-limit, min(after-before, limit))
}

// acceptsRequest keeps one request at a time.
func acceptsRequest(_ dap.Node, m dap.Marking, _ dap.Token) bool { return len(m) == 1 }

// requestTopology is the swarm's topology. All agents are neighbours, but a request concerns only the one in the way.
type requestTopology struct{ swarm *Swarm }

func (t requestTopology) Neighbours(dst []dap.Node, _ dap.Node, _ dap.Token) []dap.Node {
	wanted := t.swarm.last.Move.To
	return append(dst, dap.Node(t.swarm.agentOn(wanted)))
}
