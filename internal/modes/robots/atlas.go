package robots

import (
	"cmp"
	"fmt"
	"sync/atomic"
	"weak"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

var atlas = &setup.Atlas{
	Pixels:     true,
	Generators: maps.Arenas(),
	Size:       maps.ArenaSize,
	SizeHelp:   "Rescale the map to this many pixels; thin walls survive",
	Ends:       chooseEnds,
}

// chooseEnds puts the formation near the left edge of a built-in map. On any other, it finds far-apart
// places that the whole formation can travel between. Whether pinned ends can be used, the task checks.
func chooseEnds(s setup.Setup, yield work.Yield) (start, goal grid.Pos, err error) {
	o := optionsOf(s)
	shape, err := o.formation()
	size := s.Tiles.Size
	start = grid.Pos{X: size.W / 4, Y: size.H / 2} // to draw, if nothing better is found
	goal = grid.Pos{X: size.W * 3 / 4, Y: size.H / 2}
	switch {
	case err != nil:
	case s.BuiltIn():
		start, goal = o.builtInEnds(s, shape, yield)
	case s.PinnedStart == nil || s.PinnedGoal == nil:
		var far setting.Trip
		far, err = farApart(s, shape.Reach()+o.body.Radius, yield)
		if err == nil {
			start, goal = far.Start, far.Goal
		}
	}
	pinnedStart, pinnedGoal := s.PinnedTiles()
	return *cmp.Or(pinnedStart, &start), *cmp.Or(pinnedGoal, &goal), err
}

// builtInEnds are the generator's own, if it has any.
func (o *options) builtInEnds(s setup.Setup, shape robot.Formation, yield work.Yield) (start, goal grid.Pos) {
	generator, _ := s.Schema.Atlas.Generator(s.MapName())
	if generator.Seeded && (s.PinnedStart == nil || s.PinnedGoal == nil) {
		if m, err := generator.BuildMap(s.Tiles.Size, uint64(s.MapSeed), yield); err == nil && m.Start != nil {
			return *m.Start, *m.Goal
		}
	}
	return o.atEdges(shape, s.Tiles.Size)
}

func (o *options) atEdges(shape robot.Formation, size grid.Size) (start, goal grid.Pos) {
	clearance := 34 * cmp.Or(o.body.Unit, o.body.Radius/robot.UnitsPerRadius)
	inset := int(shape.Extent().X + o.body.Radius + clearance)
	return grid.Pos{X: inset, Y: size.H / 2}, grid.Pos{X: size.W - inset, Y: size.H / 2}
}

// farApart searches a coarse map of the places where a disc of that radius fits.
// If one end is pinned, both of its answers are far from that.
func farApart(s setup.Setup, radius float64, yield work.Yield) (setting.Trip, error) {
	coarse, step := fieldOf(s.Tiles, yield).FreeSpace(radius)
	g := grid.BuildGraph(coarse, grid.Four, yield)
	start, goal, err := g.FarApart()
	if err != nil {
		return setting.Trip{}, fmt.Errorf("%s has no free disc %s across for the formation; "+
			"enlarge it with --size, lower --spacing, or give --start and --goal", s.MapName(), unitsOf(s).spellRoughly(2*radius))
	}
	if pinned := cmp.Or(s.PinnedTiles()); pinned != nil {
		if at := (grid.Pos{X: pinned.X / step, Y: pinned.Y / step}); coarse.CheckEnd(at) == nil {
			start = g.FarFrom(at)
			goal = start
		}
	}
	inPixels := func(p grid.Pos) grid.Pos { return grid.Pos{X: p.X * step, Y: p.Y * step} }
	return setting.Trip{Start: inPixels(start), Goal: inPixels(goal)}, nil
}

// lastField holds the field of the latest map, which both choosing the ends and each run need.
// A field is several times the size of its map, so those of the maps in the window's history are not kept.
var lastField atomic.Pointer[mapField]

type mapField struct {
	tiles weak.Pointer[grid.Grid]
	field *robot.Field
}

func fieldOf(tiles *grid.Grid, yield work.Yield) *robot.Field {
	if last := lastField.Load(); last != nil && last.tiles.Value() == tiles {
		return last.field
	}
	field := robot.NewField(tiles, yield)
	lastField.Store(&mapField{tiles: weak.Make(tiles), field: field})
	return field
}
