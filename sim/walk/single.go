package walk

import (
	"pathlab/sim/ctmc"
	"pathlab/sim/grid"
	"pathlab/sim/spn"
	"pathlab/sim/work"
)

// Net returns one agent's walk as a Petri net: tiles are places, the agent is a token, and each legal
// move is a transition. Nothing leaves the goal, so the net dies when the agent arrives.
// Later changes to the model do not reach the net.
func (m *Model) Net(goal grid.Cell, oracle Oracle) (spn.Net, error) {
	if err := m.Check(); err != nil {
		return spn.Net{}, err
	}
	if err := m.checkGoal(goal, oracle); err != nil {
		return spn.Net{}, err
	}
	model := *m
	movesFrom := func(p spn.Place) []spn.Transition {
		if grid.Cell(p) == goal {
			return nil
		}
		var transitions []spn.Transition
		for _, o := range model.Options(nil, grid.Cell(p), oracle) {
			transitions = append(transitions, spn.Transition{
				Consumes: spn.Multiset{p},
				Produces: spn.Multiset{spn.Place(o.To)},
				Rate:     spn.Constant(o.Rate),
			})
		}
		return transitions
	}
	return spn.Net{Places: m.Graph.Cells(), From: movesFrom}, nil
}

// ExpectedTime solves for one agent's mean time from start to goal. It is +Inf if there is no path.
func (m *Model) ExpectedTime(start, goal grid.Cell, oracle Oracle, yield work.Yield) (float64, error) {
	if err := m.Check(); err != nil {
		return 0, err
	}
	if err := m.checkAgent(Agent{Start: start, Goal: goal, Oracle: oracle}); err != nil {
		return 0, err
	}
	model := *m // the caller may change m during a yield
	var options []Option
	var jumps []ctmc.Jump[grid.Cell]
	chain := func(from grid.Cell) []ctmc.Jump[grid.Cell] {
		options = model.Options(options[:0], from, oracle)
		jumps = jumps[:0]
		for _, o := range options {
			jumps = append(jumps, ctmc.Jump[grid.Cell]{Rate: o.Rate, To: o.To})
		}
		return jumps
	}
	isGoal := func(c grid.Cell) bool { return c == goal }
	return ctmc.MeanTime(chain, start, isGoal, yield)
}
