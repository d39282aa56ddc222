package setup

import (
	"slices"
	"strings"

	"pathlab/internal/setup/setting"
	"pathlab/maps"
	"pathlab/sim/grid"
)

// MaxSeed is the largest seed.
const MaxSeed = 1<<53 - 1

// followSeed is the map seed's auto.
const followSeed = -1

// Recipe holds the settings from which a map is made, besides its name.
type Recipe struct {
	Size      grid.Size // zero for auto
	MapSeed   int
	Cell      int
	Threshold int
	Invert    bool
	// Resolution is the metres to a pixel's side, or 0 for a map with no scale.
	Resolution float64
	Origin     setting.Pose
}

// Scaled reports whether lengths and places are in metres.
func (r Recipe) Scaled() bool { return r.Resolution > 0 }

// Shared holds the values of the settings that every mode has.
type Shared struct {
	Recipe
	// PinnedStart and PinnedGoal are in the map's units. They are nil where the ends are left to Pathlab.
	PinnedStart, PinnedGoal *setting.Point
	Moves                   grid.Moves
	Seed                    int
}

// Common is the declarations of the settings that every mode has, with their variables.
type Common struct {
	Shared
	Settings setting.Set

	mapInput *setting.InputValue
	mapFile  *setting.File
}

func newCommon(atlas *Atlas) *Common {
	c := &Common{}
	names := atlas.Names()
	source := setting.Input(&c.mapFile, "map", "",
		"An image, a ROS map's .yaml, a .map or a .toml file, or a built-in map: "+strings.Join(names, ", "), names...)
	c.mapInput = source.Value.(*setting.InputValue)

	resizable := setting.Needs("a generated map", func() bool {
		return atlas.Pixels || slices.Contains(names, c.mapInput.String())
	})
	seeded := setting.Needs("--map "+strings.Join(atlas.Seeded(), " or "), func() bool {
		return slices.Contains(atlas.Seeded(), c.mapInput.String())
	})
	fromImage := setting.Needs("the image itself, from --map", func() bool { return c.mapFile != nil })

	c.Settings = setting.Set{
		source.As(setting.Source),
		setting.Extent(&c.Size, "size", atlas.SizeHelp).
			As(setting.Source).When(resizable),
		setting.Int(&c.MapSeed, "map-seed", followSeed, 0, MaxSeed,
			"The number from which a generated map is made. Left alone, it is the same as --seed").
			NoSlider().As(setting.Source).When(seeded),
		setting.Int(&c.Cell, "cell", 1, 1, 1024, "How many pixels of an image make the side of one tile").
			OrAuto(0).Slider(1, 32).As(setting.Source).When(fromImage),
		setting.Int(&c.Threshold, "threshold", maps.DefaultThreshold, 0, 256,
			"The least mean of red, green and blue at which a pixel is floor").
			As(setting.Source).When(fromImage),
		setting.Bool(&c.Invert, "invert", false, "Read an image as light walls on a dark ground").
			As(setting.Source).When(fromImage),
		setting.Float(&c.Resolution, "resolution", 0, 0.0005, 100,
			"The metres to a pixel's side, after --size and --cell. With it, lengths and places are in metres. "+
				"Auto takes a ROS map's, and leaves any other in pixels").
			Labelled("Metres a pixel").NoSlider().As(setting.Source),
		setting.PoseOf(&c.Origin, "origin",
			"Where the map's bottom left corner is, in metres, and its anticlockwise turn, in radians").
			As(setting.Source).When(setting.Needs("--resolution", func() bool { return c.Scaled() })),
		setting.Place(&c.PinnedStart, "start", "The start; auto takes the map's own, else a place far from the goal").
			As(setting.NoControl).OutdatedBy(setting.NewMap),
		setting.Place(&c.PinnedGoal, "goal", "The goal; auto takes the map's own, else a place far from the start").
			As(setting.NoControl).OutdatedBy(setting.NewMap),
		setting.OneOf(&c.Moves, "moves", []grid.Moves{grid.Four, grid.Eight},
			"Move in four directions, or in eight without cutting corners"),
		setting.Int(&c.Seed, "seed", 1, 0, MaxSeed, "The seed that fixes the run").
			NoSlider(),
	}
	if atlas.Pixels {
		c.Settings = c.Settings.Without("moves")
	} else {
		c.Settings = c.Settings.Without("resolution", "origin") // the grid modes always count tiles
	}
	return c
}

// SeedOnlyMakesMaps is for a mode with no randomness of its own.
func (c *Common) SeedOnlyMakesMaps() {
	mapSeed := c.Settings.Find("map-seed")
	c.Settings.Find("seed").When(setting.Condition{
		Needs:      "a random map, and no --map-seed",
		Holds:      func() bool { return mapSeed.Lacks() == "" && c.MapSeed == c.Seed },
		StillShown: true,
	})
}
