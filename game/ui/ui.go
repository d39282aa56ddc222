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

	dragging    bool   // a press on some widget has not been released yet
	dragged     string // that widget's name
	lastPointer sprites.Point
	field       field
	tip         tip
	scrolls     map[string]*scroll
}

// New returns a UI with nothing going on.
func New() *UI {
	return &UI{Painter: sprites.NewPainter(), Places: map[string]sprites.Rect{}, scrolls: map[string]*scroll{}}
}

// Pass runs one description of the screen.
func (u *UI) Pass(canvas sprites.Canvas, scale float64, in Input, passive bool, describe func()) {
	u.Begin(canvas, u.Bounds, scale)
	u.In = in
	u.Passive = passive
	u.tip.wanted = ""
	u.field.seen = false
	clear(u.Places)
	if in.Pressed {
		u.dragging = false
	}
	describe()
	u.finishTip()
	if passive {
		return
	}
	u.lastPointer = in.Pointer
	if !in.Down {
		u.dragging = false
	}
	if !u.field.seen { // the field is no longer on the screen
		u.field.focused = false
	}
}

// Beneath describes a scene that lies under another, and so gets no input.
func (u *UI) Beneath(describe func()) {
	in := u.In
	passive := u.Passive
	u.In = Input{Pointer: Nowhere}
	u.Passive = true
	describe()
	u.In = in
	u.Passive = passive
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
	pressed := over && u.In.Pressed && !u.dragging
	if pressed {
		u.dragging = true
		u.dragged = id
	}
	held := u.dragging && u.dragged == id
	return Touch{
		Hover:    over && (held || !u.dragging),
		Pressed:  pressed,
		Held:     held,
		Released: held && !u.Passive && !u.In.Down,
	}
}

// Moved is how far the pointer went since the last tick.
func (u *UI) Moved() sprites.Point {
	if u.Passive || u.In.Pressed {
		return sprites.Point{}
	}
	return u.In.Pointer.Sub(u.lastPointer)
}
