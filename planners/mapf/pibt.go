package mapf

const nobody = -1

// pibt makes one step for all agents, by priority inheritance with backtracking: in order of
// priority each takes its best tile, and whoever stands there must move on or refuse.
type pibt struct {
	*Planner
	from, to      []vertex
	here, claimed []int32 // by vertex: who stands there now, and who will
}

func newPIBT(p *Planner) *pibt {
	s := &pibt{Planner: p, here: make([]int32, len(p.links)), claimed: make([]int32, len(p.links))}
	for v := range s.here {
		s.here[v], s.claimed[v] = nobody, nobody
	}
	return s
}

// step fills in the tiles of to that are not fixed already, and reports whether it could.
func (s *pibt) step(from, to []vertex, order []int32) bool {
	s.from, s.to = from, to
	ok := true
	for agent, v := range from {
		s.here[v] = int32(agent)
	}
	for agent, v := range to {
		if v != nowhere {
			ok = ok && s.available(int32(agent), v)
			s.claimed[v] = int32(agent)
		}
	}
	for i := 0; ok && i < len(order); i++ {
		if agent := order[i]; to[agent] != nowhere {
			continue
		} else if v := from[agent]; v == s.goals[agent] && s.claimed[v] == nobody { // the usual case, late in a plan
			to[agent], s.claimed[v] = v, agent
		} else {
			ok = s.move(agent)
		}
	}
	for agent, v := range from {
		if s.here[v] = nobody; to[agent] != nowhere {
			s.claimed[to[agent]] = nobody
		}
	}
	return ok
}

// available reports whether an agent can take a tile without sharing it or swapping.
func (s *pibt) available(agent int32, v vertex) bool {
	other := s.here[v]
	return s.claimed[v] == nobody && (other == nobody || other == agent || s.to[other] != s.from[agent])
}

func (s *pibt) move(agent int32) bool {
	var buffer [5]vertex
	v := s.from[agent]
	choices := s.rank(agent, &buffer)
	partner := s.swapPartner(agent, choices[0])
	for i := range choices {
		u := choices[i]
		if partner != nobody { // it backs up, and draws its partner after it
			u = choices[len(choices)-1-i]
		}
		if !s.available(agent, u) {
			continue
		}
		s.to[agent], s.claimed[u] = u, agent
		if other := s.here[u]; other != nobody && s.to[other] == nowhere && !s.move(other) {
			continue
		}
		if i == 0 && partner != nobody && s.to[partner] == nowhere && s.claimed[v] == nobody {
			s.to[partner], s.claimed[v] = v, partner
		}
		return true
	}
	s.to[agent], s.claimed[v] = v, agent
	return false
}

// rank orders an agent's tile and its neighbours: nearest the goal first, then those that hinder
// other agents least, then at random.
func (s *pibt) rank(agent int32, buffer *[5]vertex) []vertex {
	const (
		same, farther = 1 << 16, 2 << 16
		inTheWay      = 2 << 8 // of an agent beside it, or of the one that comes from there
		displacing    = 1 << 8 // an agent that is at its goal
	)
	v, dice := s.from[agent], s.source.Uint64()
	around := s.links[v].list()
	var beside [4]int32
	crowded := false
	for i, u := range around {
		beside[i] = s.here[u]
		crowded = crowded || beside[i] != nobody
	}
	keys := [5]uint32{same}
	buffer[0] = v
	for i, u := range around {
		key := uint32(dice>>(8*i))&0xFF | farther*s.compasses[agent].farther(v, u)
		for j := 0; crowded && j < len(around); j++ {
			switch other := beside[j]; {
			case other == nobody:
			case j != i:
				key += inTheWay * (1 - s.compasses[other].farther(v, u))
			case s.to[other] != nowhere:
			case s.goals[other] == u:
				key += displacing
			default:
				key += inTheWay * s.compasses[other].farther(v, u)
			}
		}
		k := i + 1
		for ; k > 0 && keys[k-1] > key; k-- {
			keys[k], buffer[k] = keys[k-1], buffer[k-1]
		}
		keys[k], buffer[k] = key, u
	}
	return buffer[:len(around)+1]
}
