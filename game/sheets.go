package game

import (
	"cmp"
	"slices"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// sheet is a part of the wide layout that the compact one shows on request.
type sheet string

const (
	noSheet       sheet = ""
	modesSheet    sheet = "Modes"
	toolsSheet    sheet = "Tools"
	settingsSheet sheet = "Settings"
	resultsSheet  sheet = "Results"
	moreSheet     sheet = "More"
)

var sheets = []sheet{modesSheet, toolsSheet, settingsSheet, resultsSheet, moreSheet}

// describeSheetButtons shows a button for each sheet. That of the one which is up puts it away.
func (b *workbench) describeSheetButtons(u *ui.UI, row sprites.Rect) {
	icons := []sprites.Art{
		b.space.Current.Icon,
		sprites.IconBrush,
		sprites.IconSliders,
		sprites.IconChart,
		sprites.IconMore,
	}
	for i, s := range sheets {
		box := row.Inset(4, 2).Column(i, len(sheets), 2)
		ink, clicked := u.Surface(string(s), box, ui.StyleIf(s == b.sheet, ui.Selected, ui.Quiet))
		u.Text(string(s), box.CutBottom(17), sprites.Caption, sprites.Centre, ink)
		u.Sprite(icons[i], box.Centre().Add(sprites.Pt(0, 2)), 17, ink)
		if clicked && s == b.sheet {
			b.sheet = noSheet
		} else if clicked {
			b.sheet = s
		}
	}
}

func (b *workbench) describeSheet(u *ui.UI, area sprites.Rect) {
	shown := cmp.Or(b.sheet, resultsSheet)
	u.Scroll(string(shown)+" of "+b.space.Current.Title, area, func(column *sprites.Rect) {
		*column = column.Inset(margin-2, 0)
		switch shown {
		case modesSheet:
			b.describeModes(u, column)
		case toolsSheet:
			b.describeTools(u, column)
		case settingsSheet:
			b.sidebar.describeOwnSettings(u, column)
			b.sidebar.describeMapSettings(u, column)
		case moreSheet:
			b.describeCommands(u, column)
		default:
			b.panel.describeUnderStrip(u, column)
		}
		column.CutTop(8)
	})
}

func (b *workbench) describeModes(u *ui.UI, column *sprites.Rect) {
	column.CutTop(6)
	*column = column.Inset(-8, 0)
	chosen := b.sidebar.describeTabs(u, column)
	*column = column.Inset(8, 0)
	column.CutTop(4)
	if b.sidebar.describeExamplesButton(u, column.CutTop(u.LeastTarget)) || chosen {
		b.sheet = noSheet
	}
}

func (b *workbench) describeTools(u *ui.UI, column *sprites.Rect) {
	column.CutTop(6)
	b.maps.editor().describeTools(u, column)
	b.describeButtons(u, column, 3, b.toolbar.editCommands())
	layers := b.toolbar.layers()
	for some := range slices.Chunk(layers, 3) {
		column.CutTop(6)
		row := column.CutTop(u.LeastTarget)
		widths := 0.0
		for _, layer := range some {
			widths += u.Width(layerLabel(layer), sprites.Strong)
		}
		padding := (row.W - widths - 6*float64(len(some)-1)) / float64(len(some))
		for _, layer := range some {
			b.toolbar.describeLayer(u, row.CutLeft(u.Width(layerLabel(layer), sprites.Strong)+padding), layer)
			row.CutLeft(6)
		}
	}
}

func (b *workbench) describeCommands(u *ui.UI, column *sprites.Rect) {
	commands := b.toolbar.fileCommands(u)
	for i, c := range commands {
		commands[i].act = func() {
			c.act()
			b.sheet = noSheet
		}
	}
	column.CutTop(4)
	b.describeButtons(u, column, 2, commands)
}

// describeButtons shows commands with their names, since a finger brings up no tooltip.
func (*workbench) describeButtons(u *ui.UI, column *sprites.Rect, perRow int, commands []command) {
	for some := range slices.Chunk(commands, perRow) {
		column.CutTop(6)
		row := column.CutTop(u.LeastTarget)
		for i, c := range some {
			box := row.Column(i, perRow, 6)
			name := ui.NameOf(c.tip)
			if c.style == ui.Disabled {
				u.Round(box, 7, sprites.Raised.Fade(0.5))
			}
			ink, clicked := u.Surface(name, box, ui.StyleIf(c.style == ui.Quiet, ui.Plain, c.style))
			u.Sprite(c.icon, box.CutLeft(34).Centre(), 17, ink)
			u.Text(name, box, sprites.Strong, sprites.Left, ink)
			if clicked {
				c.act()
			}
		}
	}
}
