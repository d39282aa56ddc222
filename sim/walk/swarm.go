package walk

import (
	"fmt"
	"math"
	"slices"

	"pathlab/sim/dap"
	"pathlab/sim/grid"
	"pathlab/sim/pebble"
	"pathlab/sim/random"
)

// Agent is a member of a swarm. Agents with one goal can share an oracle.
type Agent struct {
	Start, Goal grid.Cell
	Oracle      Oracle
}

// Arrival is what an agent does at its goal.
type Arrival int

const (
	// Leave takes the agent off the grid.
	Leave Arrival = iota
	// Stay parks it there, where it may block others.
	Stay
)

func (a Arrival) String() string { return [...]string{"leave", "stay"}[a] }

// SwarmConfig says how a swarm's agents treat each other.
type SwarmConfig struct {
	Arrival Arrival
	// MakeWay lets a blocked agent ask the one in its way to step aside. It is for agents that stay.
	MakeWay bool
}

// Action is what happened in an event.
type Action int32

// The actions.
const (
	Moved   Action = iota
	Asked          // for the tile that the move leads to
	Resumed        // stopped giving way, and headed for its goal again
)

// Event is one firing of the swarm.
type Event struct {
	Time   float64
	Agent  int
	Action Action
	Move   grid.Move
}

// Swarm is a distributed asynchronous Petri net with a node for each agent. A node holds a token
// for its tile, and its rules are the walk's moves. The constraint keeps agents off each other's tiles.
type Swarm struct {
	model  Model
	config SwarmConfig
	agents []Agent
	net    *dap.Simulator

	at         []grid.Cell // by agent
	occupant   []int32     // by cell: the agent's index plus one, or 0
	arrived    int
	unsolvable []bool // by agent: it is in a region whose agents cannot all arrive
	awaited    int    // the agents of the other regions that are not at their goals
	last       Event
	builder    ruleBuilder
}

// NewSwarm starts a run. Agents must start on distinct free tiles. It copies the model and the list of agents.
func NewSwarm(model *Model, agents []Agent, config SwarmConfig, source *random.Source) (*Swarm, error) {
	if err := model.Check(); err != nil {
		return nil, err
	}
	if config.Arrival != Leave && config.Arrival != Stay {
		return nil, fmt.Errorf("there is no kind of arrival %d", config.Arrival)
	}
	s := &Swarm{
		model:      *model,
		config:     config,
		agents:     slices.Clone(agents),
		at:         make([]grid.Cell, len(agents)),
		occupant:   make([]int32, model.Graph.Cells()),
		unsolvable: make([]bool, len(agents)),
		awaited:    len(agents),
	}

	markings := make([]dap.Marking, len(agents))
	for i, a := range agents {
		if err := model.checkAgent(a); err != nil {
			return nil, fmt.Errorf("agent %d: %w", i, err)
		}
		if other := s.agentOn(a.Start); other != nobody {
			return nil, fmt.Errorf("agents %d and %d both start on %v", other, i, model.Graph.Pos(a.Start))
		}
		markings[i] = dap.Marking{dap.Token(a.Start)}
		s.enter(i, a.Start)
	}
	if err := s.findUnsolvable(); err != nil {
		return nil, err
	}
	net := dap.Net{
		Rules:      s.rules,
		Topology:   requestTopology{swarm: s},
		Accepts:    acceptsRequest,
		Constraint: exclusion{swarm: s},
	}
	var err error
	s.net, err = dap.NewSimulator(net, markings, source)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// findUnsolvable marks the agents that the run will not wait for, since they would wander for ever.
// It decides only when the run ends, and changes no agent's rules.
func (s *Swarm) findUnsolvable() error {
	trips := make([]pebble.Trip, len(s.agents))
	for i, a := range s.agents {
		trips[i] = pebble.Trip{Start: a.Start, Goal: a.Goal}
	}
	rules := pebble.InTurn
	if s.config.Arrival == Leave {
		rules = pebble.Leaving
	}
	agents, err := pebble.Unsolvable(s.model.Graph, trips, rules)
	for _, agent := range agents {
		s.unsolvable[agent] = true
		if !s.AtGoal(agent) {
			s.awaited--
		}
	}
	return err
}

const nobody = -1

// agentOn returns the agent that holds a tile, or nobody.
func (s *Swarm) agentOn(c grid.Cell) int { return int(s.occupant[c]) - 1 }

// enter puts an agent on a tile.
func (s *Swarm) enter(agent int, c grid.Cell) {
	s.at[agent] = c
	if s.AtGoal(agent) {
		s.countArrival(agent, 1)
	}
	if !s.Gone(agent) {
		s.occupant[c] = int32(agent + 1)
	}
}

// vacate takes an agent off its tile.
func (s *Swarm) vacate(agent int) {
	s.occupant[s.at[agent]] = 0
	if s.AtGoal(agent) {
		s.countArrival(agent, -1)
	}
}

func (s *Swarm) countArrival(agent, change int) {
	s.arrived += change
	if !s.unsolvable[agent] {
		s.awaited -= change
	}
}

// Unsolvable reports whether an agent is in a region whose agents cannot all arrive, since they have too little room
// to pass each other. The run does not wait for such agents.
func (s *Swarm) Unsolvable(agent int) bool { return s.unsolvable[agent] }

// At returns an agent's tile.
func (s *Swarm) At(agent int) grid.Cell { return s.at[agent] }

// AtGoal reports whether an agent is at its goal.
func (s *Swarm) AtGoal(agent int) bool { return s.at[agent] == s.agents[agent].Goal }

// Gone reports whether an agent has left the grid.
func (s *Swarm) Gone(agent int) bool { return s.config.Arrival == Leave && s.AtGoal(agent) }

// Arrived counts the agents at their goals.
func (s *Swarm) Arrived() int { return s.arrived }

// Next returns the time of the next event. It is +Inf when nothing can fire,
// and once all have arrived but those that are [Swarm.Unsolvable].
func (s *Swarm) Next() float64 {
	if s.awaited == 0 {
		return math.Inf(1)
	}
	return s.net.Next()
}

// Step fires the next event. If there is none, it returns [dap.ErrNoEvent].
func (s *Swarm) Step() (Event, error) {
	if s.awaited == 0 {
		return Event{}, dap.ErrNoEvent
	}
	fired, err := s.net.Step()
	if err != nil {
		return Event{}, err
	}
	s.last.Time = fired.Time // the constraint has filled in the rest
	return s.last, nil
}

// SetBias changes the pull toward the goals from a time on, which lies between the last event and the next.
// If it refuses its arguments, the swarm goes on as it was.
func (s *Swarm) SetBias(now float64, bias Bias, beta float64) error {
	before := s.model
	s.model.Bias = bias
	s.model.Beta = beta
	err := s.model.Check()
	if err == nil {
		err = s.net.Relist(now)
	}
	if err != nil {
		s.model = before
	}
	return err
}
