package workspace

import (
	"errors"
	"fmt"
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/maps"
)

var mapExtensions = []string{
	".png", ".jpg", ".jpeg", ".gif", ".bmp", ".pgm", ".pbm", ".ppm", ".pnm", ".yaml", ".yml", ".map", ".toml",
}

// Opens reports whether a file's name is of a kind that the workspace can open.
func (w *Workspace) Opens(name string) bool {
	file := &setting.File{Path: name}
	_, isInput := w.attachmentOf([]*setting.File{file})
	return isInput || slices.Contains(mapExtensions, file.Ext())
}

// withContents reads a file that has no data from the disk.
func withContents(read setup.Reader, file *setting.File) (*setting.File, error) {
	if file.Data != nil {
		return file, nil
	}
	return read(file.Path)
}

// Open starts to load a file of any kind, a ROS map's two, or a Moving AI map with files that are for it.
// A file with no data is read from the disk. If that fails, nothing changes.
func (w *Workspace) Open(files ...*setting.File) {
	if a, ok := w.attachmentOf(files); ok {
		w.resolve(a.tab, func(resolver setup.Resolver, base setup.Setup) (proposal, error) {
			return w.attach(resolver, base, a)
		})
		return
	}
	file, image, err := w.pairUp(files)
	if err != nil {
		w.user.Report(err)
		return
	}
	w.resolve(w.Current, func(resolver setup.Resolver, base setup.Setup) (_ proposal, err error) {
		file, err = withContents(resolver.Read, file)
		switch {
		case err != nil:
			return proposal{}, err
		case maps.FormatOf(file.Path) == maps.YAML:
			return w.openROS(resolver, base, file, image)
		case maps.FormatOf(file.Path) != maps.TOML:
			return w.openMap(resolver, base, file)
		}
		layer, err := w.catalog.ReadSetup(file)
		if err != nil {
			return proposal{}, err
		}
		return w.openSetup(resolver, base, layer)
	})
}

// OpenLink starts to load the setup in a link's fragment. If that fails, nothing changes.
func (w *Workspace) OpenLink(fragment string) {
	w.resolve(w.Current, func(resolver setup.Resolver, base setup.Setup) (p proposal, err error) {
		layer, err := setup.ReadLink(fragment)
		if err == nil {
			p, err = w.openSetup(resolver, base, layer)
		}
		if err != nil {
			err = fmt.Errorf("this link cannot be opened: %w", err)
		}
		return p, err
	})
}

func (w *Workspace) openMap(r setup.Resolver, base setup.Setup, file *setting.File) (proposal, error) {
	layer := setup.Giving("map", file)
	inTiles := !base.Schema.Atlas.Pixels
	if inTiles {
		layer.Values["cell"] = setting.Auto
	}
	next, err := r.Change(base, layer)
	// The controls that would mend such an image appear only once it is open.
	if errors.Is(err, maps.ErrAllBlocked) && maps.FormatOf(file.Path) == maps.Image {
		layer.Values["invert"] = "true"
		if inverted, stillBlocked := r.Change(base, layer); stillBlocked == nil {
			next, err = inverted, nil
		}
	}
	if err != nil {
		return proposal{}, err
	}
	news := fmt.Sprintf("Opened %s as a %v map.", file.Name(), next.Tiles.Size)
	if next.File("map") != nil && inTiles {
		news += fmt.Sprintf(" The cell size is %d px.", next.Cell)
	}
	if next.Scaled() {
		news += fmt.Sprintf(" A pixel is %s m.", spell.Amount(next.Resolution))
	}
	if next.Invert {
		news += " Nothing in it was light, so it was inverted."
	}
	tell := func() { w.user.Say(view.Success, news) }
	return proposal{tab: w.tabFor(next), next: next, change: otherMap, then: tell}, nil
}

// openSetup lays a setup over its tab's presets. One that names no mode is laid over the current setup.
func (w *Workspace) openSetup(r setup.Resolver, base setup.Setup, layer setup.Layer) (proposal, error) {
	scene, err := w.sceneOf(layer.Mode)
	if err != nil {
		return proposal{}, err
	}
	var resolved setup.Resolution
	if scene == nil {
		resolved, err = r.Resolve(base.Schema, nil, base.AsLayer(), layer)
	} else {
		resolved, err = w.overPresets(r, scene, layer)
	}
	if err != nil {
		return proposal{}, err
	}
	next := resolved.Setup
	p := proposal{tab: w.tabFor(next), next: next, change: otherMap, opened: scene != nil, asked: scene != nil}
	if scene == nil && layer.Tiles != nil {
		p.then = func() { p.tab.Board.savedTiles = next.Tiles }
	}
	return p, nil
}

// overPresets resolves a layer over the presets of its tab, which only the resolved setup can name.
func (w *Workspace) overPresets(r setup.Resolver, scene *mode.Kind, layer setup.Layer) (setup.Resolution, error) {
	resolved, err := r.Resolve(scene.Schema, scene.Tabs[0].Preset, layer)
	if err != nil {
		return resolved, err
	}
	if t := w.tabFor(resolved.Setup); t.Title != scene.Tabs[0].Title {
		return r.Resolve(scene.Schema, t.Preset, layer)
	}
	return resolved, nil
}

// sceneOf returns the kind whose tabs show all of a mode's commands, or nil if the mode has none.
func (w *Workspace) sceneOf(name string) (*mode.Kind, error) {
	if name == "" {
		return nil, nil
	}
	kind, err := w.catalog.Find(name)
	if err != nil {
		return nil, err
	}
	if scene, _ := w.catalog.Find(kind.Mode()); len(scene.Tabs) > 0 {
		return scene, nil
	}
	return nil, nil
}

// tabFor returns the tab that shows a setup, or nil.
func (w *Workspace) tabFor(s setup.Setup) *Tab {
	for _, t := range w.Tabs {
		differs := func(name string) bool { return s.Value(name) != t.Fixed[name] }
		if t.Kind.Mode() == s.Schema.Mode() && !slices.ContainsFunc(t.Fixed.Names(), differs) {
			return t
		}
	}
	return nil
}

// Show opens a setup from the command line. Its first run is the command's own, which may write to a folder.
func (w *Workspace) Show(s setup.Setup) error {
	t := w.tabFor(s)
	if t == nil { // a command that only makes a map
		next := w.Current.setup.OnMapOf(s, setting.NewMap)
		w.propose(proposal{tab: w.Current, next: next, change: otherMap, opened: true})
		return nil
	}
	kind, err := w.catalog.Find(s.Schema.Command)
	if err != nil {
		return err
	}
	later := s.WithDefaults(func(d *setting.Setting) bool { return d.Role == setting.Output })
	later.Schema = t.Kind.Schema
	runCommand := func() { t.command = &command{kind: kind, setup: s} }
	w.propose(proposal{tab: t, next: later, change: otherMap, opened: true, asked: true, then: runCommand})
	t.Board.ForgetHistory()
	return t.failure
}
