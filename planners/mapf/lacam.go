package mapf

import (
	"cmp"
	"context"
	"slices"

	"pathlab/sim/work"
)

// The search gives up when its estimate of its own memory passes the limit.
const (
	memoryLimit   = 600 << 20
	bytesPerRound = 80 // for constraints
	bytesPerNode  = 200
	bytesPerAgent = 8 // in each node
)

// lacam is LaCAM (Okumura, 2023), a depth-first search over configurations: where all the agents are at one step.
//
// A configuration has far too many successors to list, so PIBT proposes a good one. Each time that the search
// comes back to a configuration, PIBT is asked again under another constraint, which fixes the moves of some
// agents. In the end the constraints fix every combination of moves, so no successor is missed.
type lacam struct {
	*instance
	pibt       *pibt
	byDistance []int32          // the agents, the one with the longest trip first
	explored   map[uint64]*node // by hash
	bytes      int
}

// node is a configuration that the search has reached.
type node struct {
	at       []vertex // by agent
	order    []int32  // the agents by priority: the one that has been away from its goal longest is first
	parent   *node
	sameHash *node

	constraints []constraint // a tree, in breadth-first order. The first is its root, and fixes nothing
	tried       int
}

// constraint fixes the next tiles of the first few agents in a node's order.
// It names the tile of the last of them, and leaves the others to its parent.
type constraint struct {
	parent int32
	agents int32 // how many it fixes
	to     vertex
}

func newLaCAM(problem *instance) *lacam {
	agents := make([]int32, len(problem.starts))
	for agent := range agents {
		agents[agent] = int32(agent)
	}
	slices.SortStableFunc(agents, func(a, b int32) int {
		return cmp.Compare(problem.distances[b], problem.distances[a])
	})
	return &lacam{instance: problem, pibt: newPIBT(problem), byDistance: agents, explored: map[uint64]*node{}}
}

// search returns the node in which every agent is at its goal, if the outcome is Solved.
func (s *lacam) search(ctx context.Context, yield work.Yield) (*node, Outcome) {
	const restartOneIn = 1000
	root := &node{at: s.starts, order: s.byDistance, constraints: []constraint{{}}}
	s.explored[hash(root.at)] = root
	stack := []*node{root}
	next := make([]vertex, len(s.starts))
	for ; len(stack) > 0; s.bytes += bytesPerRound {
		current := stack[len(stack)-1]
		switch {
		case slices.Equal(current.at, s.goals):
			return current, Solved
		case current.tried == len(current.constraints): // it has no more successors
			stack = stack[:len(stack)-1]
			continue
		case s.bytes > memoryLimit || !mayContinue(ctx, yield):
			return nil, GaveUp
		}
		s.applyNextConstraint(current, next)
		if !s.pibt.step(current.at, next, current.order) {
			continue
		}
		successor, isNew := s.nodeFor(next, current)
		if !isNew && s.source.IntN(restartOneIn) == 0 {
			successor = root // to get out of a part of the search that goes in circles
		}
		stack = append(stack, successor)
	}
	return nil, Impossible
}

// nodeFor returns the node of a configuration, and adds one below parent if it is new.
func (s *lacam) nodeFor(at []vertex, parent *node) (n *node, isNew bool) {
	key := hash(at)
	for known := s.explored[key]; known != nil; known = known.sameHash {
		if slices.Equal(known.at, at) {
			return known, false
		}
	}
	n = &node{
		at:          slices.Clone(at),
		order:       s.reorder(parent.order, at),
		parent:      parent,
		sameHash:    s.explored[key],
		constraints: []constraint{{}},
	}
	s.explored[key] = n
	s.bytes += bytesPerNode + bytesPerAgent*len(at)
	return n, true
}

// hash scrambles each pair of agent and vertex, with the constants of SplitMix64, and adds them up.
func hash(at []vertex) (sum uint64) {
	for agent, v := range at {
		x := (uint64(v) + uint64(agent)<<32) * 0x9E3779B97F4A7C15
		sum += (x ^ x>>29) * 0xBF58476D1CE4E5B9
	}
	return sum
}

// applyNextConstraint sets next to the tiles that a node's first untried constraint fixes, and the rest to nowhere.
func (s *lacam) applyNextConstraint(n *node, next []vertex) {
	index := int32(n.tried)
	n.tried++
	for agent := range next {
		next[agent] = nowhere
	}
	for c := n.constraints[index]; c.agents > 0; c = n.constraints[c.parent] {
		next[n.order[c.agents-1]] = c.to
	}
	s.extendConstraint(n, index)
}

// extendConstraint queues the constraints that also fix the next agent: one for each of its moves, in random order.
func (s *lacam) extendConstraint(n *node, parent int32) {
	fixed := n.constraints[parent].agents
	if int(fixed) == len(n.at) {
		return
	}
	v := n.at[n.order[fixed]]
	first := len(n.constraints)
	n.constraints = append(n.constraints, constraint{parent: parent, agents: fixed + 1, to: v})
	for _, u := range s.neighbours(v) {
		n.constraints = append(n.constraints, constraint{parent: parent, agents: fixed + 1, to: u})
		added := n.constraints[first:]
		last := len(added) - 1
		other := s.source.IntN(len(added))
		added[last], added[other] = added[other], added[last]
	}
}

// reorder keeps the order of the agents on their way, and puts those at their goals last.
func (s *lacam) reorder(before []int32, at []vertex) []int32 {
	order := make([]int32, 0, len(before))
	goals := s.goals
	for _, agent := range before {
		if at[agent] != goals[agent] {
			order = append(order, agent)
		}
	}
	for _, agent := range s.byDistance {
		if at[agent] == goals[agent] {
			order = append(order, agent)
		}
	}
	return order
}

// stepsTo lists the configurations that lead to a node.
func stepsTo(last *node) [][]vertex {
	var steps [][]vertex
	for n := last; n != nil; n = n.parent {
		steps = append(steps, n.at)
	}
	slices.Reverse(steps)
	return steps
}
