package mapf

import "slices"

// pibt makes one step for all agents, by priority inheritance with backtracking (Okumura and others, 2022).
//
// In order of priority, each agent claims its best tile. An agent that stands there inherits that priority,
// and must move at once. If it cannot, the first agent backtracks, and tries its next best tile.
type pibt struct {
	*instance
	from, to []vertex // by agent. An agent that has yet to choose goes to nowhere
	occupant []int32  // by vertex: who stands there now
	claimant []int32  // by vertex: who will stand there
}

func newPIBT(problem *instance) *pibt {
	return &pibt{
		instance: problem,
		occupant: slices.Repeat([]int32{nobody}, len(problem.adjacent)),
		claimant: slices.Repeat([]int32{nobody}, len(problem.adjacent)),
	}
}

// step fills in the tiles of to that are not fixed already, and reports whether it could.
func (s *pibt) step(from, to []vertex, order []int32) bool {
	s.from, s.to = from, to
	for agent, v := range from {
		s.occupant[v] = int32(agent)
	}
	ok := s.claimFixed() && s.moveAll(order)
	for agent, v := range from {
		s.occupant[v] = nobody
		if to[agent] != nowhere {
			s.claimant[to[agent]] = nobody
		}
	}
	return ok
}

// claimFixed claims the tiles that a constraint has fixed, and reports whether they are free of conflicts.
func (s *pibt) claimFixed() bool {
	for agent, v := range s.to {
		if v == nowhere {
			continue
		}
		if !s.available(int32(agent), v) {
			return false
		}
		s.claimant[v] = int32(agent)
	}
	return true
}

func (s *pibt) moveAll(order []int32) bool {
	from, to := s.from, s.to
	for _, agent := range order {
		if to[agent] != nowhere {
			continue
		}
		if v := from[agent]; v == s.goals[agent] && s.claimant[v] == nobody {
			s.claim(agent, v) // it stays at its goal, as most do late in a plan
		} else if !s.move(agent) {
			return false
		}
	}
	return true
}

func (s *pibt) claim(agent int32, v vertex) {
	s.to[agent] = v
	s.claimant[v] = agent
}

// undecided reports whether there is an agent, and it has yet to choose its tile.
func (s *pibt) undecided(agent int32) bool { return agent != nobody && s.to[agent] == nowhere }

// available reports whether an agent can take a tile without sharing it or swapping.
func (s *pibt) available(agent int32, v vertex) bool {
	other := s.occupant[v]
	return s.claimant[v] == nobody && (other == nobody || other == agent || s.to[other] != s.from[agent])
}

// move gives an agent the best tile that it can get. If it can get none, it stays, and move returns false.
func (s *pibt) move(agent int32) bool {
	here := s.from[agent]
	var memory [5]vertex
	choices := s.rankChoices(agent, &memory)
	partner := s.swapPartner(agent, choices[0])
	if partner != nobody {
		backAway(choices, here)
	}
	for i, v := range choices {
		if !s.available(agent, v) {
			continue
		}
		s.claim(agent, v)
		if other := s.occupant[v]; s.undecided(other) && !s.move(other) {
			continue // the other stays, and has taken back the claim
		}
		if i == 0 && s.undecided(partner) && s.claimant[here] == nobody {
			s.claim(partner, here) // it pulls its partner after it
		}
		return true
	}
	s.claim(agent, here)
	return false
}

// A choice's penalty has three parts, a byte each, so that a higher part outweighs all those below it:
// the distance to the goal, then the hindrance to other agents, then a random tie-break.
const (
	waitPenalty     = 1 << 16
	awayPenalty     = 2 << 16
	displacePenalty = 1 << 8 // for pushing an agent off its goal
	hinderPenalty   = 2 << 8 // for getting in an agent's way
	tieBreakBits    = 8
)

// rankChoices returns an agent's tile and its neighbours, the one with the least penalty first.
func (s *pibt) rankChoices(agent int32, choices *[5]vertex) []vertex {
	here := s.from[agent]
	neighbours := s.neighbours(here)
	toGoal := &s.toGoal[agent]
	if len(neighbours) == 2 { // in a corridor, the distance alone usually settles it
		first := toGoal.away(here, neighbours[0])
		if first != toGoal.away(here, neighbours[1]) {
			choices[0] = neighbours[first]
			choices[1] = here
			choices[2] = neighbours[1-first]
			return choices[:3]
		}
	}
	var occupants [4]int32
	crowded := false
	for i, v := range neighbours {
		occupants[i] = s.occupant[v]
		crowded = crowded || occupants[i] != nobody
	}

	randomBits := s.source.Uint64()
	choices[0] = here
	penalties := [5]uint32{waitPenalty}
	for i, v := range neighbours {
		away := toGoal.away(here, v)
		penalty := awayPenalty*away + uint32(uint8(randomBits))
		randomBits >>= tieBreakBits
		for j := 0; crowded && j < len(neighbours); j++ {
			switch other := occupants[j]; {
			case other == nobody:
			case j != i: // it may follow through here, and the move is in its way if it wants the same one
				penalty += hinderPenalty * (1 - s.toGoal[other].away(here, v))
			case s.to[other] != nowhere: // it stands on v, and has chosen already
			case away == 1 && s.isNarrow(v): // a siding is worth taking, whoever stands in it
			case s.goals[other] == v:
				penalty += displacePenalty
			default: // it stands on v, and the move is in its way if it wants to come here
				penalty += hinderPenalty * s.toGoal[other].away(here, v)
			}
		}
		// Insertion sort, which is the quickest for five.
		k := i + 1
		for ; k > 0 && penalties[k-1] > penalty; k-- {
			penalties[k] = penalties[k-1]
			choices[k] = choices[k-1]
		}
		penalties[k] = penalty
		choices[k] = v
	}
	return choices[:len(neighbours)+1]
}
