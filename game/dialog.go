package game

import (
	"strings"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/sprites"
)

// dialog dims the scenes beneath and draws a titled card, whose body it returns.
// Escape, the cross or a click outside dismisses the scene.
func (o *overlays) dialog(u *ui.UI, s scene, title string, width, height float64) sprites.Rect {
	u.Fill(u.Bounds, 0x05070BB0)
	card := u.Bounds.Inset((u.Bounds.W-width)/2, max(margin, (u.Bounds.H-height)/2))
	u.Card(card, 12, sprites.Panel, sprites.Hover)
	body := card.Inset(22, 16)
	header := body.CutTop(32)
	closed := u.IconButton(header.CutRight(32), sprites.IconClose, "Close (Esc)", ui.Quiet)
	if closed || leaves(u, card) {
		o.dismiss(s)
	}
	u.Text(title, header, sprites.Title, sprites.Left, sprites.Ink)
	body.CutTop(8)
	return body
}

// leaves reports whether the user has pressed Escape, or clicked outside a card.
func leaves(u *ui.UI, card sprites.Rect) bool {
	return u.In.Typed(ui.Escape) || u.In.Pressed && !u.Over(card)
}

// confirmation asks before something is lost.
type confirmation struct {
	overlays *overlays
	workspace.Question
	proceed func()
}

func (c *confirmation) describe(u *ui.UI) {
	const width = 440
	lines := len(u.Wrap(c.Detail, sprites.Body, width-44))
	body := c.overlays.dialog(u, c, c.Title, width, 126+float64(lines)*sprites.Body.Leading())
	u.Paragraph(c.Detail, &body, sprites.Body, sprites.Muted)
	buttons := body.CutBottom(34)
	if u.Button(buttons.CutRight(112), c.Verb, ui.Danger) || u.In.Typed(ui.Enter) {
		c.overlays.dismiss(c)
		c.proceed()
	}
	buttons.CutRight(8)
	if u.Button(buttons.CutRight(92), "Cancel", ui.Plain) {
		c.overlays.dismiss(c)
	}
}

// menu is an open drop-down list.
type menu struct {
	overlays *overlays
	anchor   sprites.Rect
	options  []string
	current  string
	choose   func(index int)
}

func (o *overlays) showMenu(anchor sprites.Rect, options []string, current string, choose func(index int)) {
	o.push(&menu{overlays: o, anchor: anchor, options: options, current: current, choose: choose})
}

func (m *menu) describe(u *ui.UI) {
	const lineHeight = 28
	width := m.anchor.W
	for _, option := range m.options {
		width = max(width, u.Width(option, sprites.Body)+50)
	}
	box := u.Beside(m.anchor, width, lineHeight*float64(len(m.options))+8)
	if leaves(u, box) {
		m.overlays.dismiss(m)
	}
	u.Floating(box, 9)
	box = box.Inset(4, 4)
	for i, option := range m.options {
		line := box.CutTop(lineHeight)
		if _, clicked := u.Surface(option, line, ui.Quiet); clicked {
			m.overlays.dismiss(m)
			m.choose(i)
		}
		tick := line.CutRight(28)
		if option == m.current {
			u.Sprite(sprites.IconCheck, tick.Centre(), 14, sprites.Accent)
		}
		line.CutLeft(8)
		u.Text(option, line, sprites.Body, sprites.Left, sprites.Ink)
	}
}

// listing shows a Prolog program.
type listing struct {
	overlays   *overlays
	name, text string
}

func (l *listing) describe(u *ui.UI) {
	lines := strings.Count(l.text, "\n") + 2
	body := l.overlays.dialog(u, l, l.name, 700, 84+float64(lines)*sprites.Code.Leading())
	u.Round(body, 8, sprites.Backdrop)
	u.Scroll("listing "+l.name, body.Inset(0, 10), func(column *sprites.Rect) {
		for line := range strings.Lines(strings.ReplaceAll(l.text, "\t", "    ")) {
			row := column.CutTop(sprites.Code.Leading()).Inset(14, 0)
			code, comment, commented := strings.Cut(strings.TrimRight(line, "\r\n"), "%")
			u.Text(code, row.CutLeft(min(row.W, u.Width(code, sprites.Code))), sprites.Code, sprites.Left, sprites.Ink)
			if commented {
				u.Text("%"+comment, row, sprites.Code, sprites.Left, sprites.Good.Mix(sprites.Muted, 0.5))
			}
		}
	})
}
