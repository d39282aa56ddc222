package game

import (
	"pathlab/game/ui"
	"pathlab/internal/setting"
	"pathlab/sprites"
)

// cycler is a value that a click steps through.
type cycler interface{ Next() string }

func (b *workbench) describeToolbar(u *ui.UI, bar sprites.Rect) {
	a := b.app
	bar = bar.Inset(margin-4, 9)
	button := func(icon sprites.Art, tip string, enabled bool, act func()) {
		if u.IconButton(bar.CutRight(34), icon, tip, ui.StyleIf(enabled, ui.Quiet, ui.Disabled)) {
			act()
		}
	}
	button(sprites.IconHelp, "Help (F1)", true, a.showHelp)
	if _, ok := a.host.(Page); ok {
		button(sprites.IconShare, "Share: copy a link to this setup", true, a.share)
	}
	record := bar.CutRight(62)
	u.Tip(record, "Record a GIF, or stop recording (G)")
	ink, clicked := u.Surface("GIF", record, ui.StyleIf(a.recorder != nil, ui.Danger, ui.Quiet))
	if clicked {
		a.toggleRecording()
	}
	dot := record.CutLeft(30).Centre().Add(sprites.Pt(2, 0))
	u.Sprite(sprites.Ring, dot, 16, ink)
	u.Sprite(sprites.Disc, dot, 8, ink)
	u.Text("GIF", record, sprites.Strong, sprites.Left, ink)
	button(sprites.IconSave, "Save (Ctrl+S)", true, func() { b.offerSaves(u.Places["Save"]) })
	button(sprites.IconOpen, "Open: a map or a setup. You can also drop a file on the window (Ctrl+O)", true, a.chooseFile)
	u.Fill(bar.CutRight(13).Inset(6, 6), sprites.Border)
	button(sprites.IconFit, "Fit the map to the window (F)", true, b.fit)
	button(sprites.IconRedo, "Redo (Ctrl+Y)", len(b.board.redos) > 0, b.redo)
	button(sprites.IconUndo, "Undo (Ctrl+Z)", len(b.board.undos) > 0, b.undo)
	for _, s := range b.Mode.Settings() {
		if s.Role == setting.Layer && (s.Relevant == nil || s.Relevant()) {
			b.describeLayer(u, &bar, s)
		}
	}
}

func (b *workbench) describeLayer(u *ui.UI, bar *sprites.Rect, s *setting.Setting) {
	label, state := s.Label, s.Value.String()
	on := state != "false" && state != "off"
	if on && state != "true" {
		label += ": " + state
	}
	chip := bar.CutLeft(u.Width(label, sprites.Strong)+24).Inset(2, 2)
	u.Tip(chip, s.Help)
	ink, clicked := u.Surface(s.Name, chip, ui.StyleIf(on, ui.Selected, ui.Quiet))
	u.Text(label, chip, sprites.Strong, sprites.Centre, ink)
	if clicked {
		b.cycle(s.Name)
	}
}

func (b *workbench) cycle(name string) {
	if s := b.Mode.Settings().Find(name); s != nil {
		if value, ok := s.Value.(cycler); ok {
			b.change(s, value.Next())
		}
	}
}

func (b *workbench) fit() { b.board.camera = camera{} }
