package ui

import "pathlab/sprites"

// scroll is the state of one scrolling area.
type scroll struct {
	offset  float64 // how much of the content is above the top
	content float64 // the content's height in the last pass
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
	hidden := max(0, s.content-r.H)
	s.offset = max(0, min(s.offset, hidden))
	u.Within(r, func() {
		column := sprites.Rect{X: r.X, Y: r.Y - s.offset, W: r.W, H: endless}
		content(&column)
		s.content = endless - column.H
	})
	if hidden > 0 && r.H > 0 && s.content > 0 {
		u.scrollBar(id, r, s)
	}
}

// scrollBar draws the thumb, and follows a drag on it or on the content.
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
	if u.Touch(id+" thumb", thumb.Inset(-width, 0)).Held {
		s.offset += u.Moved().Y * s.content / r.H
	} else if u.Touch(id, r).Held { // a drag between the widgets, as on a touch screen
		s.offset -= u.Moved().Y
	}
}
