package ui

import (
	"math"

	"pathlab/sprites"
)

// scroll is the state of one scrolling area.
type scroll struct {
	offset  float64 // how much of the content is above the top
	content float64 // the content's height in the last pass
	speed   float64 // at which it goes on by itself after a flick, in units a pass
}

// Scroll shows content that may be taller than r. The content cuts its rows off the top of the column.
func (u *UI) Scroll(id string, r sprites.Rect, content func(column *sprites.Rect)) {
	const (
		perNotch = 48
		endless  = 1e6 // a height that no content fills
	)
	if u.scrolls[id] == nil {
		u.scrolls[id] = &scroll{}
	}
	s := u.scrolls[id]
	if u.Over(r) {
		s.offset -= perNotch * u.In.Wheel
	}
	if !u.Passive && s.content > r.H {
		u.followFinger(id, r, s)
	}
	hidden := max(0, s.content-r.H)
	s.offset = max(0, min(s.offset, hidden))

	focusedBefore := u.focus.shown()
	u.Within(r, func() {
		column := sprites.Rect{X: r.X, Y: r.Y - s.offset, W: r.W, H: endless}
		content(&column)
		s.content = endless - column.H
	})
	if u.focus.arrived && !u.Passive && !focusedBefore { // it may have come to a control in here
		_, by := u.Hidden(u.focus.id)
		s.offset += by
	}
	if hidden > 0 && r.H > 0 && s.content > 0 {
		u.scrollBar(id, r, s)
	}
}

// followFinger takes the finger from whatever it came down on, once it has moved up or down.
func (u *UI) followFinger(id string, r sprites.Rect, s *scroll) {
	const friction = 0.95
	if u.In.Finger && u.In.Down && !u.In.Pressed && u.gesture == upright && r.Contains(u.pressedAt) {
		u.dragging = true
		u.dragged = id
		s.offset -= u.Moved().Y
		s.speed = (s.speed - u.Moved().Y) / 2
		return
	}
	if u.In.Pressed || math.Abs(s.speed) < 0.3 {
		s.speed = 0
	}
	s.offset += s.speed
	s.speed *= friction
	u.coasting = u.coasting || s.speed != 0
}

// Coasting reports whether something still scrolls by itself.
func (u *UI) Coasting() bool { return u.coasting }

// scrollBar draws the thumb, and follows the mouse in a drag on it or between the widgets.
func (u *UI) scrollBar(id string, r sprites.Rect, s *scroll) {
	const margin, width = 3, 4
	track := r.H - 2*margin
	thumb := sprites.Rect{
		X: r.Max().X - (margin + width),
		Y: r.Y + margin + track*s.offset/s.content,
		W: width,
		H: track * r.H / s.content,
	}
	u.Round(thumb, width/2, sprites.Faint.Fade(0.7))
	switch {
	case u.In.Finger:
	case u.LeastTarget == 0 && u.Touch(id+" thumb", thumb.Inset(-width, 0)).Held:
		s.offset += u.Moved().Y * s.content / r.H
	case u.Touch(id, r).Held:
		s.offset -= u.Moved().Y
	}
}
