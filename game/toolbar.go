package game

import (
	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/setup/setting"
	"pathlab/sprites"
)

// toolbar is the top bar: the layers at the left, and the commands at the right.
type toolbar struct {
	space    *workspace.Workspace
	maps     *mapView
	files    *files
	showHelp func()
}

func (t toolbar) describe(u *ui.UI, bar sprites.Rect) {
	bar = bar.Inset(margin-4, 9)
	button := func(icon sprites.Art, tip string, enabled bool, act func()) {
		if u.IconButton(bar.CutRight(34), icon, tip, ui.StyleIf(enabled, ui.Quiet, ui.Disabled)) {
			act()
		}
	}
	button(sprites.IconHelp, "Help (F1)", true, t.showHelp)
	if _, ok := t.files.host.(Page); ok {
		button(sprites.IconShare, "Share: copy a link to this setup", true, t.files.share)
	}
	t.describeRecord(u, bar.CutRight(62))
	button(sprites.IconSave, "Save (Ctrl+S)", true, func() { t.files.offerSaves(u.Places["Save"]) })
	const openTip = "Open: a map or a setup. You can also drop a file on the window (Ctrl+O)"
	button(sprites.IconOpen, openTip, true, t.files.chooseOpen)
	u.Fill(bar.CutRight(13).Inset(6, 6), sprites.Border)
	button(sprites.IconFit, "Fit the map to the window (F)", true, t.maps.fit)
	board := t.space.Current.Board
	button(sprites.IconRedo, "Redo (Ctrl+Y)", board.CanRedo(), t.space.Redo)
	button(sprites.IconUndo, "Undo (Ctrl+Z)", board.CanUndo(), t.space.Undo)

	for _, layer := range t.space.Current.Settings().InRoles(setting.Layer) {
		if layer.Shown() {
			t.describeLayer(u, &bar, layer)
		}
	}
}

func (t toolbar) describeRecord(u *ui.UI, box sprites.Rect) {
	u.Tip(box, "Record a GIF, or stop recording (G)")
	ink, clicked := u.Surface("GIF", box, ui.StyleIf(t.files.recorder != nil, ui.Danger, ui.Quiet))
	if clicked {
		t.files.toggleRecording()
	}
	dot := box.CutLeft(30).Centre().Add(sprites.Pt(2, 0))
	u.Sprite(sprites.Ring, dot, 16, ink)
	u.Sprite(sprites.Disc, dot, 8, ink)
	u.Text("GIF", box, sprites.Strong, sprites.Left, ink)
}

func (t toolbar) describeLayer(u *ui.UI, bar *sprites.Rect, s *setting.Setting) {
	label := s.Label
	state := s.Value.String()
	on := state != "false" && state != "off"
	if on && state != "true" {
		label += ": " + state
	}
	chip := bar.CutLeft(u.Width(label, sprites.Strong)+24).Inset(2, 2)
	u.Tip(chip, s.Help)
	ink, clicked := u.Surface(s.Name, chip, ui.StyleIf(on, ui.Selected, ui.Quiet))
	u.Text(label, chip, sprites.Strong, sprites.Centre, ink)
	if clicked {
		cycle(t.space, s.Name)
	}
}

// cycle gives a switch or a choice its next value, if the current tab has that setting.
func cycle(space *workspace.Workspace, name string) {
	s := space.Current.Settings().Find(name)
	if s == nil {
		return
	}
	if value, ok := s.Value.(interface{ Next() string }); ok {
		space.Change(setting.Values{name: value.Next()})
	}
}
