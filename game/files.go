package game

import (
	"io"
	"path/filepath"
	"strings"

	"pathlab/game/workspace"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view"
	"pathlab/internal/view/picture"
	"pathlab/sprites"
)

// files is the commands that open, save, record and share.
type files struct {
	host     Host
	space    *workspace.Workspace
	overlays *overlays
	subject  func() picture.Subject

	folder     string        // where the chooser last was
	dialog     *systemDialog // or nil
	recorder   *recorder
	remembered workspace.Snapshot
}

func (f *files) chooseOpen() {
	switch host := f.host.(type) {
	case Page:
		host.Pick()
	case Disk:
		f.choose(host, "Open", "", f.openPaths)
	}
}

func (f *files) openPaths(paths ...string) {
	var chosen []*setting.File
	for _, path := range paths {
		chosen = append(chosen, &setting.File{Path: path})
	}
	f.space.Open(chosen...)
}

// chooseSave lets the user settle a file's name, where the host has a choice of them.
func (f *files) chooseSave(stem, ext string, then func(path string)) {
	suggestion := f.host.FreshName(stem, ext)
	disk, ok := f.host.(Disk)
	if !ok {
		then(suggestion)
		return
	}
	f.choose(disk, "Save", filepath.Base(suggestion), func(paths ...string) {
		path := paths[0]
		if !strings.EqualFold(filepath.Ext(path), ext) {
			path += ext
		}
		if !exists(path) {
			then(path)
			return
		}
		question := workspace.Question{Title: "Replace the file?", Detail: path + " exists already.", Verb: "Replace"}
		f.overlays.Ask(question, func() { then(path) })
	})
}

func (f *files) saveSetup() { f.save(f.space.Current.Saves()[0]) }

func (f *files) offerSaves(anchor sprites.Rect) {
	saves := f.space.Current.Saves()
	if f.space.Current.Run() != nil {
		write := func(w io.Writer) error { return picture.WritePNG(w, f.subject()) }
		saves = append(saves, workspace.Save{Label: "Picture", Stem: "picture", Ext: ".png", Write: write})
	}
	unchanged := f.watchRun()
	var items []menuItem
	for _, save := range saves {
		label := save.Label + " (" + save.Ext + ")"
		items = append(items, menuItem{name: label, label: label, choose: func() {
			if unchanged() {
				f.save(save)
			}
		}})
	}
	f.overlays.showMenu(anchor, items)
}

// watchRun returns a check that the run on show is still the same, since a file may load behind a dialog.
func (f *files) watchRun() (unchanged func() bool) {
	run := f.space.Current.Run()
	return func() bool {
		if f.space.Current.Run() != run {
			f.overlays.Say(view.Failure, "Nothing was saved, because the map changed. Save again.")
		}
		return f.space.Current.Run() == run
	}
}

func (f *files) save(save workspace.Save) {
	unchanged := f.watchRun()
	f.chooseSave("pathlab-"+save.Stem, save.Ext, func(path string) {
		if unchanged() {
			f.overlays.Report(f.write(save, path))
		}
	})
}

func (f *files) write(save workspace.Save, path string) error {
	draft, err := f.host.Create(path)
	if err != nil {
		return err
	}
	if err := safefile.Complete(draft, save.Write); err != nil {
		return err
	}
	news := "Saved " + path
	if save.Done != nil {
		news = strings.TrimSuffix(news+". "+save.Done(), ". ")
	}
	f.overlays.Say(view.Success, news)
	return nil
}
