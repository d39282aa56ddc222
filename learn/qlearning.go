package learn

// Rule is a learning rule. It changes an agent's table after a transition: in a state the agent took an action,
// was paid a reward, and came to the next state.
//
// After a terminal step, next is [End]. An episode that only runs out of time has an ordinary next state.
// Blocked is the set of actions that cannot be taken in the next state, usually 0 for none. It must leave at least one.
// A rule hears of one agent's transitions in order, each before the next action is chosen.
type Rule func(agent *Agent, state, action int, reward float64, next int, blocked Actions)

// QUpdate is the [Rule] of Q-learning:
//
//	Q(s,a) ← Q(s,a) + α · (r + γ · max Q(s′,·) − Q(s,a))
//
// Q(s,a) estimates all the reward that is still to come after taking the action a in the state s. One step
// gives a better estimate, called the target: the reward r that really came, plus the value of the best
// action in the next state s′, discounted by γ. The update moves Q(s,a) the share α of the way to the target.
// The learning rate α and the discount γ are the agent's Alpha and Gamma.
//
// The target takes the best next action, whichever one the agent goes on to take. So the table learns the
// values of acting greedily, even while the agent explores.
//
// The arithmetic, which all rules share, is in update.go. The loop that chooses actions is in loop.go.
func QUpdate(agent *Agent, state, action int, reward float64, next int, blocked Actions) {
	table := agent.Table
	nextValue := table.Value(next) // max Q(s′,·), or 0 if the episode has ended
	if blocked != 0 {
		nextValue = table.valueWithout(next, blocked) // the max over the other actions
	}
	target := agent.target(reward, nextValue) // r + γ · max Q(s′,·)
	old := table.q(state, action)             // Q(s,a)
	if old == target && agent.OnUpdate == nil {
		return // only for speed: late in training, most updates would change nothing
	}
	agent.update(state, action, reward, nextValue) // Q(s,a) ← old + α · (target − old)
}
