package ch_test

import (
	"slices"
	"testing"

	"pathlab/planners/jps/internal/ch"
	"pathlab/sim/random"
)

// graph lists each node's edges.
type graph [][]ch.Link

func (g graph) length(from, to int32) (int64, bool) {
	i := slices.IndexFunc(g[from], func(link ch.Link) bool { return link.Node == to })
	if i < 0 {
		return 0, false
	}
	return g[from][i].Length, true
}

func (g graph) join(a, b int32, length int64) {
	if _, joined := g.length(a, b); !joined && a != b {
		g[a] = append(g[a], ch.Link{Node: b, Length: length})
		g[b] = append(g[b], ch.Link{Node: a, Length: length})
	}
}

// mesh joins nodes that are near each other on a square. Few edges leave it in pieces, and short ones make ties.
func mesh(source *random.Source, side, edges, longest int) graph {
	g := make(graph, side*side)
	for range edges {
		a := source.IntN(len(g))
		b := (a + source.IntN(3) + side*source.IntN(3)) % len(g)
		g.join(int32(a), int32(b), 1+int64(source.IntN(longest)))
	}
	return g
}

func (g graph) contract(budget *ch.Budget) *ch.Hierarchy {
	builder := ch.NewBuilder(len(g), budget)
	for node, links := range g {
		if !builder.AddEdges(int32(node), links) {
			return nil
		}
	}
	return builder.Contract()
}

func noLimit() *ch.Budget { return ch.NewBudget(1_000_000, 1_000_000, nil) }

// bellmanFord returns the least length from any source to any target, or MaxLength.
func (g graph) bellmanFord(sources, targets []ch.Link) int64 {
	distances := slices.Repeat([]int64{ch.MaxLength}, len(g))
	for _, source := range sources {
		distances[source.Node] = min(distances[source.Node], source.Length)
	}
	for changed := true; changed; {
		changed = false
		for from, links := range g {
			for _, link := range links {
				if distances[from]+link.Length < distances[link.Node] {
					distances[link.Node] = distances[from] + link.Length
					changed = true
				}
			}
		}
	}
	least := int64(ch.MaxLength)
	for _, target := range targets {
		least = min(least, distances[target.Node]+target.Length)
	}
	return least
}

// check holds a query to Bellman–Ford's length, along edges of the graph.
func (g graph) check(t *testing.T, h *ch.Hierarchy, sources, targets []ch.Link) {
	t.Helper()
	path := h.AppendPath(nil, sources, targets)
	got := int64(ch.MaxLength)
	if len(path) > 0 {
		got = leastAt(sources, path[0]) + leastAt(targets, path[len(path)-1])
		for i, to := range path[1:] {
			length, joined := g.length(path[i], to)
			if !joined {
				t.Fatalf("%v has no edge from %d to %d", path, path[i], to)
			}
			got += length
		}
	}
	if want := g.bellmanFord(sources, targets); got != want {
		t.Fatalf("from %v to %v: %v measures %d, want %d", sources, targets, path, got, want)
	}
}

func leastAt(links []ch.Link, node int32) int64 {
	least := int64(ch.MaxLength)
	for _, link := range links {
		if link.Node == node {
			least = min(least, link.Length)
		}
	}
	return least
}

func TestPathsAreTheShortest(t *testing.T) {
	source := random.New(1, 0)
	// The first sides fit in the core, and the others do not.
	for _, side := range []int{1, 2, 8, 20, 33, 60} {
		for _, edgesPerNode := range []int{1, 2, 4} {
			for _, longest := range []int{2, 1000} {
				g := mesh(source, side, side*side*edgesPerNode, longest)
				h := g.contract(noLimit())
				ends := func() []ch.Link {
					links := make([]ch.Link, source.IntN(6))
					for i := range links {
						links[i] = ch.Link{Node: int32(source.IntN(len(g))), Length: int64(source.IntN(5 * longest))}
					}
					return links
				}
				for range 40 {
					g.check(t, h, ends(), ends())
				}
			}
		}
	}
}

// Half way round this ring is nearly MaxLength, so the longer ways round do not fit in a key.
func TestLongWaysDoNotOverflow(t *testing.T) {
	const nodes = 1500
	g := make(graph, nodes)
	for node := range int32(nodes) {
		g.join(node, (node+1)%nodes, ch.MaxLength/(nodes/2+1))
	}
	h := g.contract(noLimit())
	for from := int32(0); from < nodes; from += 97 {
		g.check(t, h, []ch.Link{{Node: from}}, []ch.Link{{Node: (from + nodes/2) % nodes}})
	}
}

func TestItKeepsToItsBudget(t *testing.T) {
	source := random.New(1, 0)
	if mesh(source, 30, 2000, 9).contract(ch.NewBudget(10, 10_000, nil)) != nil {
		t.Error("it began work that was not worth it")
	}
	// Edges between any two nodes make a graph far harder to contract than the mesh that is expected.
	const nodes, edges = 3000, 12000
	tangle := make(graph, nodes)
	for range edges {
		tangle.join(int32(source.IntN(nodes)), int32(source.IntN(nodes)), 1+int64(source.IntN(9)))
	}
	yields := 0
	budget := ch.NewBudget(200, 100_000, func() { yields++ })
	if tangle.contract(budget) != nil || yields < 50 {
		t.Errorf("it did not give up, or yielded only %d times", yields)
	}
}
