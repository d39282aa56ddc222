package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
)

// A stored workspace is a link on each line, one for each tab and the current tab first.
// Only the first line for each board has the map.

// Snapshot is the state of a workspace. It is cheap to take and to compare.
type Snapshot struct {
	setups []setup.Setup // the current tab's first
}

// Snapshot takes one.
func (w *Workspace) Snapshot() Snapshot {
	s := Snapshot{setups: []setup.Setup{w.Current.setup}}
	for _, t := range w.Tabs {
		if t != w.Current {
			s.setups = append(s.setups, t.setup)
		}
	}
	return s
}

// Equal reports whether two snapshots have the same setups, and the same current tab.
func (s Snapshot) Equal(other Snapshot) bool {
	return slices.EqualFunc(s.setups, other.setups, setup.Setup.Equal)
}

// Store offers the snapshot to a keeper that may be short of room: whole, then without images, then without
// trainings, and at last without any file. It reports whether the keeper took any.
func (s Snapshot) Store(keep func(text string) bool) bool {
	whole := func(s setup.Setup) setup.Setup { return s }
	small := func(s setup.Setup) setup.Setup { return withoutWorkFiles(s.WithoutImage()) }
	smallest := func(s setup.Setup) setup.Setup {
		s = s.WithoutImage()
		return s.WithDefaults(func(d *setting.Setting) bool { return s.File(d.Name) != nil })
	}
	for _, reduce := range []func(setup.Setup) setup.Setup{whole, setup.Setup.WithoutImage, small, smallest} {
		if text, readable := s.encode(reduce); readable && keep(text) {
			return true
		}
	}
	return false
}

func (s Snapshot) encode(reduce func(setup.Setup) setup.Setup) (text string, readable bool) {
	var lines []string
	hasMap := map[*setup.Atlas]bool{}
	for _, one := range s.setups {
		line := reduce(one).LinkWithoutMap()
		if !hasMap[one.Schema.Atlas] {
			line = reduce(one).Link()
		}
		if len(line) > setup.LongestLink {
			return "", false
		}
		hasMap[one.Schema.Atlas] = true
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n"), true
}

// Restore gives a new workspace the state that a snapshot stored. A line that cannot be read spoils no other.
// What was drawn, placed or trained counts as unsaved, since the page's storage ends with the browser's tab.
func (w *Workspace) Restore(text string) error {
	var failures []error
	var restored []*Tab
	for line := range strings.SplitSeq(text, "\n") {
		t, err := w.restoreLine(line, restored)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		restored = append(restored, t)
	}
	if len(restored) > 0 {
		w.Current = restored[0]
	}
	if len(failures) > 0 {
		return fmt.Errorf("a setup from before the reload cannot be opened: %w", failures[0])
	}
	return nil
}

func (w *Workspace) restoreLine(line string, restored []*Tab) (*Tab, error) {
	layer, err := setup.ReadLink(line)
	if err != nil {
		return nil, err
	}
	scene, err := w.sceneOf(layer.Mode)
	if scene == nil {
		return nil, cmp.Or(err, errors.New("it names no mode"))
	}
	if slices.ContainsFunc(restored, func(t *Tab) bool { return t.Kind.Atlas == scene.Atlas }) {
		return w.restoreSettings(scene.Schema, layer)
	}
	resolved, err := w.resolver(nil).Resolve(scene.Schema, nil, layer)
	if err != nil {
		return nil, err
	}
	t := w.tabFor(resolved.Setup)
	t.Board.take(t.Board.stepTo(t, resolved.Setup, otherMap, restarts))
	t.Board.drawn = !resolved.Generated()
	return t, nil
}

// restoreSettings restores a tab whose board has its map already.
func (w *Workspace) restoreSettings(schema *setup.Schema, layer setup.Layer) (*Tab, error) {
	sibling := w.Tabs[slices.IndexFunc(w.Tabs, func(t *Tab) bool { return t.Kind.Schema == schema })]
	layer.Complete = false // the common settings stay the board's
	next, err := sibling.setup.With(layer)
	if err != nil {
		return nil, err
	}
	t := w.tabFor(next)
	t.set(next, restarts)
	return t, nil
}
