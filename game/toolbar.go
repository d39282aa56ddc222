package game

import (
	"slices"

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

// command is a button with an icon. Its tooltip, up to any colon or bracket, is its name.
type command struct {
	icon  sprites.Art
	tip   string
	style ui.Style
	act   func()
	// labelled says that the icon alone would not tell what it does.
	labelled bool
}

func (t toolbar) editCommands() []command {
	board := t.space.Current.Board
	enabledIf := func(enabled bool) ui.Style { return ui.StyleIf(enabled, ui.Quiet, ui.Disabled) }
	return []command{
		{icon: sprites.IconUndo, tip: "Undo (Ctrl+Z)", style: enabledIf(board.CanUndo()), act: t.space.Undo},
		{icon: sprites.IconRedo, tip: "Redo (Ctrl+Y)", style: enabledIf(board.CanRedo()), act: t.space.Redo},
		{icon: sprites.IconFit, tip: "Fit: show the whole map (F)", style: ui.Quiet, act: t.maps.fit},
	}
}

func (t toolbar) fileCommands(u *ui.UI) []command {
	const openTip = "Open: a map, a setup or a program. You can also drop files on the window (Ctrl+O)"
	save := func() { t.files.offerSaves(u.Places["Save"]) }
	commands := []command{
		{icon: sprites.IconOpen, tip: openTip, style: ui.Quiet, act: t.files.chooseOpen},
		{icon: sprites.IconSave, tip: "Save (Ctrl+S)", style: ui.Quiet, act: save},
		{
			icon: sprites.IconRecord, tip: "GIF: record one, or stop recording (G)", labelled: true,
			style: ui.StyleIf(t.files.recorder != nil, ui.Danger, ui.Quiet), act: t.files.toggleRecording,
		},
	}
	if _, ok := t.files.host.(Page); ok {
		const tip = "Share: copy a link to this setup"
		commands = append(commands, command{icon: sprites.IconShare, tip: tip, style: ui.Quiet, act: t.files.share})
	}
	return append(commands, command{icon: sprites.IconHelp, tip: "Help (F1)", style: ui.Quiet, act: t.showHelp})
}

func (t toolbar) layers() setting.Set {
	return t.space.Current.Settings().InRoles(setting.Layer).Where((*setting.Setting).Shown)
}

func (c command) width() float64 {
	if c.labelled {
		return 62
	}
	return 34
}

func (t toolbar) describe(u *ui.UI, bar sprites.Rect) {
	const dividerWidth = 13
	bar = bar.Inset(margin-4, 9)
	edits, files := t.editCommands(), t.fileCommands(u)
	width := float64(dividerWidth)
	for _, c := range slices.Concat(edits, files) {
		width += c.width()
	}
	right := bar.CutRight(width)
	for _, layer := range t.layers() {
		t.describeLayer(u, bar.CutLeft(u.Width(layerLabel(layer), sprites.Strong)+24).Inset(2, 2), layer)
	}
	describeIcons(u, &right, edits)
	u.Fill(right.CutLeft(dividerWidth).Inset(6, 6), sprites.Border)
	describeIcons(u, &right, files)
}

func describeIcons(u *ui.UI, bar *sprites.Rect, commands []command) {
	for _, c := range commands {
		box := bar.CutLeft(c.width())
		u.Tip(box, c.tip)
		ink, clicked := u.Surface(ui.NameOf(c.tip), box, c.style)
		u.Sprite(c.icon, box.CutLeft(34).Centre(), 18, ink)
		if c.labelled {
			u.Text(ui.NameOf(c.tip), box.Inset(-3, 0), sprites.Strong, sprites.Left, ink)
		}
		if clicked {
			c.act()
		}
	}
}

func layerIsOn(s *setting.Setting) bool {
	return s.Value.String() != "false" && s.Value.String() != "off"
}

func layerLabel(s *setting.Setting) string {
	if _, isChoice := s.Value.(*setting.Choice); isChoice && layerIsOn(s) {
		return s.Label + ": " + s.Value.String()
	}
	return s.Label
}

func (t toolbar) describeLayer(u *ui.UI, chip sprites.Rect, s *setting.Setting) {
	u.Tip(chip, s.Help)
	off := ui.StyleIf(compact(u), ui.Plain, ui.Quiet)
	ink, clicked := u.Surface(s.Name, chip, ui.StyleIf(layerIsOn(s), ui.Selected, off))
	u.Text(layerLabel(s), chip, sprites.Strong, sprites.Centre, ink)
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
