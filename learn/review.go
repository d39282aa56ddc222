package learn

import (
	"math"

	"pathlab/sim/random"
)

// tolerance is the change that counts as none. It is far below the gap between two paths' costs.
const tolerance = 1e-9

// review tries each action once in each known state, and gives it the update of Q-learning. That reaches the
// actions that episodes rarely take, and shows whether the values have settled.
type review struct {
	env    Env
	agent  *Agent
	source *random.Source
	// process, if set, gives each action's mean outcome in place of one that is drawn. That is value iteration.
	process  MDP
	outcomes []Outcome

	origins []origin // by state
	states  []int32  // the known ones, in order

	underWay bool
	model    *model // if not nil, it is told what each action did
	checks   bool   // whether to look for unsettled values, which noise would make pointless
	backward bool   // reviews go back and forth, so that values spread as fast in either direction
	index    int    // of the state to try next
	action   int    // to try next
	found    findings

	lastUnsettled int // in the last whole review
}

// origin says how a state came to be known.
type origin uint8

const (
	unknown    origin = iota
	listed            // as a start, so the end can be reached from it
	discovered        // by a step. It may be a dead end, whose value falls for ever
)

// findings are what a review has seen.
type findings struct {
	newState bool
	noise    bool // the environment drew random numbers
	freeStep bool // a step cost nothing, and did not end the episode
	change   bool // in any value
	// unsettled counts the best actions of starts that changed in value, or that lead to no start.
	unsettled int
}

func (f findings) settled() bool { return !f.change || f.unsettled == 0 }

func newReview(env Env, agent *Agent, source *random.Source, starts []int32) review {
	states, _ := env.Size()
	r := review{env: env, agent: agent, source: source, origins: make([]origin, states), lastUnsettled: len(starts)}
	for _, state := range starts {
		r.origins[state] = listed
	}
	r.listStates()
	return r
}

func (r *review) listStates() {
	r.states = r.states[:0]
	for state, origin := range r.origins {
		if origin != unknown {
			r.states = append(r.states, int32(state))
		}
	}
}

func (r *review) begin(model *model, checks bool) {
	r.underWay = true
	r.model = model
	r.checks = checks
	r.index = 0
	r.found = findings{}
}

// run goes on for up to n steps or until the review ends, and returns how many steps it took.
func (r *review) run(n int) (steps int) {
	sourceBefore := *r.source
	actions := r.agent.Table.actions
	for steps < n && r.index < len(r.states) {
		state := r.states[r.index]
		if r.backward {
			state = r.states[len(r.states)-1-r.index]
		}
		tries := min(actions-r.action, n-steps)
		if r.process == nil {
			r.try(int(state), r.action, r.action+tries)
		} else {
			r.expect(int(state), r.action, r.action+tries)
		}
		steps += tries
		r.action += tries
		if r.action == actions {
			r.action = 0
			r.index++
		}
	}
	if *r.source != sourceBefore {
		r.found.noise = true
	}
	if r.index == len(r.states) {
		r.end()
	}
	return steps
}

// try takes each of a range of actions in a state, and learns from it.
func (r *review) try(state, from, to int) {
	for action := from; action < to; action++ {
		next, reward := r.env.Step(state, action, r.source)
		table := r.agent.Table
		target := r.agent.target(reward, table.Value(next))
		old := table.q(state, action)
		if next != End {
			r.note(next, reward)
		}
		if r.checks {
			r.check(state, action, next, old, target)
		}
		if r.model != nil {
			r.model.record(state, action, next, reward)
		}
		if old != target || r.agent.OnUpdate != nil {
			r.agent.update(state, action, reward, table.Value(next))
		}
	}
}

// expect gives each of a range of actions in a state the mean of its targets, over all that it may do.
func (r *review) expect(state, from, to int) {
	table := r.agent.Table
	for action := from; action < to; action++ {
		r.outcomes = r.process.Outcomes(r.outcomes[:0], state, action)
		for _, o := range r.outcomes {
			if o.Next != End {
				r.note(o.Next, o.Reward)
			}
		}
		reward, nextValue := means(r.outcomes, table.Value)
		target := r.agent.target(reward, nextValue)
		for _, o := range r.outcomes {
			r.check(state, action, o.Next, table.q(state, action), target)
		}
		r.agent.update(state, action, reward, nextValue)
	}
}

// note takes in a step that did not end the episode.
func (r *review) note(next int, reward float64) {
	if next >= len(r.origins) || r.origins[next] == unknown {
		r.origins = growTo(r.origins, next)
		r.origins[next] = discovered
		r.found.newState = true
	}
	if reward >= 0 {
		r.found.freeStep = true
	}
}

// check notes whether a step shows that the values have not settled.
func (r *review) check(state, action, next int, old, target float64) {
	if math.Abs(target-old) > tolerance {
		r.found.change = true
	} else if next == End || r.origins[next] == listed {
		return
	}
	best := r.agent.Table.best[state]
	isBest := best.actions&Only(action) != 0 || target > best.value
	if isBest && r.origins[state] == listed {
		r.found.unsettled++
	}
}

func (r *review) end() {
	if r.found.newState {
		r.listStates()
	}
	r.underWay = false
	r.backward = !r.backward
	r.lastUnsettled = r.found.unsettled
}

// growTo lengthens s with zeros until it has that index, since an environment may number states as it goes.
func growTo[T any](s []T, index int) []T { return append(s, make([]T, max(0, index+1-len(s)))...) }
