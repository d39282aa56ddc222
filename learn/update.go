package learn

// Update is one change of an action's value, with the numbers that it was made from:
//
//	Target = Reward + Gamma · NextValue
//	New    = Old + Alpha · (Target − Old)
type Update struct {
	State, Action int
	// NextValue is what the rule takes the next state to be worth. After a terminal step it is 0.
	Reward, NextValue float64
	Alpha, Gamma      float64
	Old, Target, New  float64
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

// update moves Q(state, action) the share α of the way to reward + γ · nextValue.
func (a *Agent) update(state, action int, reward, nextValue float64) {
	if a.OnUpdate != nil {
		a.announce(state, action, reward, nextValue)
	}
	old := a.Table.q(state, action)
	a.Table.Set(state, action, a.moveToward(a.target(reward, nextValue), old))
}

// announce tells [Agent.OnUpdate] of an update that is about to be made.
func (a *Agent) announce(state, action int, reward, nextValue float64) {
	u := Update{State: state, Action: action, Reward: reward, NextValue: nextValue, Alpha: a.Alpha, Gamma: a.Gamma}
	u.Old = a.Table.q(state, action)
	u.Target = a.target(reward, nextValue)
	u.New = a.moveToward(u.Target, u.Old)
	a.OnUpdate(u)
}
