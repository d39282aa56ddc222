package game

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setting"
	mapfiles "pathlab/maps"
	"pathlab/sim/grid"
)

var mapExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".map", ".toml"}

func (a *App) chooseFile() { a.host.ChooseOpen(a) }

// load runs work in slices, in place of any that is under way.
func (a *App) load(work func(pause func()) error) {
	a.loading.Stop()
	a.loading = mode.NewJob(work)
	a.wake()
}

// Open starts to load a file of any kind. If that fails, a message says why and nothing changes.
func (a *App) Open(file setting.File) {
	b := a.bench
	b.sync()
	a.load(func(pause func()) error {
		if owner, s := a.settingFor(file); s != nil {
			return owner.attach(s, file, pause)
		}
		if mapfiles.FormatOf(file.Path) != mapfiles.TOML {
			return b.openMap(file, pause)
		}
		setup, err := catalog.ReadSetup(file)
		if err != nil {
			return err
		}
		return a.openSetup(setup, file.Path, pause)
	})
}

// OpenNow is [App.Open] before the window is up, when an error belongs on the terminal.
func (a *App) OpenNow(file setting.File) error {
	a.Open(file)
	return a.loading.Advance(mode.Slice{})
}

func (a *App) opens(file setting.File) bool {
	_, s := a.settingFor(file)
	return s != nil || slices.Contains(mapExtensions, file.Ext())
}

// settingFor finds the setting that takes this kind of file, in the current mode if it has one.
func (a *App) settingFor(file setting.File) (*workbench, *setting.Setting) {
	for _, b := range append([]*workbench{a.bench}, a.benches...) {
		for _, s := range b.Mode.Settings() {
			if value, ok := s.Value.(setting.FileValue); ok && s.Role != setting.Output && value.Ext != "" && value.Ext == file.Ext() {
				return b, s
			}
		}
	}
	return nil, nil
}

func (b *workbench) attach(s *setting.Setting, file setting.File, pause func()) (err error) {
	if file.Data, err = file.Read(); err != nil {
		return err
	}
	if _, whole := b.Mode.(mode.Preloader); whole { // it brings its own settings and map
		session := mode.NewSession(b.home)
		give(session.Settings().Find(s.Name), file)
		if err := session.Load(nil, pause); err != nil {
			return err
		}
		return b.app.Show(session)
	}
	b.app.switchTo(b)
	b.app.guard("Start again with "+file.Base()+"?", "Start again", atStake([]*workbench{b}, false), func() {
		b.restartWith(s, func() error { give(s, file); return nil })
	})
	return nil
}

func give(s *setting.Setting, file setting.File) {
	if value, ok := s.Value.(setting.FileValue); ok {
		*value.File = file
	}
}

func (b *workbench) openMap(file setting.File, pause func()) error {
	next := b.World.Copy()
	next.Map, next.Size, next.GivenStart, next.GivenGoal = file, grid.Size{}, nil, nil
	next.Image = mapfiles.ImageOptions{Threshold: mapfiles.DefaultThreshold} // a cell of 0 picks one that fits
	if next.Atlas.Pixels {
		next.Image.Cell = 1
	}
	err := next.Load(nil, pause)
	note := ""
	if errors.Is(err, mapfiles.ErrAllBlocked) { // the controls that would mend it appear only once it is open
		next.Image.Invert, note = true, " Nothing in it was light, so it was inverted."
		if next.Load(nil, pause) == nil {
			err = nil
		}
	}
	if err != nil {
		return err
	}
	if next.FromImage() && !next.Atlas.Pixels {
		note = fmt.Sprintf(" The cell size is %d px.", next.Image.Cell) + note
	}
	b.replaceMap(next, func() {
		b.app.say(mode.Success, fmt.Sprintf("Opened %s as a %v map.%s", file.Base(), next.Grid.Size, note))
	})
	return nil
}

func (a *App) openSetup(setup mapfiles.Setup, path string, pause func()) error {
	kind, err := catalog.Find(setup.Mode)
	if err != nil {
		return err
	}
	if kind, _ = catalog.Find(kind.Name()); setup.Mode == "" || len(kind.Tabs) == 0 { // the window has one scene for all of a mode's commands
		kind = a.bench.home
	}
	session := mode.NewSession(kind)
	if err := session.Settings().Apply(kind.Tabs[0].Preset); err != nil {
		return err
	}
	if setup.Mode == "" { // only a map, which the current mode takes as it is
		err = session.Mode.Settings().Apply(a.bench.Portable().Values().Only(session.Mode.Settings()))
	}
	if err := errors.Join(err, catalog.Apply(session.Settings(), setup, path)); err != nil {
		return err
	}
	pause()
	if err := session.Load(setup.Tiles, pause); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	pause()
	return a.Show(session)
}

// Show opens a loaded session in its mode's scene.
func (a *App) Show(session mode.Session) error {
	values := session.Settings().Values()
	i := slices.IndexFunc(a.benches, func(b *workbench) bool {
		fitted := maps.Clone(values)
		maps.Copy(fitted, b.tab.Fixed)
		return b.Kind.Name() == session.Kind.Name() && maps.Equal(fitted, values)
	})
	if i < 0 { // a command that only makes a map
		a.bench.replaceMap(session.World, func() {})
		return nil
	}
	trial, err := session.Mode.Start(session.World, false)
	if err != nil {
		return err
	}
	trial.Close()
	b := a.benches[i]
	b.replaceMap(session.World, func() {
		a.bench, b.Kind, b.Mode = b, session.Kind, session.Mode
	})
	return nil
}
