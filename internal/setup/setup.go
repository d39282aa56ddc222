// Package setup holds the complete description of a run, and its encodings.
//
// A [Resolver] lays defaults, a tab's presets, a saved run, a setup file and flags over each other, in that
// order, and makes a [Setup] of them. Nothing later asks whether a value was given or is a default.
// The setup file, the link, the browser's stored copy, a checkpoint and a study's key are encodings of it.
package setup

import (
	"bytes"
	"cmp"
	"io"
	"iter"
	"maps"
	"slices"

	"pathlab/internal/setup/setting"
	mapfiles "pathlab/maps"
	"pathlab/sim/grid"
)

// Setup is every setting's value, the tiles, and the contents of the inputs. It is a value: its methods return
// changed copies, and nobody may write to what it points to. A setup that cannot run is still a setup.
type Setup struct {
	Schema *Schema
	Shared
	Tiles       *grid.Grid
	Start, Goal grid.Pos
	// Fault says why Start and Goal cannot be used, or is nil.
	Fault error

	values setting.Values
	files  map[string]*setting.File
	// generated says that the map's name and recipe alone make the tiles.
	generated bool
}

// Value returns a setting's value as text.
func (s Setup) Value(name string) string { return s.values[name] }

// Values returns every setting's value.
func (s Setup) Values() setting.Values { return s.values.With(nil) }

// File returns the contents of an input, or nil.
func (s Setup) File(name string) *setting.File { return s.files[name] }

// Files lists the inputs by the names of their settings.
func (s Setup) Files() iter.Seq2[string, *setting.File] { return maps.All(s.files) }

// MapName is what people call the map.
func (s Setup) MapName() string { return cmp.Or(s.values["map"], "drawn") }

// BuiltIn reports whether the map began as one of the atlas's own.
func (s Setup) BuiltIn() bool { return slices.Contains(s.Schema.Atlas.Names(), s.values["map"]) }

// Generated reports whether the map's name and recipe alone make its tiles.
func (s Setup) Generated() bool { return s.generated }

// SameTask reports whether two setups have the very same tiles and ends.
func (s Setup) SameTask(other Setup) bool {
	return s.Tiles == other.Tiles && s.Start == other.Start && s.Goal == other.Goal
}

// Bind gives the setup's values to the variables of a mode's declarations. It is how a run gets its own copy.
func (s Setup) Bind(declare func(*Common) setting.Set) {
	common := newCommon(s.Schema.Atlas)
	s.fill(slices.Concat(declare(common), common.Settings))
}

// Settings returns the declarations, holding the setup's values. Changing them does not change the setup.
func (s Setup) Settings() setting.Set {
	_, all := s.Schema.declare()
	s.fill(all)
	return all
}

func (s Setup) fill(settings setting.Set) {
	for _, d := range settings {
		_ = d.Value.Set(s.values[d.Name]) // it was checked on the way in
		if file := s.files[d.Name]; file != nil {
			d.Value.(*setting.InputValue).Hold(file)
		}
	}
}

// Equal reports whether two setups describe the same run, and the same picture of it.
func (s Setup) Equal(other Setup) bool {
	sameContents := func(a, b *setting.File) bool { return a == b || bytes.Equal(a.Data, b.Data) }
	return s.Schema == other.Schema &&
		maps.Equal(s.values, other.values) &&
		maps.EqualFunc(s.files, other.files, sameContents) &&
		s.Start == other.Start && s.Goal == other.Goal &&
		(s.Tiles == other.Tiles || s.Tiles.Equal(other.Tiles))
}

// DroppedBy says what [Setup.WriteMap] leaves out in a format.
func (s Setup) DroppedBy(format mapfiles.Format) mapfiles.Losses {
	losses := mapfiles.Dropped(format, s.Tiles)
	if s.Scaled() || mapfiles.FormatOf(s.Value("map")) == mapfiles.YAML {
		losses = append(losses, "the scale and the origin")
	}
	return losses
}

// WriteMap saves the map alone.
func (s Setup) WriteMap(w io.Writer, format mapfiles.Format) error {
	switch format {
	case mapfiles.Image:
		return mapfiles.WritePNG(w, s.Tiles)
	case mapfiles.MovingAI:
		return mapfiles.WriteMovingAI(w, s.Tiles)
	}
	return mapfiles.WriteTOML(w, mapfiles.Map{Grid: s.Tiles, Start: &s.Start, Goal: &s.Goal})
}
