package mode

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pathlab/internal/setting"
	"pathlab/maps"
	"pathlab/sim/grid"
)

// Session is a mode with its world: all that a setup or a link describes.
type Session struct {
	Kind  Kind
	Mode  Mode
	World *World
}

// NewSession returns a session with default settings, whose world has not been loaded.
func NewSession(kind Kind) Session {
	m := kind.New()
	return Session{kind, m, NewWorld(m.Atlas())}
}

// Name is the mode's name in a setup.
func (k Kind) Name() string {
	name, _, _ := strings.Cut(k.Command, " ")
	return name
}

// Settings returns the world's settings and then the mode's.
func (s Session) Settings() setting.Set { return slices.Concat(s.World.Settings(), s.Mode.Settings()) }

// Portable returns the settings that, with the tiles, repeat the run on any machine.
// It leaves out the map's source and the names of other files.
func (s Session) Portable() setting.Set {
	world := s.World.Copy()
	world.MoveEnds(world.Start, world.Goal)
	return slices.Concat(world.Settings(), s.Mode.Settings()).Where(func(d *setting.Setting) bool {
		_, isFile := d.Value.(setting.FileValue)
		return d.Role != setting.Source && d.Role != setting.Output && !isFile
	})
}

// WriteSetup saves the session whole: its tiles, and the full path of any scenario, table or program on disk.
func (s Session) WriteSetup(w io.Writer) error {
	settings := s.Portable()
	for _, d := range s.Mode.Settings() {
		if value, ok := d.Value.(setting.FileValue); ok && d.Role != setting.Output && value.File.Given() {
			path, err := filepath.Abs(value.File.Path)
			if _, missing := os.Stat(path); err == nil && missing == nil {
				settings = append(settings, setting.Text(new(string), d.Name, path, ""))
			}
		}
	}
	return maps.WriteSetup(w, s.Kind.Name(), settings, s.World.Grid)
}

// WriteMap saves the map alone.
func (w *World) WriteMap(out io.Writer, format maps.Format) error {
	switch format {
	case maps.Image:
		return maps.WritePNG(out, w.Grid)
	case maps.MovingAI:
		return maps.WriteMovingAI(out, w.Grid)
	}
	placed := w.Copy()
	placed.MoveEnds(w.Start, w.Goal)
	ends := setting.Set{placed.Settings().Find("start"), placed.Settings().Find("goal")}
	return maps.WriteSetup(out, "", ends, w.Grid)
}

// Preloader is a mode whose settings may name a saved run, which brings settings and a map of its own.
type Preloader interface {
	// Preload fills in the settings that were not given. It returns the tiles to use, which may be those passed.
	Preload(all setting.Set, tiles *grid.Grid) (*grid.Grid, error)
}

// Load makes the world ready, once the settings have been applied. Tiles are a setup's own, or nil.
func (s Session) Load(tiles *grid.Grid, pause func()) (err error) {
	if preloader, ok := s.Mode.(Preloader); ok {
		if tiles, err = preloader.Preload(s.Settings(), tiles); err != nil {
			return err
		}
	}
	return s.World.Load(tiles, pause)
}
