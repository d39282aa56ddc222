// Package walk is agents that move at random on a grid, pulled toward their goals.
// One agent is a stochastic Petri net, and a swarm is a distributed asynchronous one.
package walk

import (
	"errors"
	"fmt"
	"math"
	"slices"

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
	// The plain version is one loop over the moves. Here the oracle is asked in a loop of its own,
	// because a call in the middle of a loop makes Go save and reload all of its variables.
	g := m.Graph
	if g.Exits(from) == 0 {
		return dst
	}
	here := oracle.Distance(from)
	if here == grid.Unreachable {
		return dst
	}
	first := len(dst)
	dst = slices.Grow(dst, directions)
	options := listMoves(dst[first:cap(dst)], g, from)
	var there [directions]grid.Cost
	for i := range options {
		there[i] = oracle.Distance(options[i].To)
	}

	betaPerCost := m.Beta / float64(10*grid.Tenth) // costs are in fixed point
	metric := m.Metric
	kept := 0
	for i := range options {
		o := &options[i]
		distance := there[i]
		if distance == grid.Unreachable {
			continue
		}
		if bias == Balanced {
			distance += metric.Onto(g.Tile(o.Via), o.Dir)
		}
		o.Rate = betaPerCost * float64(here-distance)
		if kept < i {
			options[kept] = *o
		}
		kept++
	}
	return dst[:first+kept]
}

// directions is the most moves that a tile can have.
const directions = int(grid.Eight)

// listMoves fills in the move of an option for each exit of a tile, and returns those options.
func listMoves(options []Option, g *grid.Graph, from grid.Cell) []Option {
	count := 0
	for exits := g.Exits(from); exits != 0; exits &= exits - 1 {
		o := &options[count]
		o.Dir = exits.First()
		o.From = from
		o.Via = from + g.Stride(o.Dir)
		o.To = o.Via
		count++
	}
	options = options[:count]
	if g.PortalCount() > 0 {
		for i := range options {
			options[i].To = g.Landing(options[i].Via)
		}
	}
	return options
}

// toRates replaces each option's exponent by its rate, as the bias defines it.
func (m *Model) toRates(options []Option, from grid.Cell, bias Bias, cache *expCache) {
	highest := math.Inf(-1)
	for i := range options {
		highest = max(highest, options[i].Rate)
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
