package setup

import (
	"cmp"
	"math"

	"pathlab/internal/setup/setting"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// Units converts between a map's pixels and what the user reads and types. On a map with a scale, that is
// metres in the map's frame, with y up and headings anticlockwise. On any other it is the pixels themselves.
type Units struct {
	frame maps.Frame
	size  grid.Size
}

func (r Recipe) units(size grid.Size) Units {
	frame := maps.Frame{Resolution: r.Resolution, X: r.Origin.X, Y: r.Origin.Y, Yaw: r.Origin.Yaw}
	return Units{frame: frame, size: size}
}

// Units returns the setup's units.
func (s Setup) Units() Units { return s.units(s.Tiles.Size) }

// Metric reports whether they are metres.
func (u Units) Metric() bool { return u.frame.Resolution > 0 }

// Symbol is "m" or "px".
func (u Units) Symbol() string {
	if u.Metric() {
		return "m"
	}
	return "px"
}

// Length converts a length or a speed from pixels.
func (u Units) Length(pixels float64) float64 { return pixels * cmp.Or(u.frame.Resolution, 1) }

// Place converts a point from pixels.
func (u Units) Place(pixels setting.Point) (p setting.Point) {
	if !u.Metric() {
		return pixels
	}
	p.X, p.Y = u.frame.ToMetres(pixels.X, pixels.Y, u.size.H)
	return p
}

// Pixels is the inverse of [Units.Place].
func (u Units) Pixels(place setting.Point) (p setting.Point) {
	if !u.Metric() {
		return place
	}
	p.X, p.Y = u.frame.ToPixels(place.X, place.Y, u.size.H)
	return p
}

// Heading converts a heading on the screen.
func (u Units) Heading(onScreen float64) float64 {
	if !u.Metric() {
		return onScreen
	}
	return u.frame.HeadingToWorld(onScreen)
}

// Turn converts an angle that is clockwise on the screen.
func (u Units) Turn(onScreen float64) float64 {
	if !u.Metric() {
		return onScreen
	}
	return 0 - onScreen // not −0
}

// TileAt returns the tile that a place is on.
func (u Units) TileAt(place setting.Point) grid.Pos {
	p := u.Pixels(place)
	return grid.Pos{X: int(math.Floor(p.X)), Y: int(math.Floor(p.Y))}
}

// PlaceOf returns the place that stands for a tile. In metres that is its middle, to the micrometre.
func (u Units) PlaceOf(tile grid.Pos) *setting.Point {
	p := setting.Point{X: float64(tile.X), Y: float64(tile.Y)}
	if !u.Metric() {
		return &p
	}
	p = u.Place(setting.Point{X: p.X + 0.5, Y: p.Y + 0.5})
	return &setting.Point{X: math.Round(p.X*1e6) / 1e6, Y: math.Round(p.Y*1e6) / 1e6}
}

// PinnedTiles returns the tiles of the ends that the setup pins, and nil for one that it does not.
func (s Setup) PinnedTiles() (start, goal *grid.Pos) {
	if s.PinnedStart != nil {
		start = new(s.Units().TileAt(*s.PinnedStart))
	}
	if s.PinnedGoal != nil {
		goal = new(s.Units().TileAt(*s.PinnedGoal))
	}
	return start, goal
}

// Places returns the start and the goal in the map's units, pinned or not.
func (s Setup) Places() (start, goal *setting.Point) {
	units := s.Units()
	return cmp.Or(s.PinnedStart, units.PlaceOf(s.Start)), cmp.Or(s.PinnedGoal, units.PlaceOf(s.Goal))
}

// checkWhole refuses a fraction in a place on a map with no scale, where it was surely meant as metres.
func (s Setup) checkWhole(name string, place *setting.Point) error {
	if place == nil || s.Scaled() || place.X == math.Trunc(place.X) && place.Y == math.Trunc(place.Y) {
		return nil
	}
	if s.Schema.Atlas.Pixels {
		return setting.Errorf(name, "use whole pixels, not %v; for metres, give the map a --resolution", place)
	}
	return setting.Errorf(name, "use two whole numbers, not %v; this mode counts tiles, even on a ROS map", place)
}

// withMapsOwnEnds pins the ends that are left to Pathlab where a built-in map is made for them.
func (s Setup) withMapsOwnEnds() Setup {
	if generator, _ := s.Schema.Atlas.Generator(s.Value("map")); s.generated && generator.Ends != nil {
		start, goal := generator.Ends(s.Tiles.Size)
		s.PinnedStart = cmp.Or(s.PinnedStart, s.Units().PlaceOf(start))
		s.PinnedGoal = cmp.Or(s.PinnedGoal, s.Units().PlaceOf(goal))
	}
	return s
}

// withEnds returns the setup with its start and goal chosen or checked.
func (s Setup) withEnds(yield work.Yield) Setup {
	s.Start, s.Goal, s.Fault = s.Schema.Atlas.Ends(s.withMapsOwnEnds(), yield)
	s.Fault = cmp.Or(s.checkWhole("start", s.PinnedStart), s.checkWhole("goal", s.PinnedGoal), s.Fault)
	return s
}
