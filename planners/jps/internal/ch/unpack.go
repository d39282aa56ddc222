package ch

import "slices"

// unpack appends the nodes of the path through a meeting, with each shortcut replaced by what it stands for.
func (h *Hierarchy) unpack(path []int32, m meeting) []int32 {
	// Each side's half is listed from its own end upward.
	head := h.appendClimb(path, &h.searches[forward], m.tops[forward])
	tail := h.appendClimb(h.tail[:0], &h.searches[backward], m.tops[backward])
	// In the core, whichever is the lower climbs on, until the two are at one node.
	for from, to := m.tops[forward], m.tops[backward]; from != to; {
		next := h.row(from)[to].rank()
		if from > to {
			head = h.appendStep(head, from, next)
			from = next
		} else {
			tail = h.appendStep(tail, to, next)
			to = next
		}
	}
	h.tail = tail
	slices.Reverse(tail)
	return append(head, tail[1:]...)
}

// appendClimb appends the way by which a search reached a rank.
func (h *Hierarchy) appendClimb(path []int32, s *search, rank int32) []int32 {
	before := s.ways[rank].rank()
	if before == rank {
		return append(path, h.nodes[rank])
	}
	return h.appendStep(h.appendClimb(path, s, before), before, rank)
}

// appendStep appends the nodes after one rank, up to a higher one to which it has an edge.
func (h *Hierarchy) appendStep(path []int32, lower, higher int32) []int32 {
	return append(h.appendInside(path, h.edgeBetween(lower, higher), true), h.nodes[higher])
}

// appendInside appends the nodes that an edge passes between its ends.
func (h *Hierarchy) appendInside(path []int32, edge int32, upward bool) []int32 {
	for parts := h.halves[edge]; parts.middle != none; parts = h.halves[edge] {
		down, up := parts.toLower, parts.toHigher
		if !upward {
			down, up = up, down
		}
		path = append(h.appendInside(path, down, false), parts.middle)
		edge = up
		upward = true
	}
	return path
}
