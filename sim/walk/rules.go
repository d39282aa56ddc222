package walk

import (
	"math/bits"

	"pathlab/sim/dap"
	"pathlab/sim/grid"
)

// A node holds one token for its tile, which is the tile's cell. While it gives way, it also holds a request.
// A request is negative, to tell it from a tile, and names the agent that asked.

func requestFrom(agent dap.Node) dap.Token { return ^dap.Token(agent) }

func askerOf(request dap.Token) dap.Node { return dap.Node(^request) }

// A label says what a rule does. It packs, from the high bits down, the tile that the rule needs,
// the direction that leads there, and the action.
type label int32

const (
	actionBits = 2
	dirBits    = 3
)

func packLabel(action Action, to grid.Cell, dir grid.Dir) int32 {
	return int32(to)<<(dirBits+actionBits) | int32(dir)<<actionBits | int32(action)
}

func (l label) to() grid.Cell  { return grid.Cell(l >> (dirBits + actionBits)) }
func (l label) dir() grid.Dir  { return grid.Dir(l >> actionBits & (1<<dirBits - 1)) }
func (l label) action() Action { return Action(l & (1<<actionBits - 1)) }

// askShare is how often a blocked agent asks, against how often it would have taken the move.
// It is low so that, where there is room, the agent usually just walks around.
const askShare = 0.25

// giveWaySteps is how many steps an agent gives way for, on average, by the number of straight exits
// from its tile. In a corridor, the two may have to shuffle a long way to a junction.
var giveWaySteps = [5]float64{40, 40, 40, 12, 2}

const straightDirs = 1<<grid.East | 1<<grid.South | 1<<grid.West | 1<<grid.North

// ruleBuilder is the memory in which rules are written before the net copies them.
type ruleBuilder struct {
	options            []Option
	cache              expCache
	move               dap.Rule
	consumes, produces [1]dap.Token // what move's lists point to
}

func (b *ruleBuilder) init() {
	b.move.Consumes = b.consumes[:]
	b.move.Produces = b.produces[:]
}

// addMoves adds a rule for each option, which swaps the token of one tile for that of the next.
func (b *ruleBuilder) addMoves(rules *dap.Rules) {
	for i := range b.options {
		o := &b.options[i]
		b.consumes[0] = dap.Token(o.From)
		b.produces[0] = dap.Token(o.To)
		b.move.Rate = o.Rate
		b.move.Label = packLabel(Moved, o.To, o.Dir)
		rules.Add(&b.move)
	}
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
	s.model.toRates(b.options, here, s.model.Bias, &b.cache)
	b.addMoves(rules)
	if s.config.MakeWay && s.config.Arrival == Stay {
		s.addRequests(node, here, b.options, rules)
	}
}

// addRequests lets an agent ask for each next tile on a best path. The constraint allows it where one is parked.
func (s *Swarm) addRequests(node dap.Node, here grid.Cell, options []Option, rules *dap.Rules) {
	oracle := s.agents[node].Oracle
	best := oracle.Distance(here)
	for _, o := range options {
		viaThisMove := s.model.Metric.Of(s.model.Graph, o.Move) + oracle.Distance(o.To)
		if viaThisMove == best {
			rules.Add(&dap.Rule{
				Rate:      askShare * o.Rate,
				Broadcast: dap.Marking{requestFrom(node)},
				Label:     packLabel(Asked, o.To, o.Dir),
			})
		}
	}
}

// addGivingWay lets an agent walk away from the asker's goal, which leads off the asker's route.
// One more rule consumes the request, and so ends that after a random time.
func (s *Swarm) addGivingWay(agent *Agent, here grid.Cell, request dap.Token, rules *dap.Rules) {
	b := &s.builder
	g := s.model.Graph
	askersOracle := s.agents[askerOf(request)].Oracle

	// The agent's own oracle leaves out the moves from which it could not come back. The asker's gives the weights.
	b.options = s.model.Exponents(b.options[:0], here, agent.Oracle, Balanced)
	for i := range b.options {
		b.options[i].Rate = s.model.Beta * s.distanceGained(b.options[i].Move, askersOracle).Float()
	}
	s.model.toRates(b.options, here, Balanced, &b.cache)
	b.addMoves(rules)

	straightExits := bits.OnesCount8(uint8(g.Exits(here) & straightDirs))
	rules.Add(&dap.Rule{
		Rate:     g.Tile(here).Rate() / giveWaySteps[straightExits],
		Consumes: dap.Marking{request},
		Label:    int32(Resumed),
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
