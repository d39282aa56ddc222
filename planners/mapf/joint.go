package mapf

import (
	"cmp"
	"math/bits"
	"slices"

	"pathlab/sim/queue"
)

const (
	// largestJointGroup is the most agents that are searched together.
	largestJointGroup = 8
	// A group that has more combinations of moves than this in one step has room enough to be planned one by one.
	mostCombinations = 20_000
)

// jointSearch is A* in the joint state space of a group of agents, which is also called coupled search.
//
// Planning agents one by one fails in a puzzle, where each must go out of its way for the others.
// Here a state holds the tiles of the whole group, and a step moves them all, so any such plan can be found.
// The price is a number of states that is exponential in the size of the group.
//
// A* orders states by f = g + h. Here h is the sum of the agents' distances, and a state's delay is f less the h of
// the start. So a move toward the goal adds 0 to the delay, a wait adds 1, and a move away adds 2.
// An agent on its goal may also finish. It then stays there for good, and adds nothing more.
//
// The other agents' paths are obstacles. A state is kept only for the time at which it has the least delay,
// so the group cannot wait as a whole for another agent to pass. With no others near, the result is optimal.
type jointSearch struct {
	*instance
	reserved reservationTable
	group    []int32
	bound    int32 // a plan must have less delay than this
	limit    int   // on the number of states

	states []jointState
	best   transpositionTable
	open   queue.Heap[int32] // indices in states
	tried  int               // moves of single agents, which is the measure of effort

	// The expansion of one state.
	current, next jointState
	choices       [largestJointGroup][]jointChoice // by member
	claimed       []bool                           // by vertex: a member has chosen it
	combinations  int
}

// jointChoice is one thing that a member can do in a step.
type jointChoice struct {
	to        vertex
	delay     int32
	finishes  members // itself, or none
	displaces members // the one that stands there now, or none
}

// jointState is where a group is at one step.
type jointState struct {
	at          [largestJointGroup]vertex // by member
	finished    members
	time, delay int32
	parent      int32 // an index in jointSearch.states
}

// members is a part of a group, with a bit for each member.
type members uint8

func (m members) first() int { return bits.TrailingZeros8(uint8(m)) }

func (s *jointSearch) everyone() members { return 1<<len(s.group) - 1 }

func (s *jointState) hash() uint64 { return hash(s.at[:]) ^ uint64(s.finished)<<32 }

// progress is how far a joint search has got.
type progress int

const (
	searching progress = iota
	found              // a plan within the bound
	exhausted          // there is none
	tooLarge           // it has reached a limit
)

// newJointSearch begins a search for a group whose paths are not in the reservation table.
func newJointSearch(problem *instance, reserved reservationTable, group []int32, bound int32, limit int) *jointSearch {
	s := &jointSearch{
		instance: problem,
		reserved: reserved,
		group:    group,
		bound:    bound,
		limit:    limit,
		best:     newTranspositionTable(),
		claimed:  make([]bool, len(reserved)),
	}
	var start jointState
	for member, agent := range group {
		start.at[member] = problem.starts[agent]
	}
	s.relax(&start)
	return s
}

// advance searches for about a millisecond.
func (s *jointSearch) advance() progress {
	const triesPerCall = 20_000
	for stop := s.tried + triesPerCall; s.tried < stop; {
		if s.open.Len() == 0 {
			return exhausted
		}
		_, index := s.open.Pop()
		s.current = s.states[index]
		if s.best.hasLess(s.current.hash(), s.current.delay) {
			continue // a better way to it has been found since
		}
		if s.current.finished == s.everyone() {
			return found
		}
		s.expand(index)
		if len(s.states) > s.limit || s.combinations > mostCombinations {
			return tooLarge
		}
	}
	return searching
}

func (s *jointSearch) expand(index int32) {
	for member := range s.group {
		s.listChoices(member)
	}
	s.next = s.current
	s.next.time++
	s.next.parent = index
	s.combinations = 0
	s.combine(0, s.everyone())
}

// listChoices finds what a member could do if the rest of the group were not in its way.
func (s *jointSearch) listChoices(member int) {
	agent := s.group[member]
	here := s.current.at[member]
	itself := members(1) << member
	s.choices[member] = s.choices[member][:0]
	add := func(choice jointChoice) {
		if other := slices.Index(s.current.at[:len(s.group)], choice.to); other >= 0 && other != member {
			choice.displaces = 1 << other
		}
		if choice.displaces&s.current.finished == 0 && !s.meetsOutsider(here, choice.to, s.current.time) {
			s.choices[member] = append(s.choices[member], choice)
		}
	}
	if s.current.finished&itself != 0 {
		add(jointChoice{to: here})
		return
	}
	if here == s.goals[agent] && s.reserved.freeFrom(here) <= s.current.time {
		add(jointChoice{to: here, finishes: itself})
	}
	add(jointChoice{to: here, delay: 1})
	for _, v := range s.neighbours(here) {
		add(jointChoice{to: v, delay: 2 * int32(s.toGoal[agent].away(here, v))})
	}
}

// combine tries each choice of one member, and for each, all the choices of the others that are undecided.
// One that has just been displaced chooses next, so that a move that cannot be made is soon dropped.
func (s *jointSearch) combine(member int, undecided members) {
	next := &s.next
	undecided &^= 1 << member
	for _, choice := range s.choices[member] {
		s.tried++
		swaps := choice.displaces&^undecided != 0 && next.at[choice.displaces.first()] == s.current.at[member]
		if swaps || s.claimed[choice.to] || next.delay+choice.delay >= s.bound || s.combinations > mostCombinations {
			continue
		}
		s.claimed[choice.to] = true
		next.at[member] = choice.to
		next.delay += choice.delay
		next.finished |= choice.finishes
		if undecided == 0 {
			s.combinations++
			s.relax(next)
		} else {
			s.combine(cmp.Or(choice.displaces&undecided, undecided).first(), undecided)
		}
		next.finished &^= choice.finishes
		next.delay -= choice.delay
		s.claimed[choice.to] = false
	}
}

// meetsOutsider reports whether a move that begins at a time shares a tile or swaps with an agent outside the group.
func (s *jointSearch) meetsOutsider(from, to vertex, time int32) bool {
	if len(s.reserved[to]) == 0 {
		return false
	}
	ahead := s.reserved.occupant(to, time)
	swaps := ahead != nobody && s.reserved.occupant(from, time+1) == ahead
	return swaps || s.reserved.occupant(to, time+1) != nobody
}

// relax opens a state, unless it has been reached with no more delay.
func (s *jointSearch) relax(state *jointState) {
	if !s.best.lower(state.hash(), state.delay) {
		return
	}
	s.states = append(s.states, *state)
	s.open.Push(int64(state.delay), int32(len(s.states)-1))
}

// paths returns each member's path, once the search has found a plan.
func (s *jointSearch) paths() [][]vertex {
	steps := make([][]vertex, s.current.time+1)
	state := &s.current
	for step := range slices.Backward(steps) {
		steps[step] = state.at[:len(s.group)]
		state = &s.states[state.parent]
	}
	return pathsThrough(steps)
}
