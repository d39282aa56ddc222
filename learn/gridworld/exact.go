package gridworld

import (
	"fmt"

	"pathlab/learn"
	"pathlab/sim/ctmc"
	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// Solvable reports whether the map is small enough for the exact costs.
func (s *Slippery) Solvable() bool { return len(s.starts) <= ctmc.MaxStates }

// PolicyCost is the exact expected cost of the greedy policy from the start, wall hits included.
// It is +Inf if the policy may never arrive.
func (s *Slippery) PolicyCost(table *learn.Table, yield work.Yield) (float64, error) {
	if err := table.CheckSize(s.Size()); err != nil {
		return 0, err
	}
	process, err := s.costProcess(yield)
	if err != nil {
		return 0, err
	}
	values, err := learn.Evaluate(process, table.Greedy, 1, yield)
	if err != nil {
		return 0, err
	}
	return -values[s.start], nil
}

// OptimalCost is the least expected cost of any policy.
func (s *Slippery) OptimalCost(yield work.Yield) (float64, error) {
	process, err := s.costProcess(yield)
	if err != nil {
		return 0, err
	}
	_, values, err := learn.PolicyIteration(process, s.cheapestPathPolicy(), 1, yield)
	if err != nil {
		return 0, err
	}
	return -values[s.start], nil
}

// costProcess returns the same dynamics with plain costs for rewards, whatever the scheme.
func (s *Slippery) costProcess(yield work.Yield) (learn.MDP, error) {
	if !s.Solvable() {
		return nil, fmt.Errorf("exact costs are for up to %d tiles, not %d", ctmc.MaxStates, len(s.starts))
	}
	env := *s.Env
	env.effects = env.listEffects(Cost, yield)
	for i, effect := range env.effects {
		if effect.next == learn.End {
			env.effects[i].reward -= GoalReward
		}
	}
	return &Slippery{Env: &env, oracle: s.oracle, slips: s.slips}, nil
}

// cheapestPathPolicy aims along a cheapest path from every tile, and so surely ends.
func (s *Slippery) cheapestPathPolicy() []int {
	policy := make([]int, s.graph.Cells())
	for _, state := range s.starts {
		from := grid.Cell(state)
		for move := range s.graph.MovesFrom(from) {
			if s.oracle.Distance(move.To) == s.oracle.Distance(from)-s.graph.Cost(move) {
				policy[state] = int(move.Dir)
			}
		}
	}
	return policy
}
