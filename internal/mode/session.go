package mode

import (
	"io"
	"slices"
	"strings"

	"pathlab/internal/setting"
	"pathlab/maps"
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

// WriteSetup saves the session whole, its tiles included.
func (s Session) WriteSetup(w io.Writer) error {
	return maps.WriteSetup(w, s.Kind.Name(), s.Portable(), s.World.Grid)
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
