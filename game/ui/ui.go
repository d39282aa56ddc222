// Package ui is a small set of immediate-mode widgets on a [sprites.Painter]. A scene describes
// itself once, and that description is run twice: with input and a blank canvas to update,
// and with no input and the real canvas to draw.
package ui

import "pathlab/sprites"

// UI holds what must outlast a frame: the widget being dragged, the field being typed in, and scrolling.
type UI struct {
	*sprites.Painter
	In     Input
	Bounds sprites.Rect
	// Passive is set while drawing, when no widget may report a change.
	Passive bool
	// Now is the time in seconds.
	Now float64
	// Places holds where each widget was last laid out, by name.
	Places map[string]sprites.Rect

	active  string
	last    sprites.Point
	field   field
	tip     tip
	scrolls map[string]*scroll
}

// New returns a UI with nothing going on.
func New() *UI {
	return &UI{Painter: sprites.NewPainter(), Places: map[string]sprites.Rect{}, scrolls: map[string]*scroll{}}
}

// Pass runs one description of the screen.
func (u *UI) Pass(canvas sprites.Canvas, scale float64, in Input, passive bool, describe func()) {
	u.Begin(canvas, u.Bounds, scale)
	u.In, u.Passive, u.tip.wanted, u.field.seen = in, passive, "", false
	clear(u.Places)
	if in.Pressed {
		u.active = ""
	}
	describe()
	u.finishTip()
	if !passive {
		if u.last = in.Pointer; !in.Down {
			u.active = ""
		}
		if !u.field.seen {
			u.field.id = ""
		}
	}
}

// Beneath describes a scene that lies under another, and so gets no input.
func (u *UI) Beneath(describe func()) {
	in, passive := u.In, u.Passive
	u.In, u.Passive = Input{Pointer: Nowhere}, true
	describe()
	u.In, u.Passive = in, passive
}

// Touch is what the pointer is doing to a widget.
type Touch struct {
	Hover, Pressed, Held, Released bool
}

// Clicked reports a press and a release, both on the widget.
func (t Touch) Clicked() bool { return t.Released && t.Hover }

// Over reports whether the pointer is on the visible part of r.
func (u *UI) Over(r sprites.Rect) bool { return r.Intersect(u.Clip()).Contains(u.In.Pointer) }

// Touch makes r a widget. From a press on it until the release, it has the pointer to itself.
func (u *UI) Touch(id string, r sprites.Rect) Touch {
	u.Places[id] = r.Intersect(u.Clip())
	over := u.Over(r)
	pressed := over && u.In.Pressed && u.active == ""
	if pressed {
		u.active = id
	}
	held := u.active == id
	return Touch{Hover: over && (held || u.active == ""), Pressed: pressed, Held: held, Released: held && !u.Passive && !u.In.Down}
}

// Moved is how far the pointer went since the last tick.
func (u *UI) Moved() sprites.Point {
	if u.Passive || u.In.Pressed {
		return sprites.Point{}
	}
	return u.In.Pointer.Sub(u.last)
}

type tip struct {
	wanted, shown string
	anchor        sprites.Rect
	since         float64
}

// TipDelay is how long the pointer rests on a widget before its tooltip shows.
const TipDelay = 0.5

// Tip gives r a tooltip.
func (u *UI) Tip(r sprites.Rect, text string) {
	if u.active == "" && !u.Typing() && u.Over(r) {
		u.tip.wanted, u.tip.anchor = text, r
	}
}

func (u *UI) finishTip() {
	t := &u.tip
	if t.wanted != t.shown || u.In.Released {
		t.shown, t.since = t.wanted, u.Now
	}
	if t.shown == "" || u.Now-t.since < TipDelay {
		return
	}
	width := min(280, u.Width(t.shown, sprites.Small)+1)
	height := float64(len(u.Wrap(t.shown, sprites.Small, width))) * sprites.Small.Leading()
	box := u.Beside(t.anchor, width+20, height+14)
	u.Floating(box, 7)
	box = box.Inset(10, 7)
	u.Paragraph(t.shown, &box, sprites.Small, sprites.Ink)
}

// Beside places a box of that size under the anchor, or over it where there is no room.
func (u *UI) Beside(anchor sprites.Rect, w, h float64) sprites.Rect {
	box := sprites.Rect{X: max(6, min(anchor.X, u.Bounds.W-w-6)), Y: anchor.Max().Y + 5, W: w, H: h}
	if box.Max().Y > u.Bounds.H-6 {
		box.Y = max(6, anchor.Y-h-5)
	}
	return box
}

// Floating draws the card of something that hovers over the rest.
func (u *UI) Floating(box sprites.Rect, radius float64) {
	u.Round(sprites.Rect{X: box.X - 2, Y: box.Y, W: box.W + 4, H: box.H + 4}, radius+2, 0x00000040)
	u.Card(box, radius, sprites.Raised, sprites.Hover.Mix(sprites.Faint, 0.3))
}

type scroll struct{ offset, content float64 }

// Scroll shows content that may be taller than r. The content cuts its rows off the top of the column.
func (u *UI) Scroll(id string, r sprites.Rect, content func(column *sprites.Rect)) {
	if u.scrolls[id] == nil {
		u.scrolls[id] = &scroll{}
	}
	s := u.scrolls[id]
	if u.Over(r) {
		s.offset -= 48 * u.In.Wheel
	}
	hidden := max(0, s.content-r.H)
	s.offset = max(0, min(s.offset, hidden))
	u.Within(r, func() {
		column := sprites.Rect{X: r.X, Y: r.Y - s.offset, W: r.W, H: 1e6}
		content(&column)
		s.content = 1e6 - column.H
	})
	if hidden == 0 {
		return
	}
	thumb := sprites.Rect{X: r.Max().X - 7, Y: r.Y + 3 + (r.H-6)*s.offset/s.content, W: 4, H: (r.H - 6) * r.H / s.content}
	u.Round(thumb, 2, sprites.Faint.Fade(0.7))
	if u.Touch(id+" thumb", thumb.Inset(-4, 0)).Held {
		s.offset += u.Moved().Y * s.content / r.H
	} else if u.Touch(id, r).Held { // a drag between the widgets, as on a touch screen
		s.offset -= u.Moved().Y
	}
}
