package planners

import "pathlab/sim/grid"

const (
	// No move is cheaper than a bucket is wide.
	bucketWidth = grid.Tenth
	// The dearest move spans fewer buckets than this.
	bucketCount = 32
)

// dijkstra fills a field's wide table. It searches backward from the goal, as breadthFirst does.
//
// The textbook takes the nearest unexpanded tile from a heap, and lowers the distances of its predecessors.
// This is Dial's version, in which a ring of buckets, one for each range of distances, replaces the heap.
// No tile can lower another in its own bucket, so the order within a bucket does not matter.
func (b *FieldBuilder) dijkstra(f *Field, goal grid.Cell) {
	g := b.graph
	ranks := f.ranks
	distances := f.wide
	for i := range distances {
		distances[i] = grid.Unreachable
	}
	for i := range b.buckets {
		b.buckets[i] = b.buckets[i][:0]
	}
	costs := b.moveCosts()
	distances[ranks[goal]] = 0
	b.buckets[0] = append(b.buckets[0], goal)
	waiting := 1
	expanded := 0

	var entrances [4]grid.Cell
	for level := grid.Cost(0); waiting > 0; level++ {
		bucket := b.bucket(level)
		for _, tile := range *bucket {
			distance := distances[ranks[tile]]
			if distance < level*bucketWidth {
				continue // it has since been lowered, and expanded from an earlier bucket
			}
			f.farthest = max(f.farthest, distance)
			for _, via := range g.Entrances(entrances[:0], tile) {
				costOnto := &costs[g.Tile(via)&7]
				for exits := g.Exits(via); exits != 0; exits &= exits - 1 {
					d := exits.First()
					from := via + g.Stride(d)
					through := distance + costOnto[d]
					known := &distances[ranks[from]]
					if through >= *known {
						continue
					}
					if newLevel := through / bucketWidth; newLevel != *known/bucketWidth {
						later := b.bucket(newLevel)
						*later = append(*later, from)
						waiting++
					}
					*known = through
				}
			}
			expanded++
			b.yield.Every(tilesPerYield, expanded)
		}
		waiting -= len(*bucket)
		*bucket = (*bucket)[:0]
	}
	f.expanded = expanded
}

func (b *FieldBuilder) bucket(level grid.Cost) *[]grid.Cell {
	return &b.buckets[uint64(level)%bucketCount]
}

// moveCosts tabulates the metric by tile and direction. A direction and its opposite cost the same.
func (b *FieldBuilder) moveCosts() (costs [8][8]grid.Cost) {
	for tile := range grid.Obstacle {
		for d := range grid.Dir(8) {
			costs[tile][d] = b.metric.Onto(tile, d)
		}
	}
	return costs
}
