// Package walk is agents that move at random on a grid, pulled toward their goals.
// One agent is a stochastic Petri net, and a swarm is a distributed asynchronous one.
package walk

import (
	"errors"
	"fmt"
	"math"

	"pathlab/sim/grid"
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
	// w = exp(β·(dist(from) − c − dist(to))), and rate = departure(from) · w / Σw, where c is the move's cost.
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
	Beta   float64 // the strength of the pull. At 0 the walk is plainly random
}

// Check says what is wrong with a model, or returns nil.
func (m *Model) Check() error {
	switch {
	case m == nil || m.Graph == nil:
		return errors.New("the walk has no graph")
	case m.Metric != grid.TerrainCost && m.Metric != grid.MoveCount:
		return fmt.Errorf("there is no metric %d", m.Metric)
	case m.Bias != Balanced && m.Bias != Classic:
		return fmt.Errorf("there is no bias %d", m.Bias)
	case math.IsNaN(m.Beta) || math.IsInf(m.Beta, 0):
		return fmt.Errorf("β is %v, and must be finite", m.Beta)
	}
	return nil
}

// checkGoal refuses a goal that no agent could stand on, or that has no oracle.
func (m *Model) checkGoal(goal grid.Cell, oracle Oracle) error {
	if m.Graph.Tile(goal) == grid.Obstacle {
		return errors.New("the goal is not a free tile of the map")
	}
	if oracle == nil {
		return errors.New("the goal has no oracle")
	}
	return nil
}

func (m *Model) checkAgent(a Agent) error {
	if m.Graph.Tile(a.Start) == grid.Obstacle {
		return errors.New("the start is not a free tile of the map")
	}
	return m.checkGoal(a.Goal, a.Oracle)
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
// An obstacle has none, and nor has a cell off the map.
func (m *Model) Options(dst []Option, from grid.Cell, oracle Oracle) []Option {
	first := len(dst)
	dst = m.Exponents(dst, from, oracle, m.Bias)
	m.toRates(dst[first:], from, m.Bias, &expCache{})
	return dst
}

// Exponents is [Model.Options] with the logarithm of each move's weight in place of its rate.
func (m *Model) Exponents(dst []Option, from grid.Cell, oracle Oracle, bias Bias) []Option {
	exits := m.Graph.Exits(from)
	if exits == 0 {
		return dst
	}
	here := oracle.Distance(from)
	if here == grid.Unreachable {
		return dst
	}
	betaPerCost := m.Beta / float64(10*grid.Tenth) // costs are in fixed point
	for ; exits != 0; exits &= exits - 1 {
		move := m.Graph.Move(from, exits.First())
		there := oracle.Distance(move.To)
		if there == grid.Unreachable {
			continue
		}
		if bias == Balanced {
			there += m.Metric.Of(m.Graph, move)
		}
		// The option is filled in place, which is quicker than to build it and copy it.
		dst = append(dst, Option{})
		o := &dst[len(dst)-1]
		o.From = from
		o.Via = move.Via
		o.To = move.To
		o.Dir = move.Dir
		o.Rate = betaPerCost * float64(here-there)
	}
	return dst
}

// toRates replaces each option's exponent by its rate, as the bias defines it.
func (m *Model) toRates(options []Option, from grid.Cell, bias Bias, cache *expCache) {
	highest := math.Inf(-1)
	for i := range options {
		if options[i].Rate > highest {
			highest = options[i].Rate
		}
	}
	// Lowering all exponents alike does not change a softmax, and it stops exp from overflowing.
	shift := highest
	if bias == Classic {
		shift = max(0, highest-maxExponent)
	}
	sum := 0.0
	for i := range options {
		options[i].Rate = cache.exp(options[i].Rate - shift)
		sum += options[i].Rate
	}
	departure := m.Graph.Tile(from).Rate()
	if bias == Balanced {
		departure /= sum
	}
	for i := range options {
		options[i].Rate *= departure
	}
}

// expCache remembers recent values of exp in a small hash table. A map has few distinct differences of distance,
// and exp is the dearest part of an event.
type expCache [16]struct{ x, y float64 }

func (c *expCache) exp(x float64) float64 {
	const golden = 0x9E3779B97F4A7C15 // Fibonacci hashing: multiply by 2⁶⁴/φ, and take the top bits
	entry := &c[math.Float64bits(x)*golden>>60]
	if entry.x != x || entry.y == 0 { // y is 0 only in an unused entry
		entry.x = x
		entry.y = math.Exp(max(x, -maxExponent))
	}
	return entry.y
}
