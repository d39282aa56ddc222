package mapf

import (
	"cmp"
	"slices"
)

// searchBytes bounds the configurations that a search keeps.
const searchBytes = 600 << 20

// configuration is where every agent is at one step.
type configuration struct {
	at     []vertex
	order  []int32 // by priority: longest away from its goal first
	parent *configuration
	twin   *configuration // another with the same hash
	// Its successors are made lazily, each under one more constraint than an earlier one.
	constraints []constraint
	tried       int
}

// constraint fixes the next tile of the agent at place depth−1 in the order, on top of its parent's.
type constraint struct {
	parent, depth int32
	to            vertex
}

// search goes depth first through configurations. PIBT proposes each, and because constraints
// on it are added lazily, every successor comes up in the end: the search is complete.
func (p *Planner) search(proceed func() bool) Outcome {
	const restartOneIn = 1000
	steps, n := newPIBT(p), len(p.starts)
	precedence := make([]int32, n)
	for agent := range precedence {
		precedence[agent] = int32(agent)
	}
	slices.SortStableFunc(precedence, func(a, b int32) int { return cmp.Compare(p.distances[b], p.distances[a]) })
	root := &configuration{at: p.starts, order: precedence, constraints: []constraint{{}}}
	stack, known, next := []*configuration{root}, map[uint64]*configuration{hash(root.at): root}, make([]vertex, n)
	for bytes := 0; len(stack) > 0; bytes += 80 {
		c := stack[len(stack)-1]
		switch {
		case slices.Equal(c.at, p.goals):
			p.adopt(c)
			return Solved
		case c.tried == len(c.constraints):
			stack = stack[:len(stack)-1]
			continue
		case bytes > searchBytes || !proceed():
			return GaveUp
		}
		if p.constrain(c, next); !steps.step(c.at, next, c.order) {
			continue
		}
		key := hash(next)
		successor := known[key]
		for successor != nil && !slices.Equal(successor.at, next) {
			successor = successor.twin
		}
		if successor == nil {
			successor = &configuration{at: slices.Clone(next), order: p.reorder(c.order, precedence, next), parent: c, twin: known[key], constraints: []constraint{{}}}
			known[key], bytes = successor, bytes+8*n+200
		} else if p.source.IntN(restartOneIn) == 0 { // out of a part of the search that leads nowhere
			successor = root
		}
		stack = append(stack, successor)
	}
	return Impossible
}

func hash(at []vertex) (sum uint64) {
	for agent, v := range at {
		x := (uint64(v) + uint64(agent)<<32) * 0x9E3779B97F4A7C15
		sum += (x ^ x>>29) * 0xBF58476D1CE4E5B9
	}
	return sum
}

// constrain takes a configuration's next constraint, writes it into next, and queues its refinements.
func (p *Planner) constrain(c *configuration, next []vertex) {
	index := int32(c.tried)
	c.tried++
	for agent := range next {
		next[agent] = nowhere
	}
	for k := c.constraints[index]; k.depth > 0; k = c.constraints[k.parent] {
		next[c.order[k.depth-1]] = k.to
	}
	if depth, first := c.constraints[index].depth, len(c.constraints); int(depth) < len(next) {
		v := c.at[c.order[depth]]
		c.constraints = append(c.constraints, constraint{index, depth + 1, v})
		for i, u := range p.links[v].list() {
			c.constraints = append(c.constraints, constraint{index, depth + 1, u})
			fresh, j := c.constraints[first:], p.source.IntN(i+2)
			fresh[i+1], fresh[j] = fresh[j], fresh[i+1]
		}
	}
}

// reorder keeps the order of the agents on their way, and puts those at their goals last.
func (p *Planner) reorder(before, precedence []int32, at []vertex) []int32 {
	order := make([]int32, 0, len(before))
	for _, agent := range before {
		if at[agent] != p.goals[agent] {
			order = append(order, agent)
		}
	}
	for _, agent := range precedence {
		if at[agent] == p.goals[agent] {
			order = append(order, agent)
		}
	}
	return order
}

func (p *Planner) adopt(last *configuration) {
	steps := 0
	for c := last; c.parent != nil; c = c.parent {
		steps++
	}
	p.paths, p.refiner = make([][]vertex, len(p.goals)), nil
	for c := last; c != nil; c, steps = c.parent, steps-1 {
		for agent, v := range c.at {
			if p.paths[agent] == nil && v != p.goals[agent] {
				p.paths[agent] = make([]vertex, steps+2)
				p.paths[agent][steps+1] = p.goals[agent]
			}
			if path := p.paths[agent]; path != nil {
				path[steps] = v
			}
		}
	}
	for agent, path := range p.paths {
		if path == nil {
			p.paths[agent] = []vertex{p.goals[agent]}
		}
	}
}
