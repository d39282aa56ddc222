package ch

// A witness is a path that makes an edge or a shortcut needless, by being no longer.
//
// The textbook looks for one with Dijkstra's algorithm. This tries only paths of one or two edges, which needs no
// queue: it notes the distances to the neighbours of one end, and then reads the edges of the other.
// To miss a witness costs an edge, and never a right answer.

// findDetours returns the neighbours to which a node's own edge has a witness. The slice is reused.
//
// Such edges are left by earlier searches that missed. Dropping them is what keeps the graph sparse.
func (b *Builder) findDetours(node int32) []int32 {
	b.detours = b.detours[:0]
	b.noteDistances(node)
	for _, e := range b.edges[node] {
		if b.hasWitness(e.to, e.length) {
			b.detours = append(b.detours, e.to)
		}
	}
	b.forgetDistances(node)
	return b.detours
}

// findShortcuts returns the paths through a node, from one neighbour to another, that have no witness.
// The slice is reused.
func (b *Builder) findShortcuts(node int32) []shortcut {
	b.shortcuts = b.shortcuts[:0]
	edges := b.edges[node]
	for i := range len(edges) - 1 {
		in := edges[i]
		b.noteDistances(in.to)
		b.distances[node] = MaxLength // a witness must avoid it
		for _, out := range edges[i+1:] {
			length := in.length + out.length
			if length < b.distances[out.to] && !b.hasWitness(out.to, length) {
				b.shortcuts = append(b.shortcuts, shortcut{from: in.to, to: out.to, length: length})
			}
		}
		b.forgetDistances(in.to)
	}
	return b.shortcuts
}

func (b *Builder) noteDistances(source int32) {
	distances := b.distances
	for _, e := range b.edges[source] {
		distances[e.to] = e.length
	}
}

func (b *Builder) forgetDistances(source int32) {
	distances := b.distances
	for _, e := range b.edges[source] {
		distances[e.to] = MaxLength
	}
	b.budget.Spend(2 * len(b.edges[source]))
}

// hasWitness reports whether two edges lead from the source to a node within a length.
func (b *Builder) hasWitness(to int32, length int64) bool {
	const stepsToBegin = 10
	distances := b.distances
	for i, e := range b.edges[to] {
		if distances[e.to]+e.length <= length {
			b.budget.Spend(stepsToBegin + i)
			return true
		}
	}
	b.budget.Spend(stepsToBegin + len(b.edges[to]))
	return false
}
