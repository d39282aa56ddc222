package jps

import "pathlab/sim/queue"

// forest is a sample of trees of shortest paths. A corner's score is the number of their paths that pass through it.
type forest struct {
	nodes  []treeNode
	places []int32 // by corner, its latest node plus one
	scores []int
	live   int
	best   queue.Heap[int32]
}

// The links of a node are indices plus one, so that 0 is none.
type treeNode struct {
	corner, size                       int32
	parent, child, sibling, sameCorner int32
}

func newForest(corners int) *forest {
	return &forest{places: make([]int32, corners), scores: make([]int, corners)}
}

// plant adds a tree in which each parent comes before its children.
func (f *forest) plant(tree []visit) {
	base := int32(len(f.nodes))
	for _, v := range tree {
		n := treeNode{corner: v.corner, size: 1, sameCorner: f.places[v.corner]}
		if f.places[v.corner] = int32(len(f.nodes)) + 1; v.parent >= 0 {
			parent := &f.nodes[base+v.parent]
			n.parent, n.sibling, parent.child = base+v.parent+1, parent.child, f.places[v.corner]
		}
		f.nodes = append(f.nodes, n)
	}
	for i := len(f.nodes) - 1; i >= int(base); i-- {
		n := f.nodes[i]
		if f.scores[n.corner] += int(n.size); n.parent != 0 {
			f.nodes[n.parent-1].size += n.size
		}
	}
	f.live += len(tree)
}

func (f *forest) rank() {
	for corner, score := range f.scores {
		if score > 0 {
			f.best.Push(int64(-score), int32(corner))
		}
	}
}

// fell returns the corner with the highest score, and removes the paths through it.
func (f *forest) fell() int32 {
	key, corner := f.best.Pop()
	for ; int(-key) != f.scores[corner]; key, corner = f.best.Pop() {
		f.best.Push(int64(-f.scores[corner]), corner) // it has fallen since it was ranked
	}
	for place := f.places[corner]; place != 0; place = f.nodes[place-1].sameCorner {
		n := f.nodes[place-1]
		for above := n.parent; above != 0 && n.size > 0; above = f.nodes[above-1].parent {
			f.nodes[above-1].size -= n.size
			f.scores[f.nodes[above-1].corner] -= int(n.size)
		}
		f.live -= int(n.size)
		f.clear(place)
	}
	return corner
}

func (f *forest) clear(place int32) {
	if n := &f.nodes[place-1]; n.size > 0 {
		f.scores[n.corner], n.size = f.scores[n.corner]-int(n.size), 0
		for child := n.child; child != 0; child = f.nodes[child-1].sibling {
			f.clear(child)
		}
	}
}
