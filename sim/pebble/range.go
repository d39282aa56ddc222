package pebble

import "slices"

// This file finds how far one agent can get, if all the others help it. The idea is the division into subproblems
// of Kornhauser, Miller and Spirakis (1984), which Yu and Rus (2015) extended to rotations.
//
// An empty tile is called a hole. Each step along a corridor takes one hole from ahead of the agent, and leaves it
// behind. So an agent with three holes ahead of it can go three steps. If that brings it to a junction with a hole
// to spare, it can change places with other agents there. If not, it is confined to the corridor for ever.

// agentRange is where an agent can go. It is either an area or a stretch of one corridor.
type agentRange struct {
	confined bool
	// An area is a set of junctions that agents can travel between, with as much of their corridors as they can enter.
	area tile
	// A stretch begins here, and is as many steps long as there are holes. The offset is negative if the holes would
	// take the agent past a dead end.
	from place
}

// room is a layout with the holes of one configuration.
type room struct {
	*layout
	holes      int
	holesBelow []int // by tile: those in its part of the breadth-first tree
	areas      partition
}

func (l *layout) roomAround(agents []tile) *room {
	r := &room{layout: l, holesBelow: slices.Repeat([]int{1}, len(l.parent)), areas: slices.Clone(l.joined)}
	for _, t := range agents {
		r.holesBelow[t] = 0
	}
	for t := len(l.parent) - 1; t > 0; t-- {
		r.holesBelow[l.parent[t]] += r.holesBelow[t]
	}
	r.holes = r.holesBelow[0]
	for _, corridor := range l.corridors {
		steps := len(corridor) - 1
		first, last := corridor[0], corridor[steps]
		if l.isJunction(first) && l.isJunction(last) && r.holes >= l.spareAt(first)+steps+l.spareAt(last) {
			r.areas.join(first, last)
		}
	}
	return r
}

// ranges returns the range of each agent of a configuration.
func (l *layout) ranges(agents []tile) []agentRange {
	room := l.roomAround(agents)
	ranges := make([]agentRange, len(agents))
	for agent, t := range agents {
		ranges[agent] = room.rangeFrom(t)
	}
	return ranges
}

// rangeFrom returns the range of the agent on a tile.
func (r *room) rangeFrom(t tile) agentRange {
	for _, at := range r.places[t] {
		corridor := r.corridors[at.corridor]
		var holesBefore int // those on the side of the corridor's first tile
		if at.offset > 0 {
			holesBefore = r.holesAcross(t, corridor[at.offset-1])
		} else {
			holesBefore = r.holes - r.holesAcross(t, corridor[1])
		}
		from := place{corridor: at.corridor, offset: at.offset - holesBefore}
		steps := len(corridor) - 1
		first, last := corridor[0], corridor[steps]
		leavesByFirst := r.isJunction(first) && from.offset <= -r.spareAt(first)
		leavesByLast := r.isJunction(last) && from.offset+r.holes >= steps+r.spareAt(last)
		switch {
		case !leavesByFirst && !leavesByLast:
			return agentRange{confined: true, from: from}
		case leavesByFirst && t != first:
			return agentRange{area: r.areas.find(first)}
		case leavesByLast && t != last:
			return agentRange{area: r.areas.find(last)}
		}
		// It stands on a junction, and another of that junction's corridors may still confine it.
	}
	return agentRange{area: r.areas.find(t)}
}

// holesAcross counts the holes on the far side of a bridge. Every bridge is an edge of the tree.
func (r *room) holesAcross(from, to tile) int {
	if r.parent[to] == from {
		return r.holesBelow[to]
	}
	return r.holes - r.holesBelow[from]
}

// contains reports whether a tile is in a range.
func (r *room) contains(within agentRange, t tile) bool {
	isInArea := func(t tile) bool { return !within.confined && r.areas.find(t) == within.area }
	for _, at := range r.places[t] {
		corridor := r.corridors[at.corridor]
		steps := len(corridor) - 1
		first, last := corridor[0], corridor[steps]
		intoStretch := at.offset - within.from.offset
		switch {
		case within.confined && at.corridor == within.from.corridor:
			return 0 <= intoStretch && intoStretch <= r.holes
		case isInArea(first) && at.offset <= r.holes-r.spareAt(first):
			return true
		case isInArea(last) && steps-at.offset <= r.holes-r.spareAt(last):
			return true
		}
	}
	return isInArea(t)
}
