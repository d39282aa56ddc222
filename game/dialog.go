package game

import (
	"strings"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// dialog dims the scenes beneath and draws a titled card, whose body it returns.
// Escape, the cross or a click outside dismisses the scene.
func (a *App) dialog(u *ui.UI, s scene, title string, width, height float64) sprites.Rect {
	u.Fill(u.Bounds, 0x05070BB0)
	card := u.Bounds.Inset((u.Bounds.W-width)/2, max(margin, (u.Bounds.H-height)/2))
	u.Card(card, 12, sprites.Panel, sprites.Hover)
	body := card.Inset(22, 16)
	header := body.CutTop(32)
	closed := u.IconButton(header.CutRight(32), sprites.IconClose, "Close (Esc)", ui.Quiet)
	if closed || u.In.Typed(ui.Escape) || u.In.Pressed && !u.Over(card) {
		a.dismiss(s)
	}
	u.Text(title, header, sprites.Title, sprites.Left, sprites.Ink)
	body.CutTop(8)
	return body
}

// confirmation asks before something is lost.
type confirmation struct {
	app                    *App
	question, detail, verb string
	act                    func()
}

func (c *confirmation) describe(u *ui.UI) {
	const width = 440
	lines := len(u.Wrap(c.detail, sprites.Body, width-44))
	body := c.app.dialog(u, c, c.question, width, 126+float64(lines)*sprites.Body.Leading())
	u.Paragraph(c.detail, &body, sprites.Body, sprites.Muted)
	buttons := body.CutBottom(34)
	if u.Button(buttons.CutRight(112), c.verb, ui.Danger) || u.In.Typed(ui.Enter) {
		c.app.dismiss(c)
		c.act()
	}
	buttons.CutRight(8)
	if u.Button(buttons.CutRight(92), "Cancel", ui.Plain) {
		c.app.dismiss(c)
	}
}

// menu is an open drop-down list.
type menu struct {
	app     *App
	anchor  sprites.Rect
	options []string
	current string
	choose  func(string)
}

func newMenu(a *App, anchor sprites.Rect, options []string, current string, choose func(string)) *menu {
	return &menu{a, anchor, options, current, choose}
}

func (m *menu) describe(u *ui.UI) {
	const row = 28
	width := m.anchor.W
	for _, option := range m.options {
		width = max(width, u.Width(option, sprites.Body)+50)
	}
	box := u.Beside(m.anchor, width, row*float64(len(m.options))+8)
	if u.In.Typed(ui.Escape) || u.In.Pressed && !u.Over(box) {
		m.app.dismiss(m)
	}
	u.Floating(box, 9)
	box = box.Inset(4, 4)
	for _, option := range m.options {
		line := box.CutTop(row)
		if _, clicked := u.Surface(option, line, ui.Quiet); clicked {
			m.app.dismiss(m)
			m.choose(option)
		}
		if tick := line.CutRight(28); option == m.current {
			u.Sprite(sprites.IconCheck, tick.Centre(), 14, sprites.Accent)
		}
		line.CutLeft(8)
		u.Text(option, line, sprites.Body, sprites.Left, sprites.Ink)
	}
}

// listing shows a Prolog program.
type listing struct {
	app        *App
	name, text string
}

func (l *listing) describe(u *ui.UI) {
	body := l.app.dialog(u, l, l.name, 700, 84+float64(strings.Count(l.text, "\n")+2)*sprites.Code.Leading())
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
