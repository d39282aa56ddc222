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
	width := min(frame.W-90, u.Width(t.text, sprites.Body)+1)
	height := float64(len(u.Wrap(t.text, sprites.Body, width)))*sprites.Body.Leading() + 20
	box := sprites.Rect{X: frame.Centre().X - width/2 - 23, Y: frame.Max().Y - height - 16, W: width + 46, H: height}
	u.Floating(box, 10)
	box = box.Inset(14, 10)
	u.Sprite(sprites.Disc, sprites.Pt(box.CutLeft(18).X+4, box.Y+9), 9, t.tone.Color())
	u.Paragraph(t.text, &box, sprites.Body, sprites.Ink)
}

// describeSign draws a small label with a dot, at the right of what is left of a row.
func describeSign(u *ui.UI, row *sprites.Rect, width float64, dot sprites.Color, text string) {
	box := row.CutRight(width)
	row.CutRight(6)
	u.Floating(box, 14)
	u.Sprite(sprites.Disc, box.CutLeft(28).Centre().Add(sprites.Pt(2, 0)), 10, dot)
	u.Text(text, box, sprites.Strong, sprites.Left, sprites.Ink)
}
