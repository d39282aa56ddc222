package swarm

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// stage is what the user's hand works on: a task, and a run of it that can start again.
type stage struct {
	*task
	crowd   *crowd
	restart func() error
}

func (s *stage) MapChanged() error {
	s.graph = grid.NewGraph(s.world.Grid, s.world.Moves)
	if s.ShowsEnds() {
		s.wanted, s.trips = []trip{{s.world.Start, s.world.Goal}}, []trip{{s.world.Start, s.world.Goal}}
		return s.restart()
	}
	return s.settle()
}

// settle starts again with the wanted trips that the map allows, and records them so that a setup repeats them.
func (s *stage) settle() error {
	s.trips = slices.DeleteFunc(slices.Clone(s.wanted), func(t trip) bool {
		return s.world.Grid.CheckEnd(t.start) != nil || s.world.Grid.CheckEnd(t.goal) != nil
	})
	if len(s.trips) == 0 {
		s.placed = ""
		return errors.New("every agent's start or goal has been painted over")
	}
	var text strings.Builder
	for _, t := range s.trips {
		fmt.Fprintf(&text, "%v:%v ", t.start, t.goal)
	}
	s.placed, s.agents, s.selected = strings.TrimSpace(text.String()), len(s.trips), min(s.selected, len(s.trips)-1)
	return s.restart()
}

// agentAt returns the agent shown on a tile, or -1.
func (s *stage) agentAt(at grid.Pos) int {
	return slices.IndexFunc(s.crowd.members, func(m member) bool { return m.move.To == s.graph.Cell(at) && !m.gone })
}

// vacant says why a tile cannot be one more agent's start, or goal.
func (s *stage) vacant(at grid.Pos, end func(*trip) *grid.Pos) error {
	if slices.ContainsFunc(s.trips, func(t trip) bool { return *end(&t) == at }) {
		return fmt.Errorf("%v is another agent's already", at)
	}
	return s.world.Grid.CheckEnd(at)
}

func startOf(t *trip) *grid.Pos { return &t.start }
func goalOf(t *trip) *grid.Pos  { return &t.goal }

func (s *stage) Toggle(at grid.Pos) error {
	if agent := s.agentAt(at); agent >= 0 && len(s.trips) == 1 {
		return errors.New("a swarm needs at least one agent")
	} else if agent >= 0 {
		s.wanted = slices.Delete(slices.Clone(s.trips), agent, agent+1)
		return s.settle()
	}
	if err := s.vacant(at, startOf); err != nil {
		return err
	}
	if len(s.trips) == MaxAgents {
		return errors.New("the swarm is at its limit")
	}
	goal, land, source := at, s.graph.Region(s.graph.Cell(at)), random.New(uint64(s.world.Seed), uint64(s.graph.Cell(at)))
	for try := 0; try < 100 && (goal == at || s.vacant(goal, goalOf) != nil); try++ {
		goal = s.graph.Pos(land[source.IntN(len(land))])
	}
	if goal == at || s.vacant(goal, goalOf) != nil {
		return fmt.Errorf("no free goal can be reached from %v", at)
	}
	s.wanted, s.selected = append(slices.Clone(s.trips), trip{at, goal}), len(s.trips)
	return s.settle()
}

func (s *stage) Grab(at grid.Pos) func(grid.Pos) error {
	agent, end := s.agentAt(at), startOf
	if agent < 0 && s.showGoals {
		agent, end = slices.IndexFunc(s.trips, func(t trip) bool { return t.goal == at }), goalOf
	}
	if agent < 0 {
		return nil
	}
	s.selected = agent
	return func(to grid.Pos) error {
		if err := s.vacant(to, end); to == at || err != nil || agent >= len(s.trips) {
			return err
		}
		s.wanted, at = slices.Clone(s.trips), to
		*end(&s.wanted[agent]) = to
		return s.settle()
	}
}
