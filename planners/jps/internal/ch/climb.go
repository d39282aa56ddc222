package ch

import "math/bits"

// search is one side of a query.
type search struct {
	ways    []key   // by rank: the shortest way up to it, and the rank before. A source is before itself
	below   []int32 // the ranks that it reached below the core
	entries []Link  // those at which it entered the core
}

// climb finds the shortest upward way to every node that has one, as far as the core.
//
// The textbook runs Dijkstra's algorithm. The tricks are:
//   - Upward edges make no cycle, so it is enough to visit the nodes from the lowest to the highest.
//     A bit for each rank then takes the place of the priority queue.
//   - Stall-on-demand: the search does not go on from a node that it could reach more cheaply from above.
func (h *Hierarchy) climb(s *search, sources []Link) {
	ways := s.ways
	pending := h.pending
	lowest := int32(0)
	for _, source := range sources {
		rank := h.ranks[source.Node]
		ways[rank] = min(ways[rank], newKey(source.Length, rank))
		pending[rank>>6] |= 1 << (rank & 63)
		lowest = max(lowest, rank)
	}
	coreWords := (h.core + 63) / 64 // the core ends with a word, unless it is the whole graph
	for word := lowest >> 6; word >= coreWords; word-- {
		for pending[word] != 0 {
			bit := int32(bits.Len64(pending[word]) - 1)
			pending[word] &^= 1 << (bit & 63)
			rank := word<<6 | bit
			s.below = append(s.below, rank)
			if h.isStalled(ways, rank) {
				continue
			}
			way := ways[rank]
			for _, e := range h.edgesUp(rank) {
				ways[e.to] = min(ways[e.to], way.then(e.way))
				pending[e.to>>6] |= 1 << (e.to & 63)
			}
		}
	}
	s.collectEntries(pending[:coreWords])
}

func (h *Hierarchy) isStalled(ways []key, rank int32) bool {
	fromAbove := unreached
	for _, e := range h.edgesUp(rank) {
		fromAbove = min(fromAbove, ways[e.to].then(e.way))
	}
	return fromAbove.length() < ways[rank].length()
}

// collectEntries empties a set of ranks in the core into the list of entries.
func (s *search) collectEntries(pending []uint64) {
	entries := s.entries
	for i, word := range pending {
		for ; word != 0; word &= word - 1 {
			rank := int32(i<<6 | bits.TrailingZeros64(word))
			if way := s.ways[rank]; way < unreached { // a way that is too long to count leaves it so
				entries = append(entries, Link{Node: rank, Length: way.length()})
			}
		}
	}
	clear(pending)
	s.entries = entries
}

func (s *search) forget() {
	for _, rank := range s.below {
		s.ways[rank] = unreached
	}
	for _, entry := range s.entries {
		s.ways[entry.Node] = unreached
	}
	s.below = s.below[:0]
	s.entries = s.entries[:0]
}
