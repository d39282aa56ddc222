package learn

import (
	"math"

	"pathlab/sim/queue"
)

// model remembers what each action did, and plans on that by prioritised sweeping.
//
// A sweep forgets all values, and works them out again backward from the end. Like Dijkstra's algorithm, it takes
// the most valuable state first, so that a state's value is final when its turn comes. The textbook takes the
// greatest change first, which needs as many updates as it takes to wear optimistic values down.
//
// A pair is a state and an action, numbered state·actions + action.
type model struct {
	agent   *Agent
	table   *Table
	next    []int32   // by pair
	rewards []float64 // by pair
	changed bool      // an outcome differs from the one that the last sweep used

	underWay bool
	states   []int32
	linked   int // how many of the states have had their pairs put in the lists below
	// The pairs that lead to a state form a linked list. Its entries are a pair plus one, so that 0 ends it.
	firstInto []int32 // by state
	nextInto  []int32 // by pair
	queue     queue.Heap[int32]
	lowest    float64 // of the values in this sweep
	turns     int     // that states have had in this sweep
}

func newModel(agent *Agent) *model {
	pairs := len(agent.Table.values)
	return &model{agent: agent, table: agent.Table, next: make([]int32, pairs), rewards: make([]float64, pairs)}
}

func (m *model) record(state, action, next int, reward float64) {
	pair := state*m.table.actions + action
	if pair >= len(m.next) {
		m.next = growTo(m.next, pair)
		m.rewards = growTo(m.rewards, pair)
	}
	if m.next[pair] != int32(next) || m.rewards[pair] != reward {
		m.next[pair] = int32(next)
		m.rewards[pair] = reward
		m.changed = true
	}
}

// Size implements [MDP].
func (m *model) Size() (states, actions int) { return len(m.next) / m.table.actions, m.table.actions }

// Outcomes implements [MDP].
func (m *model) Outcomes(dst []Outcome, state, action int) []Outcome {
	pair := state*m.table.actions + action
	return append(dst, Outcome{Chance: 1, Next: int(m.next[pair]), Reward: m.rewards[pair]})
}

func (m *model) beginSweep(states []int32) {
	m.changed = false
	m.underWay = true
	m.states = states
	m.linked = 0
	m.firstInto = make([]int32, len(m.table.best))
	m.nextInto = make([]int32, len(m.table.values))
	m.queue = queue.Heap[int32]{}
	m.lowest = m.table.initial
	m.turns = 0
}

// sweep does about n updates, and returns how many.
func (m *model) sweep(n int) (updates int) {
	for ; updates < n && m.linked < len(m.states); updates++ {
		m.link(int(m.states[m.linked]))
		m.linked++
	}
	for updates < n && m.queue.Len() > 0 && !m.diverges() {
		key, state := m.queue.Pop()
		value := m.table.Value(int(state))
		updates++
		if key != priority(value) {
			continue // it has improved since, and has had its turn
		}
		m.turns++
		for entry := m.firstInto[state]; entry != 0; entry = m.nextInto[entry-1] {
			pair := int(entry - 1)
			m.backUp(pair, m.agent.target(m.rewards[pair], value))
			updates++
		}
	}
	if updates < n {
		m.endSweep()
	}
	return max(updates, 1)
}

// diverges reports whether some cycle must be gaining reward, which with no discount would go on for ever.
func (m *model) diverges() bool { return m.turns > len(m.states)*len(m.next) && m.agent.Gamma == 1 }

// link forgets a state's values, and lists each of its pairs under the state that it leads to.
func (m *model) link(state int) {
	m.table.fill(state, math.Inf(-1))
	for action := range m.table.actions {
		pair := state*m.table.actions + action
		next := m.next[pair]
		if next == End {
			m.backUp(pair, m.rewards[pair])
			continue
		}
		m.nextInto[pair] = m.firstInto[next]
		m.firstInto[next] = int32(pair + 1)
	}
}

// backUp gives a pair its value, and queues its state if that has improved.
func (m *model) backUp(pair int, value float64) {
	state, action := pair/m.table.actions, pair%m.table.actions
	best := m.table.Value(state)
	m.lowest = min(m.lowest, value)
	if value > best+tolerance {
		m.queue.Push(priority(value), int32(state))
	} else if value > best {
		value = best // a gain that is only rounding must not make the state's entry in the queue look stale
	}
	m.table.Set(state, action, value)
}

// priority orders the highest value first.
func priority(value float64) int64 { return queue.Key(-value) }

// endSweep gives whatever never leads to the end a finite value below all others.
func (m *model) endSweep() {
	for _, state := range m.states {
		for action, value := range m.table.row(int(state)) {
			if math.IsInf(value, -1) {
				m.table.Set(int(state), action, m.lowest-1)
			}
		}
	}
	m.underWay = false
}
