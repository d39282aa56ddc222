package mapf

import "pathlab/sim/queue"

// sipp is safe-interval path planning (Phillips and Likhachev): A* for one agent among the reserved paths of others.
//
// A safe interval is a stretch of time in which a tile is free. Interval i of a tile is the one before its
// reservation i. An agent can wait out the interval, so only its earliest arrival in each one matters.
// The states of the search are therefore intervals, which are far fewer than pairs of tile and step.
type sipp struct {
	*instance
	reserved reservationTable
	expanded int // over all searches
	// extraWeight, in sixteenths, makes it weighted A*: f = g + h + extraWeight·h. In heavy traffic, that finds
	// a path that is nearly the quickest with a fraction of the expansions.
	extraWeight int32

	// The state of the latest search.
	generation int32       // counts the searches, so that tiles need not be cleared for each
	tiles      []tileIndex // by vertex
	earliest   []int32     // by interval of each tile reached: the earliest arrival plus one, or 0 for none
	arrivals   []arrival
	open       queue.Heap[int32] // indices in arrivals
	goalFree   int32             // the step from which the agent can stay at its goal
}

// distanceBits is enough for any distance, since a map has at most 2²⁴ tiles.
const distanceBits = 24

// tileIndex says where a tile's intervals begin in sipp.earliest.
type tileIndex struct{ generation, first int32 }

// arrival is a way into a safe interval.
type arrival struct {
	at       vertex
	interval int32
	time     int32 // A*'s g
	distance int32 // to the goal: A*'s h
	parent   int32 // an index in sipp.arrivals
}

func newSIPP(problem *instance, reserved reservationTable) *sipp {
	return &sipp{instance: problem, reserved: reserved, tiles: make([]tileIndex, len(reserved))}
}

// quickestPath returns an agent's quickest path among the reserved ones, or nil if none arrives by the deadline.
// With an extra weight, it may return a slower one that also arrives by then.
func (s *sipp) quickestPath(agent, deadline int32) []vertex {
	goal := s.goals[agent]
	s.goalFree = s.reserved.freeFrom(goal)
	if s.goalFree > deadline {
		return nil
	}
	s.generation++
	s.arrivals = s.arrivals[:0]
	s.earliest = s.earliest[:0]
	s.open.Clear()
	s.relax(arrival{at: s.starts[agent], distance: s.distances[agent]})

	for s.open.Len() > 0 {
		_, index := s.open.Pop()
		current := s.arrivals[index]
		if *s.earliestIn(current.at, current.interval) <= current.time {
			continue // an earlier arrival has been found since
		}
		s.expanded++
		leaveBy := int32(forever) // the step at which the agent must be on another tile
		if here := s.reserved[current.at]; int(current.interval) < len(here) {
			leaveBy = here[current.interval].from
		} else if current.at == goal { // in the interval that never ends
			return s.pathTo(index)
		}
		s.expand(index, &s.toGoal[agent], leaveBy, deadline)
	}
	return nil
}

// expand tries every safe interval of every neighbour that the agent can move into in time.
func (s *sipp) expand(index int32, toGoal *distanceTable, leaveBy, deadline int32) {
	current := s.arrivals[index]
	for _, v := range s.neighbours(current.at) {
		distance := current.distance + 1
		if toGoal.nearer(current.at, v) {
			distance = current.distance - 1
		}
		there := s.reserved[v]
		latest := min(leaveBy, deadline-distance)
		time := current.time + 1
		for i := firstEndingFrom(there, time); time <= latest; i++ {
			isLast := i == len(there)
			swaps := i > 0 && there[i-1].until == time-1 && there[i-1].next == current.at
			if !swaps && (isLast || time < there[i].from) {
				s.relax(arrival{at: v, interval: int32(i), time: time, distance: distance, parent: index})
			}
			if isLast {
				break
			}
			time = there[i].until + 1
		}
	}
}

// relax opens an arrival if it is the earliest in its interval so far.
func (s *sipp) relax(a arrival) {
	if tile := &s.tiles[a.at]; tile.generation != s.generation {
		*tile = tileIndex{generation: s.generation, first: int32(len(s.earliest))}
		intervals := len(s.reserved[a.at]) + 1
		s.earliest = append(s.earliest, make([]int32, intervals)...)
	}
	earliest := s.earliestIn(a.at, a.interval)
	if *earliest != 0 && *earliest <= a.time+1 {
		return
	}
	*earliest = a.time + 1
	s.arrivals = append(s.arrivals, a)
	// No path ends before the goal is free. Among equal f, the arrival nearest the goal goes first.
	f := 16*int64(max(a.time+a.distance, s.goalFree)) + int64(s.extraWeight)*int64(a.distance)
	s.open.Push(f<<distanceBits|int64(a.distance), int32(len(s.arrivals)-1))
}

func (s *sipp) earliestIn(v vertex, interval int32) *int32 {
	return &s.earliest[s.tiles[v].first+interval]
}

// pathTo follows the parents back from an arrival. Between two arrivals, the agent waits on the first one's tile.
func (s *sipp) pathTo(index int32) []vertex {
	current := &s.arrivals[index]
	path := make([]vertex, current.time+1)
	for step := current.time; step >= 0; step-- {
		if step < current.time {
			current = &s.arrivals[current.parent]
		}
		path[step] = current.at
	}
	return path
}
