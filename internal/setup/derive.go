package setup

import (
	"pathlab/internal/setup/setting"
	"pathlab/sim/grid"
)

// The methods here make one setup from another without making a map, so they are quick enough for every frame.

// derive lets edit change the declarations, and returns the result on the same map.
func (s Setup) derive(edit func(d *draft) error) (Setup, error) {
	d := Resolver{}.draftOf(s)
	if err := edit(d); err != nil {
		return s, err
	}
	return d.snapshot().onTilesOf(s), nil
}

func (s Setup) onTilesOf(other Setup) Setup {
	s.Tiles = other.Tiles
	s.generated = other.generated
	s.Start, s.Goal = other.Start, other.Goal
	s.Fault = other.Fault
	return s
}

// With returns the setup with other values and files. They must not be of the settings that make the map or its ends.
func (s Setup) With(change Layer) (Setup, error) {
	return s.derive(func(d *draft) error { return d.apply(change) })
}

// Edited returns the setup after the user has drawn on its tiles or moved an end.
// Both ends are pinned where they stand, so that neither wanders off as the map changes.
func (s Setup) Edited(tiles *grid.Grid, start, goal grid.Pos) Setup {
	next, _ := s.derive(func(d *draft) error {
		d.outdate(setting.Edit, Layer{})
		// An end that could not be chosen is still free to be chosen on the mended map.
		if s.Fault == nil || start != s.Start || goal != s.Goal {
			d.common.PinnedStart, d.common.PinnedGoal = s.Places()
		}
		if start != s.Start {
			d.common.PinnedStart = s.Units().PlaceOf(start)
		}
		if goal != s.Goal {
			d.common.PinnedGoal = s.Units().PlaceOf(goal)
		}
		return nil
	})
	next.Tiles = tiles
	next.generated = s.generated && tiles == s.Tiles
	return next.withEnds(nil)
}

// OnMapOf returns the setup with another's map and common settings. Both are of one atlas.
// The changes, which may be [setting.NewMap] or [setting.Edit], say which of its own settings are outdated.
func (s Setup) OnMapOf(other Setup, changes ...string) Setup {
	next, _ := s.derive(func(d *draft) error {
		for _, change := range changes {
			d.outdate(change, Layer{})
		}
		other.fill(d.common.Settings)
		return nil
	})
	return next.onTilesOf(other)
}

// OnRemadeMapOf is [Setup.OnMapOf] for a map that was made again from the same source, at another size or
// threshold. The setup's own places stay on the same spot of the picture.
func (s Setup) OnRemadeMapOf(other Setup) Setup {
	next, _ := s.derive(func(d *draft) error {
		other.fill(d.common.Settings)
		d.stored.inherited = d.stored.inherited.Without("start", "goal") // the other has carried those
		d.carryPlaces(other.Tiles)
		return nil
	})
	return next.onTilesOf(other)
}

// Restored returns the setup with whatever differs between two others put back, from after to before.
func (s Setup) Restored(before, after Setup) Setup {
	next, _ := s.derive(func(d *draft) error {
		before.fill(d.declared.Where(func(changed *setting.Setting) bool {
			name := changed.Name
			return before.values[name] != after.values[name] || before.files[name] != after.files[name]
		}))
		return nil
	})
	if before.SameTask(after) && (before.Fault == nil) == (after.Fault == nil) {
		return next
	}
	return next.onTilesOf(before)
}

// WithDefaults returns the setup with the settings that pass the test at their defaults.
func (s Setup) WithDefaults(test func(*setting.Setting) bool) Setup {
	next, _ := s.derive(func(d *draft) error {
		for _, declared := range d.declared.Where(test) {
			declared.Reset()
		}
		return nil
	})
	return next
}

// WithoutImage returns the setup with its map's name and tiles, but not the image that they came from.
func (s Setup) WithoutImage() Setup {
	next, _ := s.derive(func(d *draft) error {
		d.common.mapFile = nil
		return nil
	})
	return next
}

// Pinned returns the setup with its start and goal fixed where they are.
func (s Setup) Pinned() Setup {
	next, _ := s.derive(func(d *draft) error {
		d.common.PinnedStart, d.common.PinnedGoal = s.Places()
		return nil
	})
	return next
}
