package mapf

// Two agents that meet in a corridor would push each other back and forth for ever. So one backs up
// to the nearest junction and draws the other after it, and there they pass.

// swapPartner returns the agent that this one should back up for, or nobody. Best is the tile that it wants.
func (s *pibt) swapPartner(agent int32, best vertex) int32 {
	v := s.from[agent]
	if best == v {
		return nobody
	}
	if _, ways := s.onward(v, best); ways >= 2 { // there is room to pass at once
		return nobody
	}
	if ahead := s.here[best]; ahead != nobody && s.to[ahead] == nowhere && s.mustPass(agent, ahead, v, best) && s.junctionBehind(best, v) {
		return ahead
	}
	// Going first into the corridor would only put it in the way of one that follows.
	for _, u := range s.links[v].list() {
		if behind := s.here[u]; behind != nobody && u != best && s.mustPass(behind, agent, v, best) && s.junctionBehind(best, v) {
			return behind
		}
	}
	return nobody
}

// onward counts the ways on from a tile, other than back or into a dead end where an agent has parked.
func (s *pibt) onward(back, v vertex) (way vertex, ways int) {
	for _, u := range s.links[v].list() {
		if parked := s.here[u]; u != back && (s.links[u][1] != nowhere || parked == nobody || s.goals[parked] != u) {
			way, ways = u, ways+1
		}
	}
	return way, ways
}

// mustPass imagines one agent pushing another along the corridor, and reports whether that ends
// with the two still in each other's way.
func (s *pibt) mustPass(pusher, pushed int32, behind, ahead vertex) bool {
	for s.compasses[pusher].nearer(behind, ahead) {
		way, ways := s.onward(behind, ahead)
		if ways >= 2 {
			return false
		} else if ways == 0 {
			break
		}
		behind, ahead = ahead, way
	}
	return s.compasses[pushed].nearer(ahead, behind) && (behind == s.goals[pusher] || s.compasses[pusher].nearer(behind, ahead))
}

// junctionBehind reports whether backing up from a tile, away from another, comes to a junction.
func (s *pibt) junctionBehind(ahead, v vertex) bool {
	for origin := ahead; v != origin; {
		way, ways := s.onward(ahead, v)
		if ways != 1 {
			return ways >= 2
		}
		ahead, v = v, way
	}
	return false
}
