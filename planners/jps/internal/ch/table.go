package ch

// coreSize chooses how many nodes the table covers. It takes 8 bytes for each pair of them, so 8 or 32 MB.
// The smaller table stays in the processor's cache, and the larger one shortens the climb in a large graph.
func coreSize(nodes, edges int) int {
	const largeGraph = 100_000
	if edges < largeGraph {
		return min(nodes, 1024)
	}
	return min(nodes, 2048)
}

// fillTable works out the distances within the core, from the highest node down.
//
// The textbook searches from each node. But a shortest path from a node to a higher one starts with an edge upward,
// and the distances from the top of that edge are in the table already. So a row is the least of a few earlier rows.
func (h *Hierarchy) fillTable(core int, budget *Budget) {
	h.core = int32(core)
	h.table = make([]key, h.core*h.core)
	for rank := range h.core {
		row := h.row(rank)[:rank]
		for higher := range row {
			row[higher] = unreached
		}
		for _, e := range h.edgesUp(rank) {
			firstStep := newKey(e.way.length(), e.to)
			for higher, onward := range h.row(e.to)[:len(row)] {
				row[higher] = min(row[higher], onward.then(firstStep))
			}
			budget.Spend(len(row))
		}
		for higher, way := range row {
			h.row(int32(higher))[rank] = way
		}
		budget.Spend(4 * len(row))
	}
}

func (h *Hierarchy) row(rank int32) []key { return h.table[rank*h.core:][:h.core] }
