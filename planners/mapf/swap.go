package mapf

import "slices"

// Two agents that meet in a corridor would push each other back and forth for ever. So one backs up
// to the nearest junction and pulls the other after it, and there they pass.

// swapPartner returns the agent that this one should back up for, or nobody. Best is the tile that it wants.
func (s *pibt) swapPartner(agent int32, best vertex) int32 {
	here := s.from[agent]
	if best == here {
		return nobody
	}
	if _, ways := s.waysOn(here, best); ways >= 2 { // there is room to pass at once
		return nobody
	}
	ahead := s.occupant[best]
	if s.undecided(ahead) && s.mustPass(agent, ahead, here, best) && s.junctionBehind(best, here) {
		return ahead
	}
	// Going first into the corridor would only put it in the way of one that follows.
	for _, v := range s.neighbours(here) {
		follower := s.occupant[v]
		if follower == nobody || v == best {
			continue
		}
		if s.mustPass(follower, agent, here, best) && s.junctionBehind(best, here) {
			return follower
		}
	}
	return nobody
}

// waysOn counts the ways on from v, and returns one of them.
// It leaves out the way back, and any dead end where an agent is at its goal.
func (s *pibt) waysOn(back, v vertex) (way vertex, ways int) {
	if s.isNarrow(v) { // the usual case, without a loop
		list := &s.adjacent[v]
		way = list[0] ^ list[1] ^ back // the one that is not back
		if way == nowhere || s.isFilledDeadEnd(way) {
			return nowhere, 0
		}
		return way, 1
	}
	for _, u := range s.neighbours(v) {
		if u != back && !s.isFilledDeadEnd(u) {
			way = u
			ways++
		}
	}
	return way, ways
}

func (s *pibt) isFilledDeadEnd(v vertex) bool {
	return s.isDeadEnd(v) && s.occupant[v] != nobody && s.goals[s.occupant[v]] == v
}

// mustPass imagines one agent pushing another along the corridor, and reports whether that ends
// with the two still in each other's way. The pusher begins on behind, and the pushed on ahead.
func (s *pibt) mustPass(pusher, pushed int32, behind, ahead vertex) bool {
	for s.toGoal[pusher].nearer(behind, ahead) {
		way, ways := s.waysOn(behind, ahead)
		if ways >= 2 {
			return false // the pushed agent can step aside
		}
		if ways == 0 {
			break
		}
		behind, ahead = ahead, way
	}
	pushedWantsBack := s.toGoal[pushed].nearer(ahead, behind)
	return pushedWantsBack && (behind == s.goals[pusher] || s.toGoal[pusher].nearer(behind, ahead))
}

// junctionBehind reports whether backing up from v, away from ahead, comes to a junction.
func (s *pibt) junctionBehind(ahead, v vertex) bool {
	origin := ahead
	for v != origin { // the corridor may be a loop
		way, ways := s.waysOn(ahead, v)
		if ways != 1 {
			return ways >= 2
		}
		ahead, v = v, way
	}
	return false
}

// backAway reorders an agent's choices so that the moves away from its goal come first, and those toward it last.
// The moves away keep their order, so that at a junction it takes the branch that hinders others least.
func backAway(choices []vertex, here vertex) {
	slices.Reverse(choices)
	slices.Reverse(choices[:slices.Index(choices, here)])
}
