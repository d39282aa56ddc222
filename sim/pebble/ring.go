package pebble

import "slices"

// A ring is a corridor that is closed on itself. Every agent can reach every tile, but none can overtake another.

func (r *region) isRing() bool {
	return !slices.ContainsFunc(r.neighbours, func(neighbours []tile) bool { return len(neighbours) != 2 })
}

// keepsOrderOnRing reports whether the goals lie round the ring in the same order as the starts.
func (r *region) keepsOrderOnRing() bool {
	ring := r.follow(0, r.neighbours[0][0])[1:]
	before := orderOn(ring, r.starts)
	after := orderOn(ring, r.goals)
	first := slices.Index(after, before[0])
	return slices.Equal(before, slices.Concat(after[first:], after[:first]))
}

// orderOn lists the agents in the order in which they stand on a ring.
func orderOn(ring, at []tile) (order []int) {
	agentOn := make(map[tile]int, len(at))
	for agent, t := range at {
		agentOn[t] = agent
	}
	for _, t := range ring {
		if agent, taken := agentOn[t]; taken {
			order = append(order, agent)
		}
	}
	return order
}
