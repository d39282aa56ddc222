package ch

import (
	"slices"

	"pathlab/sim/queue"
)

// Builder takes the edges of a graph, and then contracts it.
type Builder struct {
	// edges is by node. It has the edges to the nodes that remain, or that remained when the node was contracted.
	edges  [][]edge
	ends   int     // twice the number of edges
	depths []int32 // by node: the longest chain of contracted nodes below it
	budget *Budget

	distances []int64 // by node: from the source of the witness search
	detours   []int32
	shortcuts []shortcut
}

type edge struct {
	to     int32
	middle int32 // the node that a shortcut passes, or none
	length int64
}

type shortcut struct {
	from, to int32
	length   int64
}

// stepsPerNode is about what it takes to store a node, to queue it, or to lay it out.
const stepsPerNode = 100

// NewBuilder starts a graph with a number of nodes, which is at most [MaxNodes], and no edges.
func NewBuilder(nodes int, budget *Budget) *Builder {
	return &Builder{
		edges:     make([][]edge, nodes),
		depths:    make([]int32, nodes),
		distances: slices.Repeat([]int64{MaxLength}, nodes),
		budget:    budget,
	}
}

// AddEdges joins a node to others, by lengths above 0. An edge may be given again, with the same length.
// It returns false once the graph is too large, or not worth contracting.
func (b *Builder) AddEdges(node int32, links []Link) bool {
	for _, link := range links {
		b.addEdge(node, edge{to: link.Node, middle: none, length: link.Length})
		b.addEdge(link.Node, edge{to: node, middle: none, length: link.Length})
	}
	b.budget.Spend(stepsPerNode + 30*len(links))
	return b.withinLimits() && b.budget.Pays(len(b.edges), b.ends/2, 0)
}

func (b *Builder) withinLimits() bool { return b.ends/2 <= MaxEdges && !b.budget.exhausted() }

// Contract returns the hierarchy, or nil if it passes [MaxEdges] or the budget runs out.
//
// The textbook ranks the nodes by trying each one's contraction and counting the shortcuts. That triples the work,
// so this goes by [Builder.priority] alone. As in the textbook, the queue is updated lazily:
// a node whose priority has grown goes back in when it comes out.
func (b *Builder) Contract() *Hierarchy {
	core := coreSize(len(b.edges), b.ends/2)
	var waiting queue.Heap[int32]
	for node := range int32(len(b.edges)) {
		waiting.Push(b.priority(node), node)
		b.budget.Spend(stepsPerNode)
	}
	order := make([]int32, 0, len(b.edges))
	for waiting.Len() > 0 {
		_, node := waiting.Pop()
		b.budget.Spend(stepsPerNode)
		if waiting.Len() > 0 && b.priority(node) > waiting.Least() {
			waiting.Push(b.priority(node), node)
			continue
		}
		b.contract(node)
		order = append(order, node)
		if !b.withinLimits() {
			return nil
		}
	}
	slices.Reverse(order)
	h := b.layOut(order)
	h.fillTable(core, b.budget)
	return h
}

// priority is least for the node to contract next. Few edges make few shortcuts,
// and a low depth spreads the contractions evenly, which keeps a query's climb short.
func (b *Builder) priority(node int32) int64 {
	return 2*int64(len(b.edges[node])) + int64(b.depths[node])
}

// contract removes a node, and adds the shortcuts that keep all other distances as they were.
func (b *Builder) contract(node int32) {
	for _, neighbour := range b.findDetours(node) {
		b.removeEdge(node, neighbour)
		b.removeEdge(neighbour, node)
		b.ends -= 2
	}
	shortcuts := b.findShortcuts(node)
	for _, e := range b.edges[node] {
		b.removeEdge(e.to, node)
		b.depths[e.to] = max(b.depths[e.to], b.depths[node]+1)
	}
	for _, s := range shortcuts {
		b.addEdge(s.from, edge{to: s.to, middle: node, length: s.length})
		b.addEdge(s.to, edge{to: s.from, middle: node, length: s.length})
	}
}

func (b *Builder) removeEdge(from, to int32) {
	edges := b.edges[from]
	last := len(edges) - 1
	edges[indexOf(edges, to)] = edges[last]
	b.edges[from] = edges[:last]
	b.budget.Spend(len(edges))
}

// addEdge replaces any edge between the same nodes, which must be no shorter.
func (b *Builder) addEdge(from int32, e edge) {
	b.budget.Spend(len(b.edges[from]))
	if i := indexOf(b.edges[from], e.to); i != none {
		b.edges[from][i] = e
		return
	}
	b.edges[from] = append(b.edges[from], e)
	b.ends++
}

func indexOf(edges []edge, to int32) int {
	for i := range edges {
		if edges[i].to == to {
			return i
		}
	}
	return none
}

// layOut arranges the edges for queries, given the nodes from the highest down.
func (b *Builder) layOut(nodes []int32) *Hierarchy {
	h := &Hierarchy{
		nodes:   nodes,
		ranks:   make([]int32, len(nodes)),
		firstUp: make([]int32, len(nodes)+1),
		up:      make([]upEdge, 0, b.ends/2),
		halves:  make([]halves, 0, b.ends/2),
		pending: make([]uint64, len(nodes)/64+1),
	}
	for rank, node := range nodes {
		h.ranks[node] = int32(rank)
		h.firstUp[rank+1] = h.firstUp[rank] + int32(len(b.edges[node]))
		for side := range h.searches {
			h.searches[side].ways = append(h.searches[side].ways, unreached)
		}
		b.budget.Spend(stepsPerNode)
	}
	for rank, node := range nodes {
		for _, e := range b.edges[node] {
			parts := halves{middle: e.middle}
			if e.middle != none {
				first := h.firstUp[h.ranks[e.middle]]
				parts.toLower = first + int32(indexOf(b.edges[e.middle], node))
				parts.toHigher = first + int32(indexOf(b.edges[e.middle], e.to))
			}
			h.up = append(h.up, upEdge{to: h.ranks[e.to], way: newKey(e.length, int32(rank))})
			h.halves = append(h.halves, parts)
		}
		b.budget.Spend(stepsPerNode + 50*len(b.edges[node]))
	}
	return h
}
