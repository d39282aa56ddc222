package planners

import (
	"fmt"
	"math"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// Field holds every tile's distance to one goal. It never changes, and is safe for concurrent use.
// It takes two bytes a free tile where distances are small multiples of one unit, and eight otherwise.
type Field struct {
	size  grid.Size
	ranks []int32 // by cell: its index in the table. All obstacles share one
	// The table is one of these two.
	wide   []grid.Cost
	narrow []uint16 // distance/unit + 1, and 0 for unreachable

	unit     grid.Cost
	farthest grid.Cost
	expanded int
}

// NewField measures the distance from every tile to goal. For many goals, a [FieldBuilder] is quicker.
func NewField(g *grid.Graph, metric grid.Metric, goal grid.Cell, yield work.Yield) (*Field, error) {
	builder, err := NewFieldBuilder(g, metric, yield)
	if err != nil {
		return nil, err
	}
	return builder.Build(goal)
}

// Distance returns the distance from c to the goal. It is [grid.Unreachable] if there is no path,
// as from a cell off the map.
func (f *Field) Distance(c grid.Cell) grid.Cost {
	if uint(c) >= uint(len(f.ranks)) {
		return grid.Unreachable
	}
	rank := f.ranks[uint(c)]
	if f.wide != nil {
		return f.wide[rank]
	}
	if n := f.narrow[rank]; n != 0 {
		return grid.Cost(n-1) * f.unit
	}
	return grid.Unreachable
}

// Lookup is Distance with an error for a cell off the map.
func (f *Field) Lookup(c grid.Cell) (grid.Cost, error) {
	return f.Distance(c), checkOnMap(f.size, "start", c)
}

// Farthest returns the greatest finite distance.
func (f *Field) Farthest() grid.Cost { return f.farthest }

// Expanded returns the number of tiles expanded to make the field, which is all that can reach the goal.
func (f *Field) Expanded() int { return f.expanded }

// Bytes returns the memory that the field takes.
func (f *Field) Bytes() int { return 2*len(f.narrow) + 8*len(f.wide) }

// FieldBuilder makes distance fields, each by one search backward from the goal, or many at once by sweeping the map.
// With [grid.MoveCount] it is the BFS oracle, and with [grid.TerrainCost] the Dijkstra oracle.
// It is not safe for concurrent use.
type FieldBuilder struct {
	graph   *grid.Graph
	metric  grid.Metric
	yield   work.Yield
	unit    grid.Cost // every move costs a multiple of this; 0 if there is no such cost, as with diagonals
	uniform bool      // every move costs exactly one unit

	// Memory that one search leaves for the next.
	queue        []grid.Cell
	buckets      [bucketCount][]grid.Cell
	spareWide    []grid.Cost
	sweeper      *sweeper
	sweepsFailed bool // the map does not suit them
}

const tilesPerYield = 1 << 13

// NewFieldBuilder returns a builder of fields on g, which yields every few thousand tiles.
func NewFieldBuilder(g *grid.Graph, metric grid.Metric, yield work.Yield) (*FieldBuilder, error) {
	if g == nil {
		return nil, ErrNoGraph
	}
	b := &FieldBuilder{graph: g, metric: metric, yield: yield}
	switch {
	case metric == grid.MoveCount:
		b.unit = unitCost
		b.uniform = true
	case metric != grid.TerrainCost:
		return nil, fmt.Errorf("the metric must be TerrainCost or MoveCount, not %d", int(metric))
	case g.Moves() == grid.Four:
		cheapest, dearest := g.EntryCosts()
		b.unit = cheapest // each entry cost divides the dearer ones
		b.uniform = cheapest == dearest
	}
	return b, nil
}

// Build measures the distance from every tile to goal. The field belongs to the caller.
func (b *FieldBuilder) Build(goal grid.Cell) (*Field, error) {
	if err := CheckCell(b.graph, "goal", goal); err != nil {
		return nil, err
	}
	return b.search(goal), nil
}

// newField returns a field that has no table yet.
func (b *FieldBuilder) newField() *Field {
	ranks, _ := b.graph.SharedRanks()
	return &Field{size: b.graph.Size, ranks: ranks, unit: b.unit}
}

func (b *FieldBuilder) search(goal grid.Cell) *Field {
	_, free := b.graph.SharedRanks()
	entries := free + 1
	f := b.newField()
	if b.graph.Tile(goal) == grid.Obstacle {
		f.narrow = make([]uint16, entries) // nothing can reach it
		return f
	}
	if b.uniform {
		f.narrow = make([]uint16, entries)
		if fits := b.breadthFirst(f, goal); fits {
			return f
		}
		f.narrow = nil
	}
	if b.spareWide == nil {
		b.spareWide = make([]grid.Cost, entries)
	}
	f.wide = b.spareWide
	b.dijkstra(f, goal)
	if b.unit != 0 && f.farthest/b.unit < math.MaxUint16 {
		f.compress()
	} else {
		b.spareWide = nil // the field keeps it
	}
	return f
}

// compress replaces the wide table with a narrow one.
func (f *Field) compress() {
	narrow := make([]uint16, len(f.wide))
	perUnit := 1 / float64(f.unit) // quicker than dividing, and exact once rounded
	for i, distance := range f.wide {
		if distance != grid.Unreachable {
			narrow[i] = uint16(float64(distance)*perUnit + 1.5) // 1 for the encoding, and 0.5 to round
		}
	}
	f.narrow = narrow
	f.wide = nil
}
