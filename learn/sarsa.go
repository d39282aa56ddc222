package learn

import "pathlab/sim/random"

// newSarsa returns the [Rule] of SARSA:
//
//	Q(s,a) ← Q(s,a) + α · (r + γ · Q(s′,a′) − Q(s,a))
//
// Where Q-learning takes the best next action, a′ is the one that the agent really takes. So the table learns
// the values of the policy as it is, exploring and all, and keeps away from places where a random step costs much.
//
// The rule hears of a′ only with the next transition, so each update waits until then.
func newSarsa(*random.Source) Rule {
	waiting := transition{next: End}
	return func(agent *Agent, state, action int, reward float64, next int, _ Actions) {
		if waiting.next == state { // and otherwise a new episode has begun
			agent.update(waiting.state, waiting.action, waiting.reward, agent.Table.q(state, action))
		}
		if next == End {
			agent.update(state, action, reward, 0)
		}
		waiting = transition{state: state, action: action, reward: reward, next: next}
	}
}

// ExpectedSarsa is the [Rule] that takes the mean of SARSA's targets, over the actions that the policy may take next:
//
//	Q(s,a) ← Q(s,a) + α · (r + γ · Σ π(a′|s′) · Q(s′,a′) − Q(s,a))
func ExpectedSarsa(agent *Agent, state, action int, reward float64, next int, blocked Actions) {
	nextValue := 0.0
	if next != End {
		greedy := agent.Table.valueWithout(next, blocked)
		nextValue = (1-agent.Epsilon)*greedy + agent.Epsilon*agent.Table.meanWithout(next, blocked)
	}
	agent.update(state, action, reward, nextValue)
}

type transition struct {
	state, action int
	reward        float64
	next          int
}
