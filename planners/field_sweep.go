package planners

import (
	"math"
	"math/bits"
	"slices"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// This file makes many fields at once by fast sweeping, which is Bellman–Ford with the tiles taken row by row.
//
// The textbook lowers each tile's distance to a neighbour's plus the cost of the move, until nothing changes.
// That does more work than Dijkstra's algorithm, but it needs no queue, so the work is the same for every goal.
// A vector instruction can then do it for many goals at once. Three details make it quick:
//   - Passes go down and up the map in turn, and each row is swept to the right and then to the left.
//     So a path needs another pass only where it turns from down to up.
//   - A tile holds its distance plus the cost of entering it. It then takes the least of its neighbours, plus its own
//     cost. An obstacle has an infinite cost, and so needs no test.
//   - A row is passed over if the row before it has not changed.
//
// In a maze, paths turn too often. The sweeps then give up, and each field gets a search of its own.

// FieldsPerBatch is the number of goals that [FieldBuilder.BuildAll] can measure at once.
const FieldsPerBatch = 32

const (
	infinite       = math.MaxInt16 // sums stop here
	mostSweptTiles = 1 << 19       // on larger maps, the sweeps would wait for memory
)

// batch is one tile's value for each goal, in units of the cheapest move.
type batch [FieldsPerBatch]int16

// sweeper is the memory that one batch leaves for the next.
type sweeper struct {
	size    grid.Size
	free    []grid.Cell // by rank
	costs   []int16     // by cell: of entering it
	values  []batch     // by cell
	changed []int       // by row: the last pass that changed it
}

// BuildAll is [FieldBuilder.Build] for each of many goals. It is several times as quick on most maps with four moves.
func (b *FieldBuilder) BuildAll(goals []grid.Cell) ([]*Field, error) {
	for _, goal := range goals {
		if err := CheckCell(b.graph, "goal", goal); err != nil {
			return nil, err
		}
	}
	fields := make([]*Field, 0, len(goals))
	for some := range slices.Chunk(goals, FieldsPerBatch) {
		if swept := b.sweep(some); swept != nil {
			fields = append(fields, swept...)
			continue
		}
		for _, goal := range some {
			fields = append(fields, b.search(goal))
		}
	}
	return fields, nil
}

// sweep returns the fields of one batch, or nil if searches would be quicker.
func (b *FieldBuilder) sweep(goals []grid.Cell) []*Field {
	const fewestPasses = 8
	g := b.graph
	suits := hasVectors && g.Moves() == grid.Four && g.PortalCount() == 0 && g.Cells() <= mostSweptTiles
	passes := b.passesWorth(len(goals))
	if !suits || b.sweepsFailed || passes < fewestPasses {
		return nil
	}
	if b.sweeper == nil {
		if isMostlyCorridors(g) {
			b.sweepsFailed = true
			return nil
		}
		b.sweeper = b.newSweeper()
	}
	b.sweeper.reset(goals)
	var fields []*Field
	if b.sweeper.settle(passes*g.H, b.yield) {
		fields = b.unpack(len(goals))
	}
	if fields == nil {
		b.sweepsFailed = true
		b.sweeper = nil
	}
	return fields
}

// isMostlyCorridors reports whether the free tiles have fewer than two and a half exits on average, as in a maze.
func isMostlyCorridors(g *grid.Graph) bool {
	exits := 0
	for c := range grid.Cell(g.Cells()) {
		exits += bits.OnesCount8(uint8(g.Exits(c)))
	}
	_, free := g.SharedRanks()
	return 2*exits < 5*free
}

// passesWorth is how many passes take as long as a search for each goal.
func (b *FieldBuilder) passesWorth(goals int) int {
	sweptPerSearched := 5 // tiles in the same time, as measured
	if b.uniform {
		sweptPerSearched = 2
	}
	_, free := b.graph.SharedRanks()
	return sweptPerSearched * goals * free / b.graph.Cells()
}

func (b *FieldBuilder) newSweeper() *sweeper {
	g := b.graph
	s := &sweeper{
		size:    g.Size,
		costs:   make([]int16, g.Cells()),
		values:  make([]batch, g.Cells()),
		changed: make([]int, g.H),
	}
	costs := [grid.TileKinds]int16{grid.Obstacle: infinite}
	for tile := range grid.Obstacle {
		costs[tile] = int16(b.metric.Onto(tile, grid.East) / b.unit)
	}
	for c := range grid.Cell(g.Cells()) {
		s.costs[c] = costs[g.Tile(c)]
		if g.Tile(c) != grid.Obstacle {
			s.free = append(s.free, c)
		}
	}
	return s
}

func (s *sweeper) reset(goals []grid.Cell) {
	unreached := batch(slices.Repeat([]int16{infinite}, FieldsPerBatch))
	for c := range s.values {
		s.values[c] = unreached
	}
	for i, goal := range goals {
		s.values[goal][i] = s.costs[goal]
	}
	clear(s.changed)
}

// settle sweeps until nothing changes, and reports whether that took at most so many rows.
func (s *sweeper) settle(mostRows int, yield work.Yield) bool {
	const tilesPerSweepYield = 1 << 17
	width, height := s.size.W, s.size.H
	rows := 0
	for pass := 1; rows <= mostRows; pass++ {
		lowered := false
		for i := range height {
			y := i
			before := max(y-1, 0) // the first row is its own
			// Even passes go up the map.
			if pass%2 == 0 {
				y = height - 1 - i
				before = min(y+1, height-1)
			}
			if pass > 2 && (before == y || s.changed[before] < pass-1) {
				continue
			}
			if sweepRow(&s.values[y*width], &s.values[before*width], &s.costs[y*width], width) {
				s.changed[y] = pass
				lowered = true
			}
			rows++
			yield.Every(1+tilesPerSweepYield/width, rows)
		}
		if !lowered && pass > 1 {
			return true
		}
	}
	return false
}
