package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pathlab/internal/setup/setting"
	"pathlab/internal/store/memo"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// Schema is what a setup for one command consists of.
type Schema struct {
	// Command is such as "plan" or "robots train". The commands of one mode share a first word, and their settings.
	Command string
	Atlas   *Atlas
	// Declare returns the mode's own settings, on fresh variables. It may add conditions to the common ones.
	Declare func(*Common) setting.Set
	// Omits names the mode's settings that this command does not offer.
	Omits []string
	// Fixed holds the values that make this command what it is. Nothing overrides them.
	Fixed setting.Values
	// Suited, if set, returns the defaults that depend on what the settings ask for.
	Suited func(settings setting.Set) setting.Values
	// Saved, if set, returns the layer of the saved run that the settings name, or nil if they name none.
	Saved func(settings setting.Set, read Reader) (*Layer, error)
	// MapNamers lists, by setting, the inputs besides a scenario that may say which map they are for.
	MapNamers map[string]MapNamer
}

// Mode is the mode's name in a setup.
func (s *Schema) Mode() string {
	name, _, _ := strings.Cut(s.Command, " ")
	return name
}

// declare returns every setting at its default, the common ones first.
func (s *Schema) declare() (*Common, setting.Set) {
	common := newCommon(s.Atlas)
	own := s.Declare(common)
	return common, slices.Concat(common.Settings, own)
}

// Offered returns the settings that the command takes, at their defaults.
func (s *Schema) Offered() setting.Set {
	_, all := s.declare()
	return all.Without(s.Omits...)
}

// Atlas is a family of maps. In the window, the modes of one family share their map.
type Atlas struct {
	// Pixels says that a tile is one pixel of a continuous world: only free or blocked, and fit to be rescaled.
	Pixels     bool
	Generators []maps.Generator
	Size       grid.Size // of a generated map, by default
	SizeHelp   string
	// Ends chooses the start and the goal that a setup leaves to it, and checks those that it pins.
	// With an error it still returns places to draw.
	Ends func(s Setup, yield work.Yield) (start, goal grid.Pos, err error)
}

// Names lists the built-in maps.
func (a *Atlas) Names() []string {
	names := make([]string, len(a.Generators))
	for i, g := range a.Generators {
		names[i] = g.Name
	}
	return names
}

// Generator returns the built-in map of that name.
func (a *Atlas) Generator(name string) (maps.Generator, bool) {
	i := slices.Index(a.Names(), name)
	if i < 0 {
		return maps.Generator{}, false
	}
	return a.Generators[i], true
}

// Seeded lists the built-in maps that depend on the map seed.
func (a *Atlas) Seeded() (names []string) {
	for _, g := range a.Generators {
		if g.Seeded {
			names = append(names, g.Name)
		}
	}
	return names
}

// Tiles is the atlas of the grid modes.
var Tiles = &Atlas{
	Generators: maps.Generators(),
	Size:       grid.Size{W: 40, H: 36},
	SizeHelp:   "The size of a generated map, in tiles; auto is 40x36",
	Ends:       tileEnds,
}

func tileEnds(s Setup, yield work.Yield) (start, goal grid.Pos, err error) {
	pinnedStart, pinnedGoal := s.PinnedTiles()
	if pinnedStart != nil {
		start = *pinnedStart
		err = checkEnd("start", s.Tiles, start)
	}
	if pinnedGoal != nil {
		goal = *pinnedGoal
		err = cmp.Or(err, checkEnd("goal", s.Tiles, goal))
	}
	if err != nil || s.PinnedStart != nil && s.PinnedGoal != nil {
		return start, goal, err
	}
	switch {
	case s.PinnedStart != nil:
		return start, graphOf(s.Tiles, grid.Four, yield).FarFrom(start), nil
	case s.PinnedGoal != nil:
		return graphOf(s.Tiles, grid.Four, yield).FarFrom(goal), goal, nil
	}
	ends, err := automaticEnds.Get(s.Tiles, func() (ends setting.Trip, err error) {
		ends.Start, ends.Goal, err = graphOf(s.Tiles, grid.Four, yield).FarApart()
		return ends, err
	})
	if err != nil {
		err = fmt.Errorf("%s: %w", s.MapName(), err)
	}
	return ends.Start, ends.Goal, err
}

// automaticEnds saves a search of the whole map at each change of a setting.
var automaticEnds memo.Table[grid.Grid, setting.Trip]

func checkEnd(name string, tiles *grid.Grid, at grid.Pos) error {
	if err := tiles.CheckEnd(at); err != nil {
		return &setting.Error{Name: name, Err: err}
	}
	return nil
}
