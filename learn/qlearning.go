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
// This is only the update. The loop that chooses actions and calls it is in loop.go.
func QUpdate(agent *Agent, state, action int, reward float64, next int, blocked Actions) {
	table := agent.Table
	nextValue := table.Value(next) // max Q(s′,·), or 0 if the episode has ended
	if blocked != 0 {
		nextValue = table.valueWithout(next, blocked) // the max over the other actions
	}
	target := agent.target(reward, nextValue) // r + γ · max Q(s′,·)
	old := table.q(state, action)             // Q(s,a)
	if old != target {                        // only for speed: late in training, most updates would change nothing
		updated := agent.moveToward(target, old) // old + α · (target − old)
		table.Set(state, action, updated)
	}
}

// target is what a step was worth: its reward, and the discounted value of what follows.
func (a *Agent) target(reward, nextValue float64) float64 { return reward + a.Gamma*nextValue }

// moveToward returns an old value, moved the share α of the way to a target.
func (a *Agent) moveToward(target, old float64) float64 {
	if a.Alpha == 1 {
		return target // the formula would only add rounding error
	}
	return old + a.Alpha*(target-old)
}
