package gridworld

import (
	"errors"
	"fmt"
	"math"

	"pathlab/learn"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/walk"
	"pathlab/sim/work"
)

// Slippery is the stochastic environment: an action is one step of the balanced walk, with the chosen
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

// NewSlippery adds slipping to an environment. The oracle gives terrain costs to its goal,
// and beta is the walk's own pull toward that goal.
func NewSlippery(env *Env, oracle walk.Oracle, beta, bias float64, yield work.Yield) (*Slippery, error) {
	switch {
	case !(beta >= 0 && beta <= math.MaxFloat64):
		return nil, fmt.Errorf("β must be a finite number from 0 up, not %v", beta)
	case !(bias >= 0 && bias <= maxBias):
		return nil, fmt.Errorf("the bias must be from 0 to %d, not %v", maxBias, bias)
	case oracle == nil || oracle.Distance(env.goal) != 0:
		return nil, errors.New("the oracle does not measure distances to the environment's goal")
	}
	s := &Slippery{Env: env, oracle: oracle, slips: make([]slip, len(env.effects))}
	model := walk.Model{Graph: env.graph, Beta: beta}
	boost := math.Exp(bias)
	var options []walk.Option
	for i, state := range env.starts {
		options = model.Exponents(options[:0], grid.Cell(state), oracle, walk.Balanced)
		s.setSlips(grid.Cell(state), options, boost)
		yield.Every(cellsPerYield, i)
	}
	return s, nil
}

// setSlips works out a tile's slips from the exponents of the plain walk's weights.
func (s *Slippery) setSlips(at grid.Cell, options []walk.Option, boost float64) {
	var weights [8]float64
	total := 0.0
	for _, option := range options {
		weights[option.Dir] = math.Exp(option.Rate)
		total += weights[option.Dir]
	}
	slips := s.slipsOf(int(at))
	sum := 0.0
	for d, weight := range weights[:s.actions] {
		extra := weight * (boost - 1) // the weight that choosing this direction adds
		if !s.graph.Exits(at).Has(grid.Dir(d)) {
			extra = boost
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
