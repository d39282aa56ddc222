package jps

import (
	"math"
	"slices"

	"pathlab/sim/grid"
)

// hubLabels gives shortest paths between corners without a search. Each corner has a label: a few other corners,
// its hubs, with its distance to each. They are chosen so that any two corners share a hub on a shortest path
// between them. The distance is then the least sum of their distances to a hub that they share.
type hubLabels struct {
	table      *jumpTable
	cornerAt   []int32 // by cell: the number of the corner there
	firstEntry []int32 // by corner: where its label begins. It ends where the next begins

	// By entry, that is, by one hub in one label.
	hubs  []int32
	keys  []entryKey
	links []hubLink

	toLandmarks []landmarkDistances // by corner

	// Memory that one query leaves for the next.
	best    [][2]entryKey // by hub and side: the shortest way to it so far
	access  []jump        // to the corners around the start, and then to those around the goal
	bounds  []int64       // by index in access
	scanned []jump
}

// The two sides of a query.
const (
	startSide = 0
	goalSide  = 1
)

// entryKey packs a distance above the index of an entry, so that taking the least distance finds its entry too.
type entryKey int64

const (
	entryBits  = 22
	maxEntries = 1 << entryBits
	maxTiles   = 1 << 21 // so that any distance fits in a key

	infinite          = math.MaxInt64 / 2 // two can be added
	noKey    entryKey = infinite
	none              = -1 // in place of an index
)

func newEntryKey(length int64, entry int) entryKey { return entryKey(length<<entryBits | int64(entry)) }

func (k entryKey) length() int64              { return int64(k >> entryBits) }
func (k entryKey) entry() int32               { return int32(k & (maxEntries - 1)) }
func (k entryKey) plus(length int64) entryKey { return k + entryKey(length<<entryBits) }

// hubLink leads from an entry's corner toward its hub.
type hubLink struct {
	corner grid.Cell
	next   int32 // the same hub's entry at the next corner, or none at the hub
}

// meeting is a path through a hub, as the entry that leads to the hub from each side.
type meeting struct {
	length  int64
	entries [2]int32
}

// appendWaypoints appends the turning points of a shortest path that passes a corner, or nothing if there is none.
//
// The start and the goal need not be corners, so each uses the labels of the corners around it. These are scanned
// in the order of a lower bound on any path through them, until no bound is left that allows a shorter path.
func (l *hubLabels) appendWaypoints(waypoints []grid.Cell, start, goal grid.Cell) []grid.Cell {
	l.access = l.appendAccess(l.access[:0], start)
	aroundStart := len(l.access)
	l.access = l.appendAccess(l.access, goal)
	bounds := l.lowerBounds(l.access[:aroundStart], l.access[aroundStart:], start, goal)

	shortest := meeting{length: noKey.length(), entries: [2]int32{none, none}}
	for {
		next, bound := least(bounds)
		if bound >= shortest.length {
			break
		}
		bounds[next] = infinite
		side := startSide
		if next >= aroundStart {
			side = goalSide
		}
		l.scan(l.access[next], side, &shortest)
	}
	l.forgetScans()
	if shortest.entries[startSide] == none {
		return waypoints
	}

	waypoints = append(waypoints, start)
	waypoints = l.appendWayToHub(waypoints, shortest.entries[startSide])
	half := len(waypoints)
	waypoints = append(waypoints, goal)
	waypoints = l.appendWayToHub(waypoints, shortest.entries[goalSide])
	slices.Reverse(waypoints[half:])
	return waypoints
}

// least returns the first of the lowest bounds, which is infinite if there is none.
func least(bounds []int64) (index int, lowest int64) {
	lowest = infinite
	for i, bound := range bounds {
		if bound < lowest {
			index = i
			lowest = bound
		}
	}
	return index, lowest
}

// appendAccess appends the jumps to the corners through which a path may leave a tile.
func (l *hubLabels) appendAccess(jumps []jump, c grid.Cell) []jump {
	if isCorner(l.table.Exits(c)) {
		return append(jumps, jump{to: c})
	}
	return l.table.appendJumps(jumps, c, allDirections, nearestCorners)
}

func (l *hubLabels) label(c grid.Cell) (hubs []int32, keys []entryKey) {
	corner := l.cornerAt[c]
	begin, end := l.firstEntry[corner], l.firstEntry[corner+1]
	return l.hubs[begin:end], l.keys[begin:end]
}

// scan notes one side's way to each hub in a corner's label. Where the other side has a way
// to that hub too, the two make a path, which may be the shortest so far.
func (l *hubLabels) scan(access jump, side int, shortest *meeting) {
	l.scanned = append(l.scanned, access)
	own, other := side&1, ^side&1 // the masks spare bounds checks
	best := l.best
	hubs, keys := l.label(access.to)
	for i, hub := range hubs {
		ways := &best[hub]
		key := keys[i].plus(access.length)
		ways[own] = min(ways[own], key)
		if length := key.length() + ways[other].length(); length < shortest.length {
			shortest.length = length
			shortest.entries[own] = key.entry()
			shortest.entries[other] = ways[other].entry()
		}
	}
}

func (l *hubLabels) forgetScans() {
	best := l.best
	for _, access := range l.scanned {
		hubs, _ := l.label(access.to)
		for _, hub := range hubs {
			best[hub] = [2]entryKey{noKey, noKey}
		}
	}
	l.scanned = l.scanned[:0]
}

func (l *hubLabels) appendWayToHub(waypoints []grid.Cell, entry int32) []grid.Cell {
	for ; entry != none; entry = l.links[entry].next {
		waypoints = append(waypoints, l.links[entry].corner)
	}
	return waypoints
}
