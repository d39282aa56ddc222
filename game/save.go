package game

import (
	"io"
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/store/safefile"
	"pathlab/maps"
	"pathlab/sprites"
)

// saves lists what can be saved now, the setup first.
func (b *workbench) saves() []mode.Export {
	asMap := func(format maps.Format) func(mode.Run, io.Writer) error {
		return func(_ mode.Run, w io.Writer) error { return b.World.WriteMap(w, format) }
	}
	all := []mode.Export{
		{Flag: "setup", Ext: ".toml", Label: "Setup with the map", Write: func(_ mode.Run, w io.Writer) error { return b.WriteSetup(w) }},
		{Flag: "map", Ext: ".png", Label: "Map, one pixel a tile", Write: asMap(maps.Image)},
		{Flag: "map", Ext: ".map", Label: "Map for Moving AI", Write: asMap(maps.MovingAI)},
	}
	if b.run == nil {
		return all
	}
	all = append(all, mode.Export{Flag: "picture", Ext: ".png", Label: "Picture", Write: func(run mode.Run, w io.Writer) error {
		return mode.WritePNG(w, run, b.World, b.board.camera.focus(b.frame))
	}})
	return append(all, slices.DeleteFunc(mode.ExportsOf(b.Mode), func(e mode.Export) bool { return e.Label == "" || !e.Suits(b.run) })...)
}

func (b *workbench) offerSaves(anchor sprites.Rect) {
	saves := b.saves()
	labels := make([]string, len(saves))
	for i, export := range saves {
		labels[i] = export.Label + " (" + export.Ext + ")"
	}
	b.app.push(newMenu(b.app, anchor, labels, "", func(label string) { b.save(saves[slices.Index(labels, label)]) }))
}

func (b *workbench) save(export mode.Export) {
	a, run := b.app, b.run
	a.host.ChooseSave(a, "pathlab-"+export.Flag+export.Ext, func(path string) {
		if b.run != run { // a map finished loading behind the dialog
			a.say(mode.Failure, "Nothing was saved, because the map changed. Save again.")
			return
		}
		draft, err := a.host.Create(path)
		if err == nil {
			err = safefile.Complete(draft, func(w io.Writer) error { return export.Write(run, w) })
		}
		if a.report(err); err != nil {
			return
		}
		text := "Saved " + path
		switch export.Flag {
		case "setup":
			b.board.saved = b.World.Revision
		case "map":
			text += ". " + maps.Dropped(maps.Format(export.Ext), b.World.Grid).String()
		}
		a.say(mode.Success, text)
	})
}
