package learn

import (
	"math"

	"pathlab/sim/random"
)

// Turns is an environment that several agents share. They act one after another, in rounds.
type Turns interface {
	// Begin fills in the first turn of a round.
	Begin(first *Turn)
	// Take takes the action that has been chosen in a turn, and overwrites that turn with the next.
	Take(action int, turn *Turn)
}

// Turn is an agent's turn to act, with what came of its last action.
// Once all agents have had theirs, State and Next are both [End].
type Turn struct {
	Agent *Agent
	// State and Action are its last choice. If it has made none in this episode, State is [End].
	State, Action int
	// Reward is what it has been paid since, and Next is the state that it is in now.
	Reward float64
	Next   int
	// Blocked is the set of actions that it cannot take now. It must leave at least one.
	Blocked Actions
}

// policy returns what the agent's ε-greedy choice depends on, besides its state.
func (t *Turn) policy() (agent *Agent, allowed Actions, exploreBelow int64) {
	return t.Agent, t.Agent.Table.all &^ t.Blocked, t.Agent.exploreBelow()
}

// learn tells the agent's rule what came of its last action.
func (t *Turn) learn() {
	if t.State != End {
		t.Agent.Rule(t.Agent, t.State, t.Action, t.Reward, t.Next, t.Blocked)
	}
}

// Group is several agents that learn in one environment. Its zero value is ready for use.
type Group struct{ loop loop }

// PlayRound has the agents learn and act, until all have had their turns.
func (g *Group) PlayRound(turns Turns, source *random.Source) {
	g.loop.turns = turns
	g.loop.source = source
	first := &g.loop.turn
	turns.Begin(first)
	if first.Next != End {
		first.learn()
		g.loop.run(math.MaxInt)
	}
}
