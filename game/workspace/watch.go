package workspace

import (
	"bytes"
	"os"
	"slices"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
)

// watch is what was last seen on the disk of a file that a setup holds.
type watch struct {
	file     *setting.File
	versions []version // of its sources
	settled  bool      // those versions have been read
}

type version struct{ size, modified int64 }

// CheckFiles runs the current tab again if a file that it watches has been saved. Call it a few times a second.
func (w *Workspace) CheckFiles() {
	t := w.Current
	for _, s := range t.Settings() {
		if input, ok := s.Value.(*setting.InputValue); ok && input.Watched && input.File() != nil && !w.Loading() {
			w.checkFile(t, s.Name, input.File())
		}
	}
}

// checkFile reads the file once it has looked the same twice running, since an editor may save in several steps.
func (w *Workspace) checkFile(t *Tab, input string, held *setting.File) {
	paths := sourcesOf(held)
	now, allThere := versionsOf(paths)
	if t.watch.file != held || !slices.Equal(now, t.watch.versions) {
		t.watch = watch{file: held, versions: now}
		return
	}
	if t.watch.settled || !allThere {
		return
	}
	t.watch.settled = true
	file, err := setup.Reader(setup.ReadFile).Bundle(paths)
	if err != nil || bytes.Equal(file.Data, held.Data) {
		w.user.Report(err)
		return
	}
	w.resolve(t, func(_ setup.Resolver, base setup.Setup) (proposal, error) {
		next, err := base.With(setup.Giving(input, file))
		tell := func() { w.user.Say(view.Neutral, "The program was saved, so it runs again.") }
		return proposal{tab: t, next: next, then: tell}, err
	})
}

// sourcesOf lists the paths that a file was read from. One that came inside a setup or through a browser has none.
func sourcesOf(file *setting.File) (paths []string) {
	for _, source := range append([]*setting.File{file}, file.Parts...) {
		if source.OnDisk {
			paths = append(paths, source.Path)
		}
	}
	return paths
}

func versionsOf(paths []string) (versions []version, allThere bool) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return nil, false
		}
		versions = append(versions, version{size: info.Size(), modified: info.ModTime().UnixNano()})
	}
	return versions, len(paths) > 0
}
