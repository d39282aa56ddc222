package learn

import "pathlab/sim/random"

// loop is where every tabular agent acts and learns: one agent in an [Env], or several that take [Turns].
type loop struct {
	env    Env
	turns  Turns // nil for one agent
	source *random.Source

	turn   Turn    // the one that comes next
	reward float64 // of an agent that is alone, in all its steps
}

// run is the loop of reinforcement learning: act, see what comes of it, and learn from that.
// It goes on for up to n steps or until the end, and returns how many steps it took.
func (l *loop) run(n int) (steps int) {
	agent, allowed, exploreBelow := l.turn.policy()
	state := l.turn.Next
	left := n
	for ; left > 0 && state != End; left-- {
		// The ε-greedy choice. This is [Agent.Act], written out to save the call.
		best := agent.Table.bestAmong(state, allowed)
		action := choose(allowed, best, exploreBelow, l.source.Uint64())

		if l.turns == nil { // the agent is alone, so it hears at once what came of its action
			next, reward := l.env.Step(state, action, l.source)
			l.reward += reward
			agent.Rule(agent, state, action, reward, next, 0)
			state = next
		} else { // the turn passes to another agent, which hears what came of its own last action
			l.turns.Take(action, &l.turn)
			l.turn.learn()
			agent, allowed, exploreBelow = l.turn.policy()
			state = l.turn.Next
		}
	}
	l.turn.Next = state
	return n - left
}
