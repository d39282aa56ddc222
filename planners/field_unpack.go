package planners

import "pathlab/sim/grid"

// The sweeps keep each tile's distances together, and a field keeps each goal's. So the table must be transposed.
// That is done a strip of tiles at a time, which stays in the cache.

const (
	stripTiles = 256
	// dearestEntry is the cost of a trap, in units of the cost of grass.
	dearestEntry = 20
)

// strip is some tiles' distances, in the encoding of a narrow field.
type strip struct {
	byTile [stripTiles]batch //nolint:unused // only the assembly uses it
	byGoal [FieldsPerBatch][stripTiles]uint16
	// By goal: the greatest entry, and the number of tiles that cannot reach it.
	highest, unreached batch
}

// unpack makes a field for each goal. It returns nil if some distance may have outgrown the sweeps' numbers.
func (b *FieldBuilder) unpack(goals int) []*Field {
	s := b.sweeper
	fields := make([]*Field, goals)
	for i := range fields {
		fields[i] = b.newField()
		fields[i].narrow = make([]uint16, len(s.free)+1)
	}
	strip := new(strip)
	for rank := 0; rank < len(s.free); rank += stripTiles {
		cells := s.free[rank:min(rank+stripTiles, len(s.free))]
		encodeStrip(strip, &s.values[0], &s.costs[0], &cells[0], len(cells))
		transposeStrip(strip)
		for i, f := range fields {
			if strip.highest[i] >= infinite-2*dearestEntry {
				return nil
			}
			copy(f.narrow[rank:], strip.byGoal[i][:len(cells)])
			f.expanded += len(cells) - int(strip.unreached[i])
			f.farthest = max(f.farthest, grid.Cost(strip.highest[i]-1)*f.unit)
		}
		b.yield.Every(tilesPerYield, rank)
	}
	return fields
}
