package game

import (
	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/view/spell"
	"pathlab/sprites"
)

const (
	sidebarWidth = 252
	panelWidth   = 268
	barHeight    = 50
	margin       = 14
)

// workbench is the scene at the bottom of the stack. It only lays out its parts.
type workbench struct {
	space   *workspace.Workspace
	files   *files
	maps    *mapView
	sidebar sidebar
	toolbar toolbar
	panel   *panel
	keys    keys
}

func newWorkbench(maps *mapView, files *files) *workbench {
	space := files.space
	keys := keys{space: space, overlays: files.overlays, maps: maps, files: files}
	return &workbench{
		space:   space,
		files:   files,
		maps:    maps,
		sidebar: sidebar{controls: controls{space: space, overlays: files.overlays}, maps: maps},
		toolbar: toolbar{space: space, maps: maps, files: files, showHelp: keys.showHelp},
		panel:   &panel{space: space, overlays: files.overlays},
		keys:    keys,
	}
}

func (b *workbench) describe(u *ui.UI) {
	wasTyping := u.Typing()
	area := u.Bounds
	left := area.CutLeft(sidebarWidth)
	top := area.CutTop(barHeight)
	right := area.CutRight(panelWidth)
	bottom := area.CutBottom(barHeight)

	b.maps.describe(u, area)
	b.describeSigns(u, area)
	for _, r := range []sprites.Rect{left, top, right, bottom} {
		u.Fill(r, sprites.Panel)
	}
	for _, r := range []sprites.Rect{left.CutRight(1), top.CutBottom(1), right.CutLeft(1), bottom.CutTop(1)} {
		u.Fill(r, sprites.Border)
	}
	b.sidebar.describe(u, left)
	b.toolbar.describe(u, top)
	transport{b.space.Current}.describe(u, bottom)
	b.panel.describe(u, right)
	if !wasTyping && !u.Passive {
		b.keys.handle(u.In)
	}
}

// describeSigns marks the map while a GIF is being recorded or a file is loading.
func (b *workbench) describeSigns(u *ui.UI, frame sprites.Rect) {
	row := frame.Inset(10, 10)
	row = row.CutTop(28)
	if r := b.files.recorder; r != nil {
		describeSign(u, &row, 196, sprites.Bad, "Recording "+spell.Count(int(r.seconds))+" s · G stops")
	}
	if b.space.Loading() {
		describeSign(u, &row, 176, sprites.Accent, "Loading · Esc cancels")
	}
}
