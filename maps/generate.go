package maps

import (
	"image"
	"math/rand/v2"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// Generator is a named way to make a map. The same size and seed give the same map on every platform.
type Generator struct {
	Name string
	// Seeded says whether the seed changes the map.
	Seeded bool
	// Size is the size that suits the map, or zero if any does.
	Size grid.Size
	// Ends, if set, gives the start and the goal that the map is made for.
	Ends func(size grid.Size) (start, goal grid.Pos)

	draw drawFunc
}

type drawFunc func(size grid.Size, seed uint64, yield work.Yield) Map

// withoutEnds adapts a generator that leaves the start and the goal to its caller.
func withoutEnds(draw func(grid.Size, uint64, work.Yield) *grid.Grid) drawFunc {
	return func(size grid.Size, seed uint64, yield work.Yield) Map { return Map{Grid: draw(size, seed, yield)} }
}

// Generators lists the built-in tile maps, the default first.
func Generators() []Generator {
	return []Generator{
		{Name: "terrain", Seeded: true, draw: withoutEnds(drawTerrain)},
		{Name: "maze", Seeded: true, draw: withoutEnds(drawMaze)},
		{Name: "specials", Seeded: true, draw: withoutEnds(drawSpecials)},
		{Name: "open", draw: withoutEnds(drawOpen)},
		{Name: "cliff", Size: grid.Size{W: 12, H: 4}, Ends: cliffEnds, draw: withoutEnds(drawCliff)},
	}
}

// BuildMap returns the map of that size and seed. Its start and goal are nil unless the generator chooses them.
func (g Generator) BuildMap(size grid.Size, seed uint64, yield work.Yield) (Map, error) {
	if err := size.Check(); err != nil {
		return Map{}, err
	}
	return g.draw(size, seed, yield), nil
}

// Build returns only the tiles of [Generator.BuildMap].
func (g Generator) Build(size grid.Size, seed uint64, yield work.Yield) (*grid.Grid, error) {
	m, err := g.BuildMap(size, seed, yield)
	return m.Grid, err
}

// Make is [Generator.Build] for a size that is known to be valid. It panics on any other, as [grid.New] does.
func (g Generator) Make(size grid.Size, seed uint64) *grid.Grid { return g.draw(size, seed, nil).Grid }

// Open is all floor.
func Open(size grid.Size, seed uint64) *grid.Grid { return drawOpen(size, seed, nil) }

func drawOpen(size grid.Size, _ uint64, _ work.Yield) *grid.Grid { return grid.New(size) }

// mapRandom has a stream of its own, so that a run with the same seed draws other numbers.
func mapRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x6D617073)) }

// fill paints a rectangle of a map that has no specials yet.
func fill(g *grid.Grid, area image.Rectangle, t grid.Tile) {
	area = area.Intersect(image.Rect(0, 0, g.W, g.H))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := g.Row(y)[area.Min.X:area.Max.X]
		for x := range row {
			row[x] = t
		}
	}
}
