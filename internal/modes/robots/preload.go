package robots

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"pathlab/internal/setting"
	"pathlab/sim/grid"
)

// Preload takes from a saved run whatever was not given. To resume, all that was given must agree with it.
// To replay, only what shaped the tables must.
func (m *robots) Preload(all setting.Set, tiles *grid.Grid) (*grid.Grid, error) {
	file := m.from
	if m.resume && m.out.Given() {
		file = setting.File{Path: filepath.Join(m.out.Path, checkpointName)}
	}
	if !file.Given() {
		return tiles, nil
	}
	c, err := readCheckpoint(file)
	if m.resume && errors.Is(err, fs.ErrNotExist) { // it was stopped before its first checkpoint
		return tiles, nil
	} else if err != nil {
		return nil, err
	}
	m.opened, m.controller = c, learner
	all = slices.Concat(all, m.learning)
	values := c.Settings.Only(all)
	otherMap := tiles != nil || slices.ContainsFunc(all, func(s *setting.Setting) bool { return s.Role == setting.Source && s.Given })
	if otherMap && !m.resume {
		delete(values, "start")
		delete(values, "goal")
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		s := all.Find(name)
		if !s.Given {
			continue
		}
		if s.Value.String() != values[name] && m.binding(s, values[name]) {
			return nil, &setting.Error{Name: name, Err: fmt.Errorf("%s was trained with %.40s, not %s; leave it out, or train in a new folder", c.path, values[name], s.Value)}
		}
		delete(values, name)
	}
	if err := all.Apply(values); err != nil {
		return nil, fmt.Errorf("%s: %w", c.path, err)
	}
	if otherMap {
		return tiles, nil
	}
	return c.tiles, nil
}

// binding reports whether a setting must keep the value that it was trained with.
func (m *robots) binding(s *setting.Setting, trained string) bool {
	if m.resume {
		return s.Name != "iterations" && s.Role != setting.Source // the map is compared tile by tile
	}
	if s.Name == "turn-rate" { // with a limit, the heading is part of the state
		return trained == s.Default || !s.Changed()
	}
	return slices.Contains(tableShapers, s.Name)
}
