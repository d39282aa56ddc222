package robots

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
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
	err = cmp.Or(err, checkOnMap(s, "start", s.PinnedStart), checkOnMap(s, "goal", s.PinnedGoal))
	start = grid.Pos{X: size.W / 4, Y: size.H / 2} // to draw, if nothing better is found
	goal = grid.Pos{X: size.W * 3 / 4, Y: size.H / 2}
	if err == nil && s.BuiltIn() {
		start, goal = o.builtInEnds(s, shape, yield)
	}
	usable := s.BuiltIn() && s.Tiles.CheckEnd(start) == nil && s.Tiles.CheckEnd(goal) == nil
	if err == nil && !usable && (s.PinnedStart == nil || s.PinnedGoal == nil) {
		var far setting.Trip
		far, err = o.farApart(s, shape, yield)
		if err == nil {
			start, goal = far.Start, far.Goal
		}
	}
	pinnedStart, pinnedGoal := s.PinnedTiles()
	return *cmp.Or(pinnedStart, &start), *cmp.Or(pinnedGoal, &goal), err
}

func checkOnMap(s setup.Setup, name string, place *setting.Point) error {
	u := unitsOf(s)
	if place == nil || s.Tiles.Contains(u.TileAt(*place)) {
		return nil
	}
	far := robot.Vec{X: float64(s.Tiles.W), Y: float64(s.Tiles.H)}
	return setting.Errorf(name, "%v is off the map, whose corners are %s and %s, in %s",
		place, u.spellPlace(robot.Vec{}), u.spellPlace(far), u.Symbol())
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

// farApart chooses both ends, or if one is pinned, gives a place far from it for both.
func (o *options) farApart(s setup.Setup, shape robot.Formation, yield work.Yield) (setting.Trip, error) {
	field := fieldOf(s.Tiles, yield)
	u := unitsOf(s)
	var start, goal robot.Vec
	var err error
	if pinned := cmp.Or(s.PinnedStart, s.PinnedGoal); pinned != nil {
		start, err = robot.OtherEnd(field, shape, o.body.Config, u.vec(pinned), yield)
		goal = start
	} else {
		start, goal, err = robot.DefaultEnds(field, shape, o.body.Config, yield)
	}
	if errors.Is(err, robot.ErrNoRoom) {
		advice := "enlarge it with --size"
		if u.Metric() {
			advice = "give lengths in metres, check its --resolution"
		} else if strings.EqualFold(filepath.Ext(s.MapName()), ".pgm") {
			advice = "open its .yaml if it is a ROS map, " + advice
		}
		err = fmt.Errorf("%s has no room for robots %s wide to travel; %s, or use fewer --robots",
			s.MapName(), u.spellRoughly(2*o.body.Radius), advice)
	}
	return setting.Trip{Start: pixelAt(start), Goal: pixelAt(goal)}, err
}

func pixelAt(p robot.Vec) grid.Pos { return grid.Pos{X: int(p.X), Y: int(p.Y)} }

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
