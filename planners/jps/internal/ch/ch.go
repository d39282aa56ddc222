// Package ch is a contraction hierarchy (Geisberger, Sanders, Schultes and Delling) for an undirected graph.
//
// To contract a node is to remove it, and to add a shortcut between two of its neighbours wherever the only
// shortest path led through it. The nodes are contracted one by one, and a later one counts as higher.
// With all the shortcuts, any two nodes have a shortest path that first only climbs and then only descends.
// So a query searches upward from both ends, and sees very few nodes.
//
// Most of those are among the highest, which are called the core. A table holds the distances within the core,
// so the searches stop where they enter it.
package ch

const (
	// MaxNodes is the most nodes that a graph may have.
	MaxNodes = 1 << nodeBits
	// MaxEdges bounds the memory of a hierarchy. It counts the shortcuts too.
	MaxEdges = 1 << 23
	// MaxLength is more than any shortest path may measure.
	MaxLength = 1 << (63 - nodeBits)

	nodeBits = 20
	none     = -1 // in place of an index
)

// Link is a way to a node.
type Link struct {
	Node   int32
	Length int64
}

// Hierarchy finds shortest paths. It is not safe for concurrent use.
//
// Inside it, a node is known by its rank, which is 0 for the highest.
type Hierarchy struct {
	ranks []int32 // by node
	nodes []int32 // by rank

	firstUp []int32  // by rank: where its edges to higher nodes begin. They end where those of the next begin
	up      []upEdge // by edge
	halves  []halves // by edge

	core  int32 // how many ranks the table covers
	table []key // by two ranks: their distance, and the higher node to which the lower one should go first

	// Memory that one query leaves for the next.
	searches [2]search // by side
	pending  []uint64  // a bit for each rank that a search has yet to visit
	tail     []int32
}

type upEdge struct {
	to  int32
	way key // the edge's length, and its lower end
}

// halves are the two edges that a shortcut stands for. Both lead up from the node that it passes.
type halves struct {
	middle            int32 // as a node, or none if the edge is not a shortcut
	toLower, toHigher int32
}

// key packs a length above a rank, so that taking the least length also finds the rank that goes with it.
// That needs no branch, which the processor could not predict.
type key uint64

const (
	rankMask  key = MaxNodes - 1
	unreached key = MaxLength << nodeBits
)

func newKey(length int64, rank int32) key { return key(length)<<nodeBits | key(rank) }

func (k key) length() int64 { return int64(k >> nodeBits) }
func (k key) rank() int32   { return int32(k & rankMask) }

// then adds the lengths of two keys, and keeps the rank of the second.
func (k key) then(next key) key { return k&^rankMask + next }

func (h *Hierarchy) edgesUp(rank int32) []upEdge { return h.up[h.firstUp[rank]:h.firstUp[rank+1]] }

// edgeBetween returns the edge from a rank to a higher one, which must exist.
func (h *Hierarchy) edgeBetween(lower, higher int32) int32 {
	edge := h.firstUp[lower]
	for h.up[edge].to != higher {
		edge++
	}
	return edge
}
