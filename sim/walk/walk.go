// Package walk is agents that move at random on a grid, pulled toward their goals.
// One agent is a stochastic Petri net, and a swarm is a distributed asynchronous one.
package walk

import (
	"math"

	"pathlab/sim/ctmc"
	"pathlab/sim/grid"
	"pathlab/sim/spn"
)

// Oracle knows the distance from each tile to one goal.
type Oracle interface {
	// Distance is [grid.Unreachable] where no path leads to the goal.
	Distance(grid.Cell) grid.Cost
}

// Bias is a way to turn distances into rates.
type Bias int

const (
	// Balanced lets the terrain set the pace, and a softmax choose the direction:
	// w = exp(β·(dist(from) − c − dist(to))), and rate = departure(from) · w / Σw.
	Balanced Bias = iota
	// Classic is rate = departure(from) · exp(β·(dist(from) − dist(to))).
	Classic
)

func (b Bias) String() string { return [...]string{"balanced", "classic"}[b] }

// Model is the law of the walk.
type Model struct {
	Graph  *grid.Graph
	Metric grid.Metric // the units of the oracles
	Bias   Bias
	Beta   float64
}

// Option is a legal move with its rate.
type Option struct {
	grid.Move
	Rate float64
}

// maxExponent keeps every rate, waiting time and squared time finite. Where exponents would pass it,
// all of a tile's are lowered together, so the choice of direction stays exact.
const maxExponent = 300

// Options appends the moves from a tile that can still reach the goal, with their rates.
func (m *Model) Options(dst []Option, from grid.Cell, oracle Oracle) []Option {
	first := len(dst)
	dst = m.Exponents(dst, from, oracle, m.Bias)
	m.toRates(dst[first:], from, m.Bias, &exponentials{})
	return dst
}

// exponentials remembers recent values of exp. A map has few distinct differences of distance,
// and exp is the dearest part of an event.
type exponentials [16]struct{ x, y float64 }

func (e *exponentials) of(x float64) float64 {
	entry := &e[math.Float64bits(x)*0x9E3779B97F4A7C15>>60]
	if entry.x != x || entry.y == 0 {
		entry.x, entry.y = x, math.Exp(max(x, -maxExponent))
	}
	return entry.y
}

// Exponents is [Model.Options] with the logarithm of each move's weight in place of its rate.
func (m *Model) Exponents(dst []Option, from grid.Cell, oracle Oracle, bias Bias) []Option {
	here, scale := oracle.Distance(from), m.Beta/float64(10*grid.Tenth)
	for exits := m.Graph.Exits(from); exits != 0 && here != grid.Unreachable; exits &= exits - 1 {
		move := m.Graph.Move(from, exits.First())
		there := oracle.Distance(move.To)
		if there == grid.Unreachable {
			continue
		}
		if bias == Balanced {
			there += m.Metric.Of(m.Graph, move)
		}
		dst = append(dst, Option{})
		o := &dst[len(dst)-1] // filled in place: copying fields just written stalls the processor
		o.From, o.Via, o.To, o.Dir, o.Rate = from, move.Via, move.To, move.Dir, scale*float64(here-there)
	}
	return dst
}

func (m *Model) toRates(options []Option, from grid.Cell, bias Bias, exp *exponentials) {
	highest := math.Inf(-1)
	for i := range options {
		if options[i].Rate > highest {
			highest = options[i].Rate
		}
	}
	shift, sum := highest, 0.0
	if bias == Classic {
		shift = max(0, highest-maxExponent)
	}
	for i := range options {
		options[i].Rate = exp.of(options[i].Rate - shift)
		sum += options[i].Rate
	}
	pace := m.Graph.Tile(from).Rate()
	if bias == Balanced {
		pace /= sum
	}
	for i := range options {
		options[i].Rate *= pace
	}
}

// Net returns one agent's walk as a Petri net: tiles are places, the agent is a token, and each legal
// move is a transition. Nothing leaves the goal, so the net dies when the agent arrives.
func (m *Model) Net(goal grid.Cell, oracle Oracle) spn.Net {
	return spn.Net{Places: m.Graph.Cells(), From: func(p spn.Place) []spn.Transition {
		if grid.Cell(p) == goal {
			return nil
		}
		var transitions []spn.Transition
		for _, o := range m.Options(nil, grid.Cell(p), oracle) {
			transitions = append(transitions, spn.Transition{
				Consumes: spn.Multiset{p}, Produces: spn.Multiset{spn.Place(o.To)}, Rate: spn.Constant(o.Rate),
			})
		}
		return transitions
	}}
}

// ExpectedTime solves for one agent's mean time from start to goal. It is +Inf if there is no path.
// Pause, which may be nil, is called now and then.
func (m *Model) ExpectedTime(start, goal grid.Cell, oracle Oracle, pause func()) (float64, error) {
	var options []Option
	var jumps []ctmc.Jump[grid.Cell]
	chain := func(from grid.Cell) []ctmc.Jump[grid.Cell] {
		options, jumps = m.Options(options[:0], from, oracle), jumps[:0]
		for _, o := range options {
			jumps = append(jumps, ctmc.Jump[grid.Cell]{Rate: o.Rate, To: o.To})
		}
		return jumps
	}
	return ctmc.MeanTime(chain, start, func(c grid.Cell) bool { return c == goal }, pause)
}
