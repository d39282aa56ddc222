package formation

import "pathlab/learn"

// round is one tick of training, as [learn.Turns]: each robot that has a choice to make gets a turn.
// No state is terminal. A robot cannot see that the formation has arrived, so arrival only cuts the episode,
// as running out of time does.
type round struct {
	team   *Team
	warmUp WarmUp // or nil

	// The robot whose turn it is, and what it may do.
	who     int
	allowed learn.Actions
}

// Begin implements [learn.Turns].
func (r *round) Begin(first *learn.Turn) {
	r.warmUp = r.team.config.Learner.WarmUp(&r.team.config, r.team.progress)
	r.passTo(0, first)
}

// Take implements [learn.Turns]. It keeps the action for the next tick, in which all robots move together.
func (r *round) Take(action int, turn *learn.Turn) {
	if r.warmUp != nil {
		action = r.warmUp(r.allowed, r.team.source)
	}
	r.team.actions[r.who] = action
	r.passTo(r.who+1, turn)
}

// passTo gives the turn to a robot, or to the first after it that is ready.
func (r *round) passTo(who int, turn *learn.Turn) {
	for ; who < len(r.team.members); who++ {
		if observation, ready := r.team.env.Sense(who); ready {
			r.who = who
			r.describe(turn, observation)
			return
		}
	}
	turn.State, turn.Next = learn.End, learn.End
}

func (r *round) describe(turn *learn.Turn, observation Observation) {
	m := &r.team.members[r.who]
	turn.Agent = &m.agent
	turn.State = m.state
	turn.Action = r.team.actions[r.who]
	turn.Reward = r.team.env.Reward(r.who)
	turn.Next = m.table.Add(observation.State)
	turn.Blocked = learn.All(m.table.actions) &^ observation.Allowed
	if turn.State != learn.End {
		m.table.visit(turn.State, turn.Action)
	}
	m.state = turn.Next
	r.allowed = observation.Allowed
}
