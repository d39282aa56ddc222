package workspace

import (
	"errors"
	"io"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/maps"
)

// Save is a file that the user can save of a tab.
type Save struct {
	Label, Stem, Ext string
	Write            func(io.Writer) error
	// Done, if set, is called once the file is safe. It returns what else the user should hear.
	Done func() (note string)
}

// Saves lists what can be saved now, the setup first.
func (t *Tab) Saves() []Save {
	saves := []Save{
		t.setupSave(),
		t.mapSave("Map, one pixel a tile", maps.Image),
		t.mapSave("Map for Moving AI", maps.MovingAI),
	}
	for _, export := range t.Kind.Exports {
		if export.Label != "" && t.run != nil && export.Suits(t.run) {
			saves = append(saves, t.exportSave(export))
		}
	}
	return saves
}

func (t *Tab) setupSave() Save {
	write := func(w io.Writer) error {
		t.adoptPolicy()
		return t.setup.WriteTOML(w)
	}
	done := func() string {
		t.markSetupSaved()
		return ""
	}
	return Save{Label: "Setup with the map", Stem: "setup", Ext: ".toml", Write: write, Done: done}
}

func (t *Tab) mapSave(label string, format maps.Format) Save {
	return Save{
		Label: label,
		Stem:  "map",
		Ext:   string(format),
		Write: func(w io.Writer) error { return t.setup.WriteMap(w, format) },
		Done:  func() string { return t.setup.DroppedBy(format).String() },
	}
}

func (t *Tab) exportSave(export mode.Export) Save {
	write := func(w io.Writer) error {
		t.adoptPolicy()
		return export.Write(t.run, w)
	}
	done := func() string {
		t.markSaved(export.Saves)
		return ""
	}
	return Save{Label: export.Label, Stem: export.Flag, Ext: export.Ext, Write: write, Done: done}
}

// withoutWorkFiles drops the inputs that hold work, such as a training, which are the only large ones.
func withoutWorkFiles(s setup.Setup) setup.Setup {
	return s.WithDefaults(func(d *setting.Setting) bool { return d.Work != "" && s.File(d.Name) != nil })
}

// Share calls publish with the fragment of a link to the current setup. The link holds the tiles of an image, but
// not the image, which may show more than its walls. It asks before it leaves out a training that is too large.
func (w *Workspace) Share(publish func(fragment string)) {
	t := w.Current
	t.adoptPolicy()
	shared := t.setup.WithoutImage()
	if whole := shared.Link(); len(whole) <= setup.LongestSharedLink {
		publish(whole)
		return
	}
	smaller := withoutWorkFiles(shared).Link()
	if len(smaller) > setup.LongestSharedLink {
		w.user.Report(errors.New("this setup is too large for a link. Save it and send that file instead"))
		return
	}
	question := Question{
		Title:  "Share without the training?",
		Detail: "It is too large for a link, so whoever opens the link trains afresh. A saved setup holds all of it.",
		Verb:   "Share",
	}
	w.user.Ask(question, func() { publish(smaller) })
}
