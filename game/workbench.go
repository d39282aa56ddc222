package game

import (
	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/sprites"
)

const (
	sidebarWidth = 252
	panelWidth   = 268
	barHeight    = 50
	margin       = 14
)

// workbench is the scene at the bottom of the stack. It only lays out its parts, widely or compactly.
type workbench struct {
	space   *workspace.Workspace
	files   *files
	maps    *mapView
	sidebar sidebar
	toolbar toolbar
	panel   *panel
	keys    keys
	sheet   sheet // the one that is up, in the compact layout
	// messageArea is where a message may lie, at the bottom.
	messageArea sprites.Rect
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
	if compact(u) {
		b.describeCompact(u)
	} else {
		b.describeWide(u)
	}
	if !wasTyping && !u.Passive {
		b.keys.handle(u.In)
	}
}

func (b *workbench) describeWide(u *ui.UI) {
	area := u.Bounds
	left := area.CutLeft(sidebarWidth)
	top := area.CutTop(barHeight)
	right := area.CutRight(panelWidth)
	bottom := area.CutBottom(barHeight)

	b.messageArea = area
	b.describeMap(u, area, view.FlagRoom)
	for _, r := range []sprites.Rect{left, top, right, bottom} {
		u.Fill(r, sprites.Panel)
	}
	for _, r := range []sprites.Rect{left.CutRight(1), top.CutBottom(1), right.CutLeft(1), bottom.CutTop(1)} {
		u.Fill(r, sprites.Border)
	}
	b.sidebar.describe(u, left)
	b.toolbar.describe(u, top)
	transport{tab: b.space.Current}.describe(u, bottom.Inset(margin, 8))
	b.panel.describe(u, right)
}

// describeMap shows the map, and over it a sign while a GIF is being recorded or a file is loading.
func (b *workbench) describeMap(u *ui.UI, frame sprites.Rect, inset float64) {
	row := frame.Inset(8, 8)
	row = row.CutTop(u.Target(28))
	var signs []sign
	if r := b.files.recorder; r != nil {
		text := "Recording " + spell.Count(int(r.seconds)) + " s"
		signs = append(signs, newSign(u, &row, sprites.Bad, text, "Stop", b.files.toggleRecording))
	}
	if b.space.Loading() {
		signs = append(signs, newSign(u, &row, sprites.Accent, "Loading", "Cancel", b.space.CancelLoading))
	}
	b.maps.describe(u, frame, inset)
	for _, s := range signs {
		s.draw(u)
	}
}
