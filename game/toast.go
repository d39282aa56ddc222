package game

import (
	"pathlab/game/ui"
	"pathlab/internal/view"
	"pathlab/sprites"
)

// toast is a message that shows over the map for a while.
type toast struct {
	text         string
	tone         view.Tone
	since, until float64
}

func (t toast) describe(u *ui.UI, frame sprites.Rect) {
	if t.text == "" || u.Now > t.until {
		return
	}
	width := min(frame.W-62, u.Width(t.text, sprites.Body)+1)
	height := float64(len(u.Wrap(t.text, sprites.Body, width)))*sprites.Body.Leading() + 20
	box := sprites.Rect{X: frame.Centre().X - width/2 - 23, W: width + 46, H: height}
	box.Y = max(cardMargin, frame.Max().Y-height-10)
	u.Floating(box, 10)
	box = box.Inset(14, 10)
	u.Sprite(sprites.Disc, sprites.Pt(box.CutLeft(18).X+4, box.Y+9), 9, t.tone.Color())
	u.Paragraph(t.text, &box, sprites.Body, sprites.Ink)
}

// sign is a label over the map that says what is under way. A click on it ends that.
type sign struct {
	box        sprites.Rect
	dot        sprites.Color
	text, verb string
}

// newSign takes its room from the right of a row. It takes input at once, before the map beneath it does.
func newSign(u *ui.UI, row *sprites.Rect, dot sprites.Color, text, verb string, act func()) sign {
	box := row.CutRight(u.Width(text+verb, sprites.Strong) + 54)
	row.CutRight(6)
	if u.Touch(verb+" sign", box).Clicked() {
		act()
	}
	return sign{box: box, dot: dot, text: text, verb: verb}
}

func (s sign) draw(u *ui.UI) {
	box := s.box
	u.Floating(box, box.H/2)
	u.Sprite(sprites.Disc, box.CutLeft(28).Centre().Add(sprites.Pt(2, 0)), 10, s.dot)
	box.CutRight(14)
	u.Text(s.text, box, sprites.Strong, sprites.Left, sprites.Ink)
	u.Text(s.verb, box, sprites.Strong, sprites.Right, sprites.Accent)
}
