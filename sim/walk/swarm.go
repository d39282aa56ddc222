package walk

import (
	"fmt"
	"math"

	"pathlab/sim/dap"
	"pathlab/sim/grid"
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

// Manners are how a swarm's agents treat each other.
type Manners struct {
	Arrival Arrival
	// MakeWay lets a blocked agent ask a parked one to step aside.
	MakeWay bool
}

// Action is what happened in an event.
type Action int32

// The actions.
const (
	Moved   Action = iota
	Asked          // for the tile that the move leads to
	Resumed        // stopped giving way, and headed home again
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
	model   *Model
	manners Manners
	agents  []Agent
	net     *dap.Simulator

	at       []grid.Cell
	occupant []int32 // by cell: the agent's index plus one, or 0
	arrived  int
	last     Event
	rule     ruleBuilder
}

// NewSwarm starts a run. Agents must start on distinct tiles.
func NewSwarm(model *Model, agents []Agent, manners Manners, source *random.Source) (*Swarm, error) {
	s := &Swarm{
		model: model, manners: manners, agents: agents,
		at: make([]grid.Cell, len(agents)), occupant: make([]int32, model.Graph.Cells()),
	}
	markings := make([]dap.Marking, len(agents))
	for i, a := range agents {
		if other := s.occupant[a.Start]; other != 0 {
			return nil, fmt.Errorf("agents %d and %d both start on %v", other-1, i, model.Graph.Pos(a.Start))
		}
		markings[i] = dap.Marking{dap.Token(a.Start)}
		s.enter(i, a.Start)
	}
	var err error
	s.net, err = dap.NewSimulator(dap.Net{Rules: s.rules, Topology: (*earshot)(s), Accepts: s.accepts, Constraint: (*exclusion)(s)}, markings, source)
	return s, err
}

func (s *Swarm) enter(agent int, c grid.Cell) {
	if s.at[agent] = c; s.Home(agent) {
		s.arrived++
	}
	if !s.Gone(agent) {
		s.occupant[c] = int32(agent + 1)
	}
}

// At returns an agent's tile.
func (s *Swarm) At(agent int) grid.Cell { return s.at[agent] }

// Home reports whether an agent is at its goal.
func (s *Swarm) Home(agent int) bool { return s.at[agent] == s.agents[agent].Goal }

// Gone reports whether an agent has left the grid.
func (s *Swarm) Gone(agent int) bool { return s.manners.Arrival == Leave && s.Home(agent) }

// Arrived counts the agents at their goals.
func (s *Swarm) Arrived() int { return s.arrived }

// Next returns the time of the next event. It is +Inf once all have arrived, or when nothing can fire.
func (s *Swarm) Next() float64 {
	if s.arrived == len(s.agents) {
		return math.Inf(1)
	}
	return s.net.Next()
}

// Step fires the next event. There must be one.
func (s *Swarm) Step() (Event, error) {
	fired, err := s.net.Step()
	s.last.Time = fired.Time
	return s.last, err
}

// ModelChanged makes a new bias or β count from the given time on.
func (s *Swarm) ModelChanged(now float64) error { return s.net.Relist(now) }
