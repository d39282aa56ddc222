package learn

import "math"

// tolerance is the change that counts as none. It is far below the gap between two paths' costs.
const tolerance = 1e-9

type acquaintance uint8

const (
	unknown acquaintance = iota
	start
	discovered // not a start, so perhaps a dead end, whose value falls for ever
)

// review is one pass over every known state and action.
type review struct {
	states []int32
	known  []acquaintance
	active bool
	passes int
	pair   int // the next to try

	grown    bool // a state was discovered
	changed  bool // some value changed
	restless int  // the starts whose best value changed, or whose best action leads to no start
	lastRest int
}

func newReview(states int, starts []int32) review {
	r := review{known: make([]acquaintance, states), lastRest: len(starts)}
	for _, s := range starts {
		r.known[s] = start
	}
	for s, how := range r.known {
		if how == start {
			r.states = append(r.states, int32(s))
		}
	}
	return r
}

func (r *review) begin() { r.active, r.pair, r.grown, r.changed, r.restless = true, 0, false, false, 0 }

func (r *review) discover(state int) {
	r.known = reaching(r.known, state)
	r.known[state], r.grown = discovered, true
}

// reaching lengthens s with zeros until it has that index, since an environment may number states as it goes.
func reaching[T any](s []T, index int) []T { return append(s, make([]T, max(0, index+1-len(s)))...) }

func (t *Trainer) continueReview(n int) (steps int) {
	r, table, alpha, gamma := &t.review, t.Table, t.Rate(), t.discount()
	count, actions := len(r.states), table.actions
	i, action := r.pair/actions, r.pair%actions
	for ; steps < n && i < count; steps++ {
		state := int(r.states[i])
		if r.passes%2 == 1 { // back and forth, so that news travels as fast in either direction
			state = int(r.states[count-1-i])
		}
		next, reward := t.env.Step(state, action, t.source)
		target := reward + gamma*table.Value(next)
		if next != End && (next >= len(r.known) || r.known[next] == unknown) {
			r.discover(next)
		}
		if !t.Noisy {
			t.judge(state, action, next, target)
		}
		if t.model != nil {
			t.model.record(state, action, next, reward)
		}
		table.Update(state, action, target, alpha)
		if action++; action == actions {
			i, action = i+1, 0
		}
	}
	if r.pair, t.steps = i*actions+action, t.steps+steps; i == count {
		t.endReview()
	}
	return steps
}

// judge notes whether a try showed that the values have not settled.
func (t *Trainer) judge(state, action, next int, target float64) {
	r, best := &t.review, t.Table.tops[state]
	surprise := math.Abs(target-t.Table.Row(state)[action]) > tolerance
	r.changed = r.changed || surprise
	if matters := best.actions>>action&1 != 0 || target > best.value; matters && r.known[state] == start &&
		(surprise || next != End && r.known[next] != start) {
		r.restless++
	}
}

func (t *Trainer) endReview() {
	r := &t.review
	if r.grown {
		r.states = r.states[:0]
		for s, how := range r.known {
			if how != unknown {
				r.states = append(r.states, int32(s))
			}
		}
	}
	r.active, r.passes, r.lastRest, t.reviewDue = false, r.passes+1, r.restless, t.steps+t.reviewInterval()
	switch {
	case r.grown:
		t.deadline = max(t.deadline, t.steps+t.allowance())
	case t.Noisy:
		t.settled = t.followSchedule()
	default:
		if t.settled = !r.changed || r.restless == 0; !t.settled && t.model != nil {
			t.model.prepare(r.states)
		}
	}
}

// Progress estimates how much of the training is done, from 0 to 1.
func (t *Trainer) Progress() float64 {
	share := 1 - min(1, float64(t.review.lastRest)/float64(len(t.starts)))
	if t.Noisy {
		share = float64(t.schedule.stage) / float64(t.stages()+1)
	}
	if t.Episodes > 0 {
		share = max(share, float64(t.episodes)/float64(t.Episodes))
	}
	return share
}
