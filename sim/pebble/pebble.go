// Package pebble proves that agents cannot get past each other, without a search of their configurations.
//
// The problem is called pebble motion on graphs. A search needs time that is exponential in the number of agents
// to show that two of them cannot pass in a corridor. [Unsolvable] counts empty tiles instead.
package pebble

import (
	"errors"
	"fmt"
	"slices"

	"pathlab/sim/grid"
)

// Trip is one agent's task.
type Trip struct{ Start, Goal grid.Cell }

// Rules says how agents move. Under all of them, no two agents share a tile or swap tiles.
type Rules int

const (
	// InTurn moves one agent at a time, onto an empty tile. All must be at their goals at once.
	InTurn Rules = iota
	// Leaving is InTurn, but an agent leaves the map as soon as it reaches its goal.
	Leaving
	// Together moves all agents at once, so those that fill a cycle can rotate. All must be at their goals at once.
	Together
)

// Unsolvable lists, in order, the agents of each connected region in which they cannot all arrive.
//
// It never lists an agent of a region that has a solution. It passes over three kinds of region that may have none:
// one with a teleport or a jump, one with an agent whose goal is in another region, and one with fewer than two
// empty tiles, where it may miss an argument from parity.
func Unsolvable(g *grid.Graph, trips []Trip, rules Rules) ([]int, error) {
	if err := check(g, trips, rules); err != nil {
		return nil, err
	}
	var unsolvable []int
	for _, r := range tightRegions(g, trips) {
		if !r.solvable(rules) {
			unsolvable = append(unsolvable, r.agents...)
		}
	}
	slices.Sort(unsolvable)
	return unsolvable, nil
}

func check(g *grid.Graph, trips []Trip, rules Rules) error {
	if g == nil {
		return errors.New("the graph is nil")
	}
	if rules < InTurn || rules > Together {
		return fmt.Errorf("there are no rules %d", rules)
	}
	starts := make(map[grid.Cell]bool, len(trips))
	for agent, trip := range trips {
		if g.Tile(trip.Start) == grid.Obstacle || g.Tile(trip.Goal) == grid.Obstacle {
			return fmt.Errorf("agent %d: its start or its goal is not a free tile of the map", agent)
		}
		if starts[trip.Start] {
			return fmt.Errorf("agent %d starts on %v, which is another's", agent, g.Pos(trip.Start))
		}
		starts[trip.Start] = true
	}
	return nil
}

func (r *region) solvable(rules Rules) bool {
	layout := newLayout(r, rules)
	switch {
	case rules == Leaving:
		return layout.allCanLeave(r.starts, r.goals)
	case len(slices.Compact(slices.Sorted(slices.Values(r.goals)))) < len(r.goals): // two agents have one goal
		return false
	case rules == InTurn && len(r.starts) == len(r.parent): // no tile is empty, so nobody can move
		return slices.Equal(r.starts, r.goals)
	case r.isRing():
		return r.keepsOrderOnRing()
	}
	// Every move can be undone, so an agent's range never changes. It must be the same at the end as at the start.
	return slices.Equal(layout.ranges(r.starts), layout.ranges(r.goals))
}

// allCanLeave takes out the agents whose goals are in their ranges. That makes room, so it then tries the rest again.
func (l *layout) allCanLeave(starts, goals []tile) bool {
	for len(starts) > 0 {
		var startsLeft, goalsLeft []tile
		room := l.roomAround(starts)
		for agent, start := range starts {
			if !room.contains(room.rangeFrom(start), goals[agent]) {
				startsLeft = append(startsLeft, start)
				goalsLeft = append(goalsLeft, goals[agent])
			}
		}
		if len(startsLeft) == len(starts) {
			return false
		}
		starts = startsLeft
		goals = goalsLeft
	}
	return true
}
