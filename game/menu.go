package game

import (
	"pathlab/game/ui"
	"pathlab/sprites"
)

// menuItem is a line of a menu.
type menuItem struct {
	// name is what scripts call it.
	name, label string
	ticked      bool
	choose      func()
}

// menu is an open drop-down list.
type menu struct {
	overlays *overlays
	anchor   sprites.Rect
	items    func() []menuItem
	// staysOpen is for a list in which several items may be ticked.
	staysOpen bool
}

func (o *overlays) showMenu(anchor sprites.Rect, items []menuItem) {
	o.push(&menu{overlays: o, anchor: anchor, items: func() []menuItem { return items }})
}

func (m *menu) describe(u *ui.UI) {
	const padding = 4
	lineHeight := u.Target(28)
	items := m.items()
	width := m.anchor.W
	for _, item := range items {
		width = max(width, u.Width(item.label, sprites.Body)+50)
	}
	box := u.Beside(m.anchor, width, lineHeight*float64(len(items))+2*padding)
	if leaves(u, box) {
		m.overlays.dismiss(m)
	}
	u.Floating(box, 9)
	u.Scroll("menu", box.Inset(padding, padding), func(column *sprites.Rect) {
		for _, item := range items {
			m.describeItem(u, column.CutTop(lineHeight), item)
		}
	})
}

func (m *menu) describeItem(u *ui.UI, line sprites.Rect, item menuItem) {
	if _, clicked := u.Surface(item.name, line, ui.Quiet); clicked {
		if !m.staysOpen {
			m.overlays.dismiss(m)
		}
		item.choose()
	}
	tick := line.CutRight(28)
	if item.ticked {
		u.Sprite(sprites.IconCheck, tick.Centre(), 14, sprites.Accent)
	}
	line.CutLeft(8)
	u.Text(item.label, line, sprites.Body, sprites.Left, sprites.Ink)
}
