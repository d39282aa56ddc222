package jps

import (
	"slices"

	"pathlab/sim/grid"
	"pathlab/sim/queue"
	"pathlab/sim/random"
	"pathlab/sim/work"
)

// The effort of labelling is in steps of about three nanoseconds. It is counted and not timed,
// so that a map gets the same paths on every machine.
const (
	effortBudget = 270_000_000

	effortPerPop          = 70
	effortPerEdge         = 2
	effortPerSampleNode   = 30
	effortPerSampleCorner = 10
)

// labeller makes hub labels by pruned landmark labelling (Akiba, Iwata and Yoshida) on the graph of corners.
// Each corner in turn becomes a hub: a search from it adds it to the label of every corner that it reaches,
// and stops wherever the earlier hubs give the distance already. Labels stay short if the busiest corners go first.
type labeller struct {
	edges   [][]edge       // by corner
	labels  [][]labelEntry // by corner
	isHub   []bool         // by corner
	hubs    int32
	entries int
	effort  int
	yield   work.Yield

	// The state of the latest search.
	lengths   []int64 // by corner: its distance from the root
	rootToHub []int64 // by hub
	reached   []int32
	open      queue.Heap[visit]
	tree      []visit
}

type edge struct {
	to     int32
	length int64
}

type labelEntry struct {
	hub       int32
	next      int32 // the next corner toward the hub, or none at the hub
	nextIndex int32 // where the hub is in that corner's label
	length    int64
}

// visit is a corner in a tree of shortest paths.
type visit struct {
	corner int32
	parent int32 // an index in the tree, or none for the root
}

// newHubLabels returns nil if the map is too large or the effort too great.
func newHubLabels(t *jumpTable, yield work.Yield) *hubLabels {
	if t.Cells() > maxTiles {
		return nil
	}
	l := &hubLabels{table: t, cornerAt: make([]int32, t.Cells())}
	var corners []grid.Cell
	for c := range grid.Cell(t.Cells()) {
		if isCorner(t.Exits(c)) {
			l.cornerAt[c] = int32(len(corners))
			corners = append(corners, c)
		}
	}
	b := newLabeller(l.edgesBetween(corners), yield)
	l.toLandmarks = b.measureLandmarks()
	if !b.labelAll() {
		return nil
	}
	l.pack(b.labels, corners)
	l.best = slices.Repeat([][2]entryKey{{noKey, noKey}}, len(corners))
	return l
}

func (l *hubLabels) edgesBetween(corners []grid.Cell) [][]edge {
	edges := make([][]edge, len(corners))
	var jumps []jump
	for corner, c := range corners {
		jumps = l.table.appendJumps(jumps[:0], c, allDirections, nearestCorners)
		edges[corner] = make([]edge, len(jumps))
		for i, j := range jumps {
			edges[corner][i] = edge{to: l.cornerAt[j.to], length: j.length}
		}
	}
	return edges
}

// pack lays the labels end to end, so that a query reads them in sequence.
func (l *hubLabels) pack(labels [][]labelEntry, corners []grid.Cell) {
	l.firstEntry = make([]int32, len(labels)+1)
	for corner, label := range labels {
		l.firstEntry[corner+1] = l.firstEntry[corner] + int32(len(label))
	}
	entries := l.firstEntry[len(labels)]
	l.hubs = make([]int32, 0, entries)
	l.keys = make([]entryKey, 0, entries)
	l.links = make([]hubLink, 0, entries)
	for corner, label := range labels {
		for _, e := range label {
			link := hubLink{corner: corners[corner], next: none}
			if e.next != none {
				link.next = l.firstEntry[e.next] + e.nextIndex
			}
			l.hubs = append(l.hubs, e.hub)
			l.keys = append(l.keys, newEntryKey(e.length, len(l.keys)))
			l.links = append(l.links, link)
		}
	}
}

func newLabeller(edges [][]edge, yield work.Yield) *labeller {
	corners := len(edges)
	return &labeller{
		edges:     edges,
		labels:    make([][]labelEntry, corners),
		isHub:     make([]bool, corners),
		yield:     yield,
		lengths:   slices.Repeat([]int64{infinite}, corners),
		rootToHub: slices.Repeat([]int64{infinite}, corners),
	}
}

func (b *labeller) corners() int { return len(b.edges) }

// exhausted reports whether the budget is spent, or one more hub might make too many entries.
func (b *labeller) exhausted() bool {
	return b.effort > effortBudget || b.entries+b.corners() >= maxEntries
}

// labelAll makes a hub of every corner, first those that lie on the most paths not yet covered by a hub.
// It judges that from a sample of such paths, and takes a new sample when little of the last is left.
func (b *labeller) labelAll() (finished bool) {
	source := random.New(1, 0)
	left := shuffled(b.corners(), source)
	for len(left) > 0 && !b.exhausted() {
		sample := b.samplePaths(left, source.IntN(len(left)))
		for !sample.usedUp() && !b.exhausted() {
			b.makeHub(sample.takeBusiest())
		}
		b.effort += effortPerSampleNode*len(sample.nodes) + effortPerSampleCorner*b.corners()
		left = slices.DeleteFunc(left, func(corner int32) bool { return b.isHub[corner] })
	}
	return len(left) == 0
}

// shuffled returns the numbers below n in random order.
func shuffled(n int, source *random.Source) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		j := source.IntN(i + 1)
		numbers[i] = numbers[j]
		numbers[j] = int32(i)
	}
	return numbers
}

// samplePaths collects the uncovered paths from some of the roots, beginning with the one at index first.
func (b *labeller) samplePaths(roots []int32, first int) *pathSample {
	const nodesPerCorner = 6
	sample := newPathSample(b.corners())
	for i := range roots {
		if len(sample.nodes) >= nodesPerCorner*b.corners() || b.exhausted() {
			break
		}
		root := roots[(first+i)%len(roots)]
		sample.addTree(b.shortestPathTree(root))
	}
	sample.rankCorners()
	return sample
}

func (b *labeller) makeHub(root int32) {
	tree := b.shortestPathTree(root)
	for _, v := range tree {
		e := labelEntry{hub: b.hubs, next: none, length: b.lengths[v.corner]}
		if v.parent != none {
			e.next = tree[v.parent].corner
			e.nextIndex = int32(len(b.labels[e.next]) - 1) // a parent comes first, so it has just got its entry
		}
		b.labels[v.corner] = append(b.labels[v.corner], e)
	}
	b.isHub[root] = true
	b.hubs++
	b.entries += len(tree)
}

// shortestPathTree is Dijkstra's algorithm from a corner, cut off wherever the labels give the distance already.
// Each parent comes before its children. The next call overwrites the tree and b.lengths.
func (b *labeller) shortestPathTree(root int32) []visit {
	b.yield.Now()
	for _, corner := range b.reached {
		b.lengths[corner] = infinite
	}
	for _, e := range b.labels[root] {
		b.rootToHub[e.hub] = e.length
	}
	b.tree = b.tree[:0]
	b.reached = append(b.reached[:0], root)
	b.lengths[root] = 0
	b.open.Push(0, visit{corner: root, parent: none})
	for b.open.Len() > 0 {
		length, v := b.open.Pop()
		b.effort += effortPerPop
		if length > b.lengths[v.corner] || b.isCovered(v.corner, length) {
			continue
		}
		for _, e := range b.edges[v.corner] {
			through := length + e.length
			if through < b.lengths[e.to] && !b.isHub[e.to] {
				b.lengths[e.to] = through
				b.reached = append(b.reached, e.to)
				b.open.Push(through, visit{corner: e.to, parent: int32(len(b.tree))})
			}
		}
		b.tree = append(b.tree, v)
		b.effort += effortPerEdge * len(b.edges[v.corner])
	}
	for _, e := range b.labels[root] {
		b.rootToHub[e.hub] = infinite
	}
	return b.tree
}

// isCovered reports whether some hub gives a way from the root to a corner that is no longer than length.
func (b *labeller) isCovered(corner int32, length int64) bool {
	b.effort += len(b.labels[corner])
	for _, e := range b.labels[corner] {
		if b.rootToHub[e.hub]+e.length <= length {
			return true
		}
	}
	return false
}
