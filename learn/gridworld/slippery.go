package gridworld

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"pathlab/learn"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/walk"
	"pathlab/sim/work"
)

// Slippery is the stochastic environment: an action is one step of a walk, with the chosen
// direction's weight multiplied by exp(bias). A blocked direction weighs nothing unless it was chosen;
// then it weighs exp(bias), and means staying.
type Slippery struct {
	*Env
	oracle walk.Oracle
	slips  []slip // by state, then by direction
}

// slip describes a step as a mixture. With one chance the action is obeyed outright, and otherwise
// the plain walk decides. So a state needs two numbers for each direction, and not one for each pair of them.
type slip struct {
	obey       float64 // the chance of that, if this direction is chosen
	cumulative float64 // the plain walk's chance of this direction or an earlier one
}

// maxBias keeps exp(bias) well within floating point.
const maxBias = 500

// NewSlippery adds the slips of the balanced walk to an environment. The oracle gives terrain costs to its goal,
// and beta is the walk's own pull toward that goal.
func NewSlippery(env *Env, oracle walk.Oracle, beta, bias float64, yield work.Yield) (*Slippery, error) {
	return env.WithSlips(Slips{Oracle: oracle, Walk: walk.Balanced, Beta: beta, ActionBias: bias}, yield)
}

// Slips describes the walk by which actions slip.
type Slips struct {
	// Oracle gives terrain costs to the environment's goal.
	Oracle walk.Oracle
	// Walk is the formula of the weights, and Beta their pull toward the goal.
	Walk walk.Bias
	Beta float64
	// ActionBias is the logarithm of the boost for the chosen direction.
	ActionBias float64
}

// WithSlips returns the environment with slipping.
func (e *Env) WithSlips(slips Slips, yield work.Yield) (*Slippery, error) {
	model := walk.Model{Graph: e.graph, Bias: slips.Walk, Beta: slips.Beta}
	if err := cmp.Or(slips.check(e.goal), model.Check()); err != nil {
		return nil, err
	}
	s := &Slippery{Env: e, oracle: slips.Oracle, slips: make([]slip, len(e.effects))}
	boost := math.Exp(slips.ActionBias)
	var options []walk.Option
	for i, state := range e.starts {
		options = model.Exponents(options[:0], grid.Cell(state), slips.Oracle, slips.Walk)
		s.setSlips(grid.Cell(state), options, boost)
		yield.Every(cellsPerYield, i)
	}
	return s, nil
}

func (s Slips) check(goal grid.Cell) error {
	switch {
	case !(s.Beta >= 0 && s.Beta <= math.MaxFloat64):
		return fmt.Errorf("β must be a finite number from 0 up, not %v", s.Beta)
	case !(s.ActionBias >= 0 && s.ActionBias <= maxBias):
		return fmt.Errorf("the bias must be from 0 to %d, not %v", maxBias, s.ActionBias)
	case s.Oracle == nil || s.Oracle.Distance(goal) != 0:
		return errors.New("the oracle does not measure distances to the environment's goal")
	}
	return nil
}

// setSlips works out a tile's slips from the exponents of the plain walk's weights.
func (s *Slippery) setSlips(at grid.Cell, options []walk.Option, boost float64) {
	// Dividing all weights by the greatest changes no chance, and keeps exp from overflowing.
	highest := 0.0
	for _, option := range options {
		highest = max(highest, option.Rate)
	}
	var weights [8]float64
	total := 0.0
	for _, option := range options {
		weights[option.Dir] = math.Exp(option.Rate - highest)
		total += weights[option.Dir]
	}
	slips := s.slipsOf(int(at))
	sum := 0.0
	for d, weight := range weights[:s.actions] {
		extra := weight * (boost - 1) // the weight that choosing this direction adds
		if !s.graph.Exits(at).Has(grid.Dir(d)) {
			extra = boost * math.Exp(-highest)
		}
		sum += weight
		slips[d] = slip{obey: extra / (total + extra), cumulative: sum / total}
	}
}

func (s *Slippery) slipsOf(state int) []slip { return s.slips[state*s.actions:][:s.actions] }

// direction draws the direction in which an action really goes.
func (s *Slippery) direction(state, action int, source *random.Source) int {
	slips := s.slipsOf(state)
	if source.Float64() < slips[action].obey {
		return action
	}
	draw := source.Float64()
	for d := range slips {
		if draw < slips[d].cumulative {
			return d
		}
	}
	return action // on a tile that is cut off from the goal, there is no walk
}

// Step implements [learn.Env].
func (s *Slippery) Step(state, action int, source *random.Source) (next int, reward float64) {
	effect := &s.effects[state*s.actions+s.direction(state, action, source)]
	return int(effect.next), effect.reward
}

// Outcomes implements [learn.MDP].
func (s *Slippery) Outcomes(dst []learn.Outcome, state, action int) []learn.Outcome {
	slips := s.slipsOf(state)
	obey := slips[action].obey
	earlier := 0.0
	for d, slip := range slips {
		chance := (1 - obey) * (slip.cumulative - earlier)
		earlier = slip.cumulative
		if d == action {
			chance += obey
		}
		if chance > 0 {
			effect := s.effects[state*s.actions+d]
			dst = append(dst, learn.Outcome{Chance: chance, Next: int(effect.next), Reward: effect.reward})
		}
	}
	return dst
}

// Cost is what a path of [Slippery.Replay] costs, wall hits included.
func (s *Slippery) Cost(path grid.Path) (cost float64) {
	for _, move := range path.Moves {
		if move.Via == move.From {
			cost += BumpCost
		} else {
			cost += s.graph.Cost(move).Float()
		}
	}
	return cost
}

// Replay runs the greedy policy once, with its slips. Hitting a wall is a move that ends where it began.
// It gives up after twenty moves for each tile.
func (s *Slippery) Replay(table *learn.Table, source *random.Source) (grid.Path, error) {
	if err := table.CheckSize(s.Size()); err != nil {
		return grid.Path{}, err
	}
	path := grid.Path{Start: s.start}
	limit := 20 * len(s.starts)
	for at := s.start; at != s.goal && len(path.Moves) < limit; at = path.End() {
		d := grid.Dir(s.direction(int(at), table.Greedy(int(at)), source))
		move := grid.Move{From: at, Via: at, To: at, Dir: d}
		if s.graph.Exits(at).Has(d) {
			move = s.graph.Move(at, d)
		}
		path.Moves = append(path.Moves, move)
	}
	return path, nil
}
