package swarm

import (
	"errors"
	"fmt"
	"slices"

	"pathlab/internal/setup/setting"
	"pathlab/sim/grid"
)

// The methods here make a task a [mode.Populated]. They change nothing but the selection.

func placing(trips []trip, colours []int) setting.Values {
	return setting.Values{"place": setting.SpellTrips(trips), "colours": spellColours(colours), "skip-blocked": "true"}
}

func (t *task) ShowsEnds() bool { return t.usesEnds() }

func (t *task) Pin() setting.Values {
	if t.usesEnds() {
		return nil
	}
	return placing(t.wanted, t.wantedColours)
}

// agentAt returns the agent shown on a tile, or -1.
func (t *task) agentAt(at grid.Pos) int {
	return slices.IndexFunc(t.crowd.members, func(m member) bool { return m.move.To == t.graph.Cell(at) && !m.gone })
}

// checkVacant says why a tile cannot be one more agent's start, or goal.
func (t *task) checkVacant(others []trip, at grid.Pos, end end) error {
	if slices.ContainsFunc(others, func(other trip) bool { return *end(&other) == at }) {
		return fmt.Errorf("%v is another agent's already", at)
	}
	return t.setup.Tiles.CheckEnd(at)
}

func (t *task) Toggle(at grid.Pos) (setting.Values, error) {
	agent := t.agentAt(at)
	if agent < 0 {
		return t.add(at)
	}
	if len(t.trips) == 1 {
		return nil, errors.New("a swarm needs at least one agent")
	}
	index := slices.Index(t.wanted, t.trips[agent])
	return placing(without(t.wanted, index), without(t.wantedColours, index)), nil
}

// without returns a copy of a list that lacks one element.
func without[T any](list []T, index int) []T { return slices.Concat(list[:index], list[index+1:]) }

// add gives a new agent a random goal that it can reach.
func (t *task) add(at grid.Pos) (setting.Values, error) {
	const tries = 100
	if err := t.checkVacant(t.wanted, at, startOf); err != nil {
		return nil, err
	}
	if len(t.wanted) == MaxAgents {
		return nil, errors.New("the swarm is at its limit")
	}
	reachable := t.graph.Region(t.graph.Cell(at))
	source := t.source(int(t.graph.Cell(at)))
	for range tries {
		goal := t.graph.Pos(reachable[source.IntN(len(reachable))])
		if goal != at && t.checkVacant(t.wanted, goal, goalOf) == nil {
			t.toSelect = len(t.trips)
			trips := append(slices.Clone(t.wanted), trip{Start: at, Goal: goal})
			colours := append(slices.Clone(t.wantedColours), unusedColour(t.wantedColours))
			return placing(trips, colours), nil
		}
	}
	return nil, fmt.Errorf("no free goal can be reached from %v", at)
}

func (t *task) Grab(at grid.Pos) func(grid.Pos) (setting.Values, error) {
	agent := t.agentAt(at)
	var held end = startOf
	if agent < 0 && t.showGoals {
		agent = slices.IndexFunc(t.trips, func(one trip) bool { return one.Goal == at })
		held = goalOf
	}
	if agent < 0 {
		return nil
	}
	t.selected = agent
	trips := slices.Clone(t.wanted)
	index := slices.Index(trips, t.trips[agent])
	others := without(trips, index)
	colours := t.wantedColours
	return func(to grid.Pos) (setting.Values, error) {
		if err := t.checkVacant(others, to, held); err != nil {
			return nil, err
		}
		*held(&trips[index]) = to
		t.toSelect = 0
		return placing(trips, colours), nil
	}
}
