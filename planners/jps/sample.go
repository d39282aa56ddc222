package jps

import (
	"slices"

	"pathlab/sim/queue"
)

// pathSample is a few trees of shortest paths, from which the next hubs are chosen. Each node stands for the path
// to it from its root, so the paths through a node are as many as the nodes of its subtree.
type pathSample struct {
	nodes     []sampleNode
	lastNode  []int32 // by corner: its node in the latest tree that has it
	paths     []int   // by corner: how many uncovered paths pass through it
	uncovered int
	busiest   queue.Heap[int32] // corners, by the negative of their paths when last looked at
}

type sampleNode struct {
	corner int32
	paths  int32 // the uncovered ones through it
	// Indices of other nodes, or none.
	parent, firstChild, nextSibling int32
	sameCorner                      int32 // in an earlier tree
}

func newPathSample(corners int) *pathSample {
	return &pathSample{lastNode: slices.Repeat([]int32{none}, corners), paths: make([]int, corners)}
}

// addTree adds a tree in which each parent comes before its children.
func (s *pathSample) addTree(tree []visit) {
	root := int32(len(s.nodes))
	for _, v := range tree {
		index := int32(len(s.nodes))
		n := sampleNode{
			corner:      v.corner,
			paths:       1,
			parent:      none,
			firstChild:  none,
			nextSibling: none,
			sameCorner:  s.lastNode[v.corner],
		}
		if v.parent != none {
			n.parent = root + v.parent
			parent := &s.nodes[n.parent]
			n.nextSibling = parent.firstChild
			parent.firstChild = index
		}
		s.lastNode[v.corner] = index
		s.nodes = append(s.nodes, n)
	}
	// Going backward, each node's count is complete before it is added to its parent's.
	for _, n := range slices.Backward(s.nodes[root:]) {
		s.paths[n.corner] += int(n.paths)
		if n.parent != none {
			s.nodes[n.parent].paths += n.paths
		}
	}
	s.uncovered += len(tree)
}

// rankCorners must follow the last addTree.
func (s *pathSample) rankCorners() {
	for corner, paths := range s.paths {
		if paths > 0 {
			s.busiest.Push(int64(-paths), int32(corner))
		}
	}
}

// usedUp reports whether too few paths are left to judge by: less than an eighth.
func (s *pathSample) usedUp() bool { return s.uncovered == 0 || 8*s.uncovered < len(s.nodes) }

// takeBusiest returns the corner on the most uncovered paths, and covers them.
func (s *pathSample) takeBusiest() int32 {
	for {
		key, corner := s.busiest.Pop()
		if current := int64(-s.paths[corner]); key != current {
			s.busiest.Push(current, corner) // its count has fallen since it was ranked
			continue
		}
		for index := s.lastNode[corner]; index != none; index = s.nodes[index].sameCorner {
			s.cover(index)
		}
		return corner
	}
}

// cover takes the paths through a node out of every count.
func (s *pathSample) cover(index int32) {
	paths := s.nodes[index].paths
	if paths == 0 {
		return
	}
	for above := s.nodes[index].parent; above != none; above = s.nodes[above].parent {
		s.nodes[above].paths -= paths
		s.paths[s.nodes[above].corner] -= int(paths)
	}
	s.uncovered -= int(paths)
	s.clearSubtree(index)
}

func (s *pathSample) clearSubtree(index int32) {
	n := &s.nodes[index]
	if n.paths == 0 {
		return
	}
	s.paths[n.corner] -= int(n.paths)
	n.paths = 0
	for child := n.firstChild; child != none; child = s.nodes[child].nextSibling {
		s.clearSubtree(child)
	}
}
