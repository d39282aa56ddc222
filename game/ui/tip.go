package ui

import "pathlab/sprites"

// tip is the state of the one tooltip.
type tip struct {
	wanted string // the text of the widget under the pointer in this pass
	anchor sprites.Rect
	shown  string // the text that is showing, or will be after the delay
	since  float64
}

// TipDelay is how long the pointer rests on a widget before its tooltip shows.
const TipDelay = 0.5

// Tip gives r a tooltip. A finger must be held on it.
func (u *UI) Tip(r sprites.Rect, text string) {
	resting := !u.dragging
	if u.In.Finger {
		resting = u.In.Down && u.gesture == still
	}
	if resting && !u.Typing() && u.Over(r) {
		u.tip.wanted = text
		u.tip.anchor = r
	}
}

// finishTip draws the tooltip last, so that it lies over everything else.
func (u *UI) finishTip() {
	const widest, padX, padY = 280, 10, 7
	t := &u.tip
	if t.wanted != t.shown || u.In.Released {
		t.shown = t.wanted
		t.since = u.Now
	}
	if t.shown == "" || u.Now-t.since < TipDelay {
		return
	}
	width := min(widest, u.Bounds.W-2*padX-12, u.Width(t.shown, sprites.Small)+1)
	lines := u.Wrap(t.shown, sprites.Small, width)
	height := float64(len(lines)) * sprites.Small.Leading()
	box := u.Beside(t.anchor, width+2*padX, height+2*padY)
	u.Floating(box, radius)
	box = box.Inset(padX, padY)
	u.Paragraph(t.shown, &box, sprites.Small, sprites.Ink)
}

// Beside places a box of that size under the anchor, or over it where there is no room. It stays on the screen.
func (u *UI) Beside(anchor sprites.Rect, w, h float64) sprites.Rect {
	const (
		margin = 6 // from the edge of the screen
		gap    = 5 // from the anchor
	)
	w = min(w, u.Bounds.W-2*margin)
	h = min(h, u.Bounds.H-2*margin)
	left := max(margin, min(anchor.X, u.Bounds.W-w-margin))
	box := sprites.Rect{X: left, Y: anchor.Max().Y + gap, W: w, H: h}
	if box.Max().Y > u.Bounds.H-margin {
		box.Y = max(margin, anchor.Y-h-gap)
	}
	return box
}

// Floating draws the card of something that hovers over the rest.
func (u *UI) Floating(box sprites.Rect, radius float64) {
	const shade sprites.Color = 0x00000040
	shadow := sprites.Rect{X: box.X - 2, Y: box.Y, W: box.W + 4, H: box.H + 4}
	u.Round(shadow, radius+2, shade)
	u.Card(box, radius, sprites.Raised, sprites.Hover.Mix(sprites.Faint, 0.3))
}
