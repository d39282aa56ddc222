package learn

import (
	"math"
	"slices"

	"pathlab/sim/queue"
)

// model remembers what each action did, and plans on it by prioritised sweeping.
//
// It sweeps backward from the end, the most valuable state first, so each state is final when its
// turn comes. A priority by size of change would take as many updates as optimism takes to wear off.
type model struct {
	table   *Table
	next    []int32
	rewards []float64
	news    bool // an outcome differs from the one that the last plan used

	states       []int32
	firstInto    []int32 // by state, a pair that leads there, plus one
	nextInto     []int32 // by pair, another that leads to the same state, plus one
	queue        queue.Heap[int32]
	active       bool
	linked       int // the states whose pairs have been linked
	lowest       float64
	placeholders []float64
}

func newModel(table *Table) *model {
	return &model{
		table: table, next: make([]int32, len(table.values)), rewards: make([]float64, len(table.values)),
		placeholders: slices.Repeat([]float64{math.Inf(-1)}, table.actions),
	}
}

func (m *model) record(state, action, next int, reward float64) {
	pair := state*m.table.actions + action
	if pair >= len(m.next) {
		m.next, m.rewards = reaching(m.next, pair), reaching(m.rewards, pair)
	}
	if m.next[pair] != int32(next) || m.rewards[pair] != reward {
		m.next[pair], m.rewards[pair], m.news = int32(next), reward, true
	}
}

func (m *model) planning() bool { return m != nil && m.active }

func (m *model) prepare(states []int32) {
	if m.news {
		m.news, m.active, m.states, m.linked, m.lowest = false, true, states, 0, m.table.initial
		m.firstInto, m.nextInto = make([]int32, len(m.table.tops)), make([]int32, len(m.table.values))
	}
}

// plan does about n updates, and returns how many.
func (m *model) plan(gamma float64, n int) (updates int) {
	for ; updates < n && m.linked < len(m.states); updates, m.linked = updates+1, m.linked+1 {
		m.link(int(m.states[m.linked]))
	}
	for updates < n && m.queue.Len() > 0 {
		key, state := m.queue.Pop()
		value := m.table.Value(int(state))
		if updates++; key != priority(value) {
			continue // it has improved since, and had its turn
		}
		for pair := int(m.firstInto[state]) - 1; pair >= 0; pair = int(m.nextInto[pair]) - 1 {
			m.backUp(pair, m.rewards[pair]+gamma*value)
			updates++
		}
	}
	if updates < n {
		m.finish()
	}
	return max(updates, 1)
}

// link forgets a state's values, and files its actions under where they lead.
func (m *model) link(state int) {
	m.table.SetRow(state, m.placeholders)
	for pair := state * m.table.actions; pair < (state+1)*m.table.actions; pair++ {
		if next := m.next[pair]; next == End {
			m.backUp(pair, m.rewards[pair])
		} else {
			m.nextInto[pair], m.firstInto[next] = m.firstInto[next], int32(pair+1)
		}
	}
}

func (m *model) backUp(pair int, target float64) {
	state := pair / m.table.actions
	before := m.table.Value(state)
	m.table.Update(state, pair%m.table.actions, target, 1)
	if m.lowest = min(m.lowest, target); target > before+tolerance {
		m.queue.Push(priority(target), int32(state))
	} else if target > before {
		m.table.Update(state, pair%m.table.actions, before, 1) // rounding alone must not unseat a queued value
	}
}

// priority orders the highest value first.
func priority(value float64) int64 { return queue.Key(-value) }

// finish gives whatever never leads to the end a finite value below all others.
func (m *model) finish() {
	for _, state := range m.states {
		for action, value := range m.table.Row(int(state)) {
			if math.IsInf(value, -1) {
				m.table.Update(int(state), action, m.lowest-1, 1)
			}
		}
	}
	m.active = false
}
