package gridworld

import (
	"math"

	"pathlab/learn"
	"pathlab/sim/ctmc"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/walk"
)

// Slippery is the stochastic environment: an action is one step of the balanced walk, with the chosen
// direction's weight multiplied by exp(bias). A blocked direction weighs nothing unless it was chosen;
// then it weighs exp(bias), and means staying.
type Slippery struct {
	*World
	oracle walk.Oracle
	slips  []slip
}

// A step is a mixture: with one chance the action is obeyed outright, and otherwise the plain walk decides.
type slip struct {
	obey  float64 // if this direction is chosen
	drift float64 // the plain walk's chance of this direction or an earlier one
}

// NewSlippery adds slipping to a world. The oracle gives terrain costs to the world's goal, and bias is at least 0.
func NewSlippery(w *World, oracle walk.Oracle, beta, bias float64, pause func()) *Slippery {
	s := &Slippery{World: w, oracle: oracle, slips: make([]slip, len(w.effects))}
	model, boost := walk.Model{Graph: w.Graph, Beta: beta}, math.Exp(bias)
	var options []walk.Option
	for i, state := range w.starts {
		var weights [8]float64
		total, sum := 0.0, 0.0
		options = model.Exponents(options[:0], grid.Cell(state), oracle, walk.Balanced)
		for _, o := range options {
			weights[o.Dir] = math.Exp(o.Rate)
			total += weights[o.Dir]
		}
		for d, weight := range weights[:w.actions] {
			extra := weight * (boost - 1)
			if !w.Graph.Exits(grid.Cell(state)).Has(grid.Dir(d)) {
				extra = boost
			}
			sum += weight
			s.slips[int(state)*w.actions+d] = slip{extra / (total + extra), sum / total}
		}
		if pause != nil && i%4096 == 0 {
			pause()
		}
	}
	return s
}

// Direction draws the direction in which an action really goes.
func (s *Slippery) Direction(state, action int, source *random.Source) grid.Dir {
	row := s.slips[state*s.actions:][:s.actions]
	if source.Float64() >= row[action].obey {
		x := source.Float64()
		for action = 0; x >= row[action].drift; {
			action++
		}
	}
	return grid.Dir(action)
}

// Step implements [learn.Env].
func (s *Slippery) Step(state, action int, source *random.Source) (next int, reward float64) {
	return s.World.Step(state, int(s.Direction(state, action, source)), source)
}

// Outcomes implements [learn.MDP].
func (s *Slippery) Outcomes(dst []learn.Outcome, state, action int) []learn.Outcome {
	row, before := s.slips[state*s.actions:][:s.actions], 0.0
	for d := range row {
		chance := (1 - row[action].obey) * (row[d].drift - before)
		if before = row[d].drift; d == action {
			chance += row[action].obey
		}
		if e := s.effects[state*s.actions+d]; chance > 0 {
			dst = append(dst, learn.Outcome{Chance: chance, Next: int(e.next), Reward: e.reward})
		}
	}
	return dst
}

// Replay runs the greedy policy once, with its slips. Hitting a wall is a move that ends where it began.
func (s *Slippery) Replay(table *learn.Table, source *random.Source) grid.Path {
	path := grid.Path{Start: s.Start}
	for at := s.Start; at != s.Goal && len(path.Moves) < 20*len(s.starts); at = path.End() {
		d := s.Direction(int(at), table.Greedy(int(at)), source)
		move := grid.Move{From: at, Via: at, To: at, Dir: d}
		if s.Graph.Exits(at).Has(d) {
			move = s.Graph.Move(at, d)
		}
		path.Moves = append(path.Moves, move)
	}
	return path
}

// costs returns the same dynamics with plain costs for rewards, whatever the scheme.
func (s *Slippery) costs(pause func()) *Slippery {
	plain := *s
	plain.World = New(s.Graph, s.Start, s.Goal, Cost, pause)
	for i, e := range plain.effects {
		if e.next == learn.End {
			plain.effects[i].reward -= GoalReward
		}
	}
	return &plain
}

// Solvable reports whether the map is small enough for the exact costs.
func (s *Slippery) Solvable() bool { return len(s.starts) <= ctmc.MaxStates }

// PolicyCost is the exact expected cost of the greedy policy from the start, wall hits included.
func (s *Slippery) PolicyCost(table *learn.Table, pause func()) float64 {
	return -learn.Evaluate(s.costs(pause), table.Greedy, 1, pause)[s.Start]
}

// OptimalCost is the least expected cost of any policy.
func (s *Slippery) OptimalCost(pause func()) float64 {
	policy := make([]int, s.Graph.Cells())
	for _, state := range s.starts { // begin with the cheapest paths, which surely end
		from := grid.Cell(state)
		for m := range s.Graph.MovesFrom(from) {
			if s.oracle.Distance(m.To) == s.oracle.Distance(from)-s.Graph.Cost(m) {
				policy[state] = int(m.Dir)
			}
		}
	}
	return -learn.PolicyIteration(s.costs(pause), policy, 1, pause)[s.Start]
}
