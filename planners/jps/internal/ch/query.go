package ch

// The two sides of a query.
const (
	forward  = 0
	backward = 1
)

// meeting is a path, as the rank at which each side's climb ends. They are one node, or both are in the core.
type meeting struct {
	length int64
	tops   [2]int32 // by side
}

// AppendPath appends the nodes of the shortest path from any source to any target, or nothing if there is none.
// The length of a source or target is added to that of a path which uses it.
func (h *Hierarchy) AppendPath(path []int32, sources, targets []Link) []int32 {
	h.climb(&h.searches[forward], sources)
	h.climb(&h.searches[backward], targets)
	best := meeting{length: MaxLength}
	h.meetBelowCore(&best)
	h.meetInCore(&best)
	if best.length < MaxLength {
		path = h.unpack(path, best)
	}
	h.searches[forward].forget()
	h.searches[backward].forget()
	return path
}

func (h *Hierarchy) meetBelowCore(best *meeting) {
	for _, rank := range h.searches[forward].below {
		length := h.searches[forward].ways[rank].length() + h.searches[backward].ways[rank].length()
		if length < best.length {
			*best = meeting{length: length, tops: [2]int32{rank, rank}}
		}
	}
}

// meetInCore finds the best pair of entries, one from each side.
//
// The textbook looks up every pair in the table. The trick is to rule out most entries first, by a lower bound.
func (h *Hierarchy) meetInCore(best *meeting) {
	from := h.promising(forward, h.searches[forward].entries, h.searches[backward].entries, best)
	to := h.promising(backward, h.searches[backward].entries, from, best)
	for _, entry := range to {
		h.tryEntry(backward, entry.Node, from, best)
	}
}

// tryEntry finds the best path through one side's entry, and keeps it if it is the best so far.
func (h *Hierarchy) tryEntry(side int, rank int32, others []Link, best *meeting) {
	onward := nearest(h.row(rank), others)
	length := h.searches[side].ways[rank].length() + onward.length()
	if length < best.length {
		best.length = length
		best.tops[side] = rank
		best.tops[1-side] = onward.rank()
	}
}

// nearest returns the shortest way from the node of a row to one end of the query, and the entry that it uses.
func nearest(row []key, entries []Link) key {
	least := unreached
	for _, entry := range entries {
		least = min(least, row[entry.Node].then(newKey(entry.Length, entry.Node)))
	}
	return least
}

// promising moves to the front those of a side's entries that might lead to a better path, and returns them.
//
// It takes the entry closest to the other end as a pivot. By the triangle inequality,
// the distance from an entry a to an entry b is at least that from the pivot to a, less that from the pivot to b.
func (h *Hierarchy) promising(side int, own, others []Link, best *meeting) []Link {
	if len(own) == 0 || len(others) == 0 {
		return nil
	}
	pivot := unreached
	for _, entry := range others {
		pivot = min(pivot, newKey(entry.Length, entry.Node))
	}
	fromPivot := h.row(pivot.rank())
	// The best entry for the pivot is likely to be the best of all, which gives the bounds something to beat.
	if likely := nearest(fromPivot, own); likely < unreached {
		h.tryEntry(side, likely.rank(), others, best)
	}
	mostSaved := int64(-MaxLength) // by ending at the other end and not at the pivot
	for _, entry := range others {
		mostSaved = max(mostSaved, fromPivot[entry.Node].length()-entry.Length)
	}
	kept := 0
	for i, entry := range own {
		if entry.Length+fromPivot[entry.Node].length()-mostSaved < best.length {
			own[i], own[kept] = own[kept], own[i]
			kept++
		}
	}
	return own[:kept]
}
