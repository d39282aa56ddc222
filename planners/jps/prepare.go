package jps

import (
	"slices"

	"pathlab/sim/grid"
	"pathlab/sim/queue"
	"pathlab/sim/random"
)

// budget bounds the work of labelling, in steps of about three nanoseconds. It is counted and not timed,
// so that a map gets the same paths on every machine.
const budget = 270_000_000

// labeller does pruned landmark labelling (Akiba, Iwata and Yoshida) on the graph of corners.
type labeller struct {
	edges   [][]edge
	labels  [][]entry
	entries int
	ranked  []bool
	work    int
	pause   func()

	lengths, viaHub []int64 // by corner, and by hub from the current root
	touched         []int32
	frontier        queue.Heap[visit]
	tree            []visit
}

type edge struct {
	to     int32
	length int64
}

type entry struct {
	hub, parent, place int32 // the next corner toward the hub, and the hub's place in that one's label
	length             int64
}

// visit is a corner in a tree of shortest paths, with the place of its parent in that tree.
type visit struct{ corner, parent int32 }

func newLabels(t *table, pause func()) *labels {
	if t.Cells() > maxTiles {
		return nil
	}
	l := &labels{table: t, number: make([]int32, t.Cells())}
	for c := range grid.Cell(t.Cells()) {
		if isCorner(t.Exits(c)) {
			l.number[c], l.corners = int32(len(l.corners)), append(l.corners, c)
		}
	}
	n := len(l.corners)
	l.best = slices.Repeat([][2]int64{{far, far}}, n)
	b := &labeller{edges: make([][]edge, n), labels: make([][]entry, n), ranked: make([]bool, n), lengths: slices.Repeat([]int64{far}, n), viaHub: slices.Repeat([]int64{far}, n), pause: pause}
	for i, c := range l.corners {
		l.ends = t.hops(l.ends[:0], c, 0xFF, true)
		b.edges[i] = make([]edge, len(l.ends))
		for k, h := range l.ends {
			b.edges[i][k] = edge{l.number[h.to], h.length}
		}
	}
	if l.bearings = b.takeBearings(); !b.labelAll() {
		return nil
	}
	l.first = make([]int32, n+1)
	for i, label := range b.labels {
		l.first[i+1] = l.first[i] + int32(len(label))
	}
	l.hubs, l.keys, l.steps = make([]int32, 0, b.entries), make([]int64, 0, b.entries), make([]step, 0, b.entries)
	for i, label := range b.labels {
		for _, e := range label {
			s := step{l.corners[i], -1}
			if e.parent >= 0 {
				s.next = l.first[e.parent] + e.place
			}
			l.hubs, l.keys, l.steps = append(l.hubs, e.hub), append(l.keys, e.length<<entryBits|int64(len(l.keys))), append(l.steps, s)
		}
	}
	return l
}

func (b *labeller) exhausted() bool { return b.work > budget || b.entries >= 1<<entryBits-len(b.edges) }

// labelAll makes hubs of the corners that cover the most paths first. It judges that from a sample of
// trees of the paths not yet covered, and takes a new sample when little of the last is left.
func (b *labeller) labelAll() bool {
	const treesWorth, staleAt = 6, 8
	source, left, hub := random.New(1, 0), make([]int32, len(b.edges)), int32(0)
	for i := range left {
		j := source.IntN(i + 1)
		left[i], left[j] = left[j], int32(i)
	}
	for len(left) > 0 && !b.exhausted() {
		f := newForest(len(b.edges))
		for i, first := 0, source.IntN(len(left)); i < len(left) && len(f.nodes) < treesWorth*len(b.edges) && !b.exhausted(); i++ {
			f.plant(b.grow(left[(first+i)%len(left)]))
		}
		for f.rank(); f.live > 0 && f.live*staleAt >= len(f.nodes) && !b.exhausted(); hub++ {
			b.makeHub(f.fell(), hub)
		}
		b.work += 30*len(f.nodes) + 10*len(b.edges)
		left = slices.DeleteFunc(left, func(corner int32) bool { return b.ranked[corner] })
	}
	return len(left) == 0
}

func (b *labeller) makeHub(root, hub int32) {
	tree := b.grow(root)
	for _, v := range tree {
		e := entry{hub, -1, 0, b.lengths[v.corner]}
		if v.parent >= 0 {
			e.parent = tree[v.parent].corner
			e.place = int32(len(b.labels[e.parent]) - 1)
		}
		b.labels[v.corner] = append(b.labels[v.corner], e)
	}
	b.ranked[root], b.entries = true, b.entries+len(tree)
}

// grow is Dijkstra's search from a corner, cut off wherever the labels so far give the distance already.
func (b *labeller) grow(root int32) []visit {
	if b.pause != nil {
		b.pause()
	}
	for _, corner := range b.touched {
		b.lengths[corner] = far
	}
	for _, e := range b.labels[root] {
		b.viaHub[e.hub] = e.length
	}
	b.tree, b.touched, b.lengths[root] = b.tree[:0], append(b.touched[:0], root), 0
	for b.frontier.Push(0, visit{root, -1}); b.frontier.Len() > 0; {
		length, v := b.frontier.Pop()
		if b.work += 70; length > b.lengths[v.corner] || b.covered(v.corner, length) {
			continue
		}
		for _, e := range b.edges[v.corner] {
			if through := length + e.length; through < b.lengths[e.to] && !b.ranked[e.to] {
				b.lengths[e.to], b.touched = through, append(b.touched, e.to)
				b.frontier.Push(through, visit{e.to, int32(len(b.tree))})
			}
		}
		b.tree, b.work = append(b.tree, v), b.work+2*len(b.edges[v.corner])
	}
	for _, e := range b.labels[root] {
		b.viaHub[e.hub] = far
	}
	return b.tree
}

func (b *labeller) covered(corner int32, length int64) bool {
	b.work += len(b.labels[corner])
	for _, e := range b.labels[corner] {
		if b.viaHub[e.hub]+e.length <= length {
			return true
		}
	}
	return false
}
