package pebble

// layout divides a region into corridors, where agents cannot pass, and the junctions between them.
//
// A bridge is an edge that lies on no cycle. A corridor is a chain of bridges, which ends at junctions or dead ends.
// A junction is a tile that lies on a cycle, or has at least three neighbours.
type layout struct {
	*region
	rules     Rules
	joined    partition // tiles that no bridge separates are in one set
	onCycle   []bool    // by tile
	corridors [][]tile  // each from end to end
	places    [][]place // by tile. The end of a corridor may be the end of others too
}

// place is where a tile lies in a corridor.
type place struct{ corridor, offset int }

func newLayout(r *region, rules Rules) *layout {
	tiles := len(r.parent)
	l := &layout{
		region:  r,
		rules:   rules,
		joined:  newPartition(tiles),
		onCycle: make([]bool, tiles),
		places:  make([][]place, tiles),
	}
	l.findCycles()
	l.findCorridors()
	return l
}

// findCycles joins the tiles of each cycle. An edge that is not in the breadth-first tree closes one,
// which leads up the tree from both its ends until they meet.
func (l *layout) findCycles() {
	for t, neighbours := range l.neighbours {
		for _, other := range neighbours {
			if other > tile(t) || other == l.parent[t] {
				continue
			}
			for a, b := l.joined.find(tile(t)), l.joined.find(other); a != b; {
				later := max(a, b) // it cannot be above the other
				l.onCycle[later] = true
				l.onCycle[l.parent[later]] = true
				l.joined.join(later, l.parent[later])
				a, b = l.joined.find(a), l.joined.find(b)
			}
		}
	}
}

func (l *layout) findCorridors() {
	for t, neighbours := range l.neighbours {
		if len(neighbours) == 2 {
			continue
		}
		end := tile(t)
		for _, next := range neighbours {
			if l.joined.find(end) == l.joined.find(next) { // the edge is no bridge
				continue
			}
			tiles := l.follow(end, next)
			if tiles[len(tiles)-1] < end { // it has been listed from its other end
				continue
			}
			for offset, inside := range tiles {
				l.places[inside] = append(l.places[inside], place{corridor: len(l.corridors), offset: offset})
			}
			l.corridors = append(l.corridors, tiles)
		}
	}
}

func (l *layout) isJunction(t tile) bool { return l.onCycle[t] || len(l.neighbours[t]) >= 3 }

// spareAt is how many empty tiles must lie beyond a junction, for an agent that stands on it to change places there.
func (l *layout) spareAt(junction tile) int {
	if l.rules == Together && l.onCycle[junction] { // a full cycle can rotate
		return 0
	}
	return 1
}

// partition is a union–find structure. Each set is named by its lowest tile.
type partition []tile

func newPartition(tiles int) partition {
	p := make(partition, tiles)
	for t := range p {
		p[t] = tile(t)
	}
	return p
}

func (p partition) find(t tile) tile {
	for p[t] != t {
		p[t] = p[p[t]] // halves the path for the next time
		t = p[t]
	}
	return t
}

func (p partition) join(a, b tile) {
	a, b = p.find(a), p.find(b)
	p[max(a, b)] = min(a, b)
}
