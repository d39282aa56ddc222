package game

import (
	"strconv"
	"strings"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/sprites"
)

// cardMargin is the least room around a dialog.
const cardMargin = 6

func cardPadding(u *ui.UI) float64 {
	if compact(u) {
		return 14
	}
	return 22
}

// dialog dims the scenes beneath and draws a titled card, whose body it returns.
// Escape, the cross or a click outside dismisses the scene.
func (o *overlays) dialog(u *ui.UI, s scene, title string, width, height float64) sprites.Rect {
	u.Fill(u.Bounds, 0x05070BB0)
	card := u.Bounds.Inset(max(cardMargin, (u.Bounds.W-width)/2), max(cardMargin, (u.Bounds.H-height)/2))
	u.Card(card, 12, sprites.Panel, sprites.Hover)
	body := card.Inset(cardPadding(u), cardPadding(u)-6)
	header := body.CutTop(u.Target(32))
	closed := u.IconButton(header.CutRight(u.Target(32)), sprites.IconClose, "Close (Esc)", ui.Quiet)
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
	width := min(440, u.Bounds.W-2*cardMargin)
	lines := len(u.Wrap(c.Detail, sprites.Body, width-2*cardPadding(u)))
	body := c.overlays.dialog(u, c, c.Title, width, 82+2*cardPadding(u)+float64(lines)*sprites.Body.Leading())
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

// listing shows a program, or what one wrote.
type listing struct {
	overlays   *overlays
	name, text string
	comment    string // what begins a comment, if the text has any
}

func (l *listing) describe(u *ui.UI) {
	lines := strings.Count(l.text, "\n") + 2
	body := l.overlays.dialog(u, l, l.name, 700, 84+float64(lines)*sprites.Code.Leading())
	u.Round(body, 8, sprites.Backdrop)
	u.Scroll("listing "+l.name, body.Inset(0, 10), func(column *sprites.Rect) {
		number := 0
		for line := range strings.Lines(strings.ReplaceAll(l.text, "\t", "    ")) {
			number++
			row := column.CutTop(sprites.Code.Leading()).Inset(14, 0)
			if row.Intersect(body).H > 0 {
				l.describeLine(u, row, number, strings.TrimRight(line, "\r\n"))
			}
		}
	})
}

// describeLine numbers the lines of a program, since errors name them.
func (l *listing) describeLine(u *ui.UI, row sprites.Rect, number int, line string) {
	if l.comment == "" {
		u.Text(line, row, sprites.Code, sprites.Left, sprites.Ink)
		return
	}
	u.Text(strconv.Itoa(number), row.CutLeft(26), sprites.Small, sprites.Right, sprites.Faint)
	row.CutLeft(10)
	code, _, _ := strings.Cut(line, l.comment)
	u.Text(code, row.CutLeft(min(row.W, u.Width(code, sprites.Code))), sprites.Code, sprites.Left, sprites.Ink)
	u.Text(line[len(code):], row, sprites.Code, sprites.Left, sprites.Good.Mix(sprites.Muted, 0.5))
}
