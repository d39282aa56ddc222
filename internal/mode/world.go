package mode

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"pathlab/internal/setting"
	"pathlab/maps"
	"pathlab/sim/grid"
)

// MaxSeed is the largest seed.
const MaxSeed = 1<<53 - 1

// World is the map on which modes run, with the settings that they have in common.
type World struct {
	State
	Atlas    Atlas
	settings setting.Set
}

// State is all of a world that an undo restores.
type State struct {
	Map     setting.File
	Size    grid.Size
	MapSeed int
	Image   maps.ImageOptions
	Seed    int
	Moves   grid.Moves
	// GivenStart and GivenGoal are nil where the ends are left to the map.
	GivenStart, GivenGoal *grid.Pos

	Grid        *grid.Grid
	Start, Goal grid.Pos
	// Drawn says that Grid is not what the settings above would make.
	Drawn bool
	// Revision is new after each change of Grid.
	Revision *Revision
}

// Revision is compared by address, so that a restored state never passes for a later one.
type Revision struct{ _ byte }

// NewWorld returns a world with default settings and no map yet.
func NewWorld(atlas Atlas) *World {
	w := &World{Atlas: atlas}
	w.settings = setting.Set{
		setting.Path(&w.Map, "map", "", "A PNG, JPEG, GIF, BMP, .map or .toml file, or a built-in map: "+strings.Join(atlas.Names(), ", "), atlas.Names()...).As(setting.Source),
		setting.Extent(&w.Size, "size", atlas.SizeHelp).As(setting.Source).When(func() bool { return w.BuiltIn() || atlas.Pixels }),
		setting.Int(&w.MapSeed, "map-seed", -1, 0, MaxSeed, "The seed of a generated map; auto takes --seed").Slider(0, 0).As(setting.Source).When(func() bool { return slices.Contains(atlas.Seeded, w.Map.Path) }),
		setting.Int(&w.Image.Cell, "cell", 1, 1, 1024, "How many pixels of an image make the side of one tile").Slider(1, 32).As(setting.Source).When(w.FromImage),
		setting.Int(&w.Image.Threshold, "threshold", maps.DefaultThreshold, 0, 256, "The least mean of red, green and blue at which a pixel is floor").As(setting.Source).When(w.FromImage),
		setting.Bool(&w.Image.Invert, "invert", false, "Read an image as light walls on a dark ground").As(setting.Source).When(w.FromImage),
		setting.Place(&w.GivenStart, "start", "The start; auto takes the map's own, else a place far from the goal").As(setting.Command),
		setting.Place(&w.GivenGoal, "goal", "The goal; auto takes the map's own, else a place far from the start").As(setting.Command),
		setting.OneOf(&w.Moves, "moves", []grid.Moves{grid.Four, grid.Eight}, "Move in four directions, or in eight without cutting corners"),
		setting.Int(&w.Seed, "seed", 1, 0, MaxSeed, "The seed that fixes the run").Slider(0, 0),
	}
	if atlas.Pixels {
		w.settings = w.settings.Without("moves")
	}
	return w
}

// Settings returns the world's declarations.
func (w *World) Settings() setting.Set { return w.settings }

// Copy returns a world in the same state. The two share the grid.
func (w *World) Copy() *World {
	other := NewWorld(w.Atlas)
	other.State = w.State
	return other
}

func (w *World) generator() *maps.Generator {
	if i := slices.Index(w.Atlas.Names(), w.Map.Path); i >= 0 {
		return &w.Atlas.Generators[i]
	}
	return nil
}

// BuiltIn reports whether the map began as one of the atlas's own.
func (w *World) BuiltIn() bool { return w.generator() != nil }

// Generated reports whether the settings alone make the map.
func (w *World) Generated() bool { return !w.Drawn && w.BuiltIn() }

// FromImage reports whether the map was read from an image.
func (w *World) FromImage() bool {
	return w.Map.Given() && !w.BuiltIn() && maps.FormatOf(w.Map.Path) == maps.Image
}

// Name is what people call the map.
func (w *World) Name() string {
	if !w.Map.Given() {
		return "drawn"
	}
	return filepath.Base(w.Map.Path)
}

// Load makes or reads the map, and places the start and the goal. With tiles, it takes those instead.
func (w *World) Load(tiles *grid.Grid, pause func()) error {
	m, err := w.read(tiles, pause)
	if err != nil {
		return err
	}
	if pause(); tiles != nil {
		w.Map, w.Size = setting.File{}, grid.Size{}
	}
	if m.Cell != 0 {
		w.Image.Cell = m.Cell
	}
	if w.MapSeed < 0 {
		w.MapSeed = w.Seed // so that a new seed in the window keeps the map
	}
	if w.GivenStart == nil {
		w.GivenStart = m.Start
	}
	if w.GivenGoal == nil {
		w.GivenGoal = m.Goal
	}
	w.Grid, w.Drawn, w.Revision = m.Grid, tiles != nil, &Revision{}
	w.Start, w.Goal, err = w.Atlas.Ends(w, pause)
	return err
}

func (w *World) read(tiles *grid.Grid, pause func()) (maps.Map, error) {
	if tiles != nil {
		return w.resized(maps.Map{Grid: tiles})
	}
	if generator := w.generator(); generator != nil {
		size, seed := w.Size, w.MapSeed
		if size == (grid.Size{}) {
			size = w.Atlas.Size
		}
		if seed < 0 {
			seed = w.Seed
		}
		return maps.Map{Grid: generator.Make(size, uint64(seed))}, nil
	}
	data, err := w.Map.Read()
	if errors.Is(err, fs.ErrNotExist) {
		return maps.Map{}, fmt.Errorf("there is no file %q; give --map a file or one of %s", w.Map.Path, strings.Join(w.Atlas.Names(), ", "))
	} else if err != nil {
		return maps.Map{}, err
	}
	options := w.Image
	options.Pause = pause
	m, err := maps.Read(maps.FormatOf(w.Map.Path), data, options)
	if err == nil {
		m, err = w.resized(m)
	}
	if err != nil {
		return m, fmt.Errorf("%s: %w", w.Map.Path, err)
	}
	return m, nil
}

func (w *World) resized(m maps.Map) (maps.Map, error) {
	if w.Size == (grid.Size{}) || w.Size == m.Grid.Size {
		return m, nil
	}
	return w.Atlas.Resize(m, w.Size)
}

// Edited records a change to the grid.
func (w *World) Edited() { w.Drawn, w.Revision = true, &Revision{} }

// MoveEnds puts the start and the goal where the user wants them.
func (w *World) MoveEnds(start, goal grid.Pos) {
	w.Start, w.Goal, w.GivenStart, w.GivenGoal = start, goal, &start, &goal
}

// Graph takes a snapshot of the map, and returns it with the start and the goal.
func (w *World) Graph() (g *grid.Graph, start, goal grid.Cell) {
	return grid.NewGraph(w.Grid, w.Moves), w.Grid.Cell(w.Start), w.Grid.Cell(w.Goal)
}
