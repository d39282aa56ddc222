// Package ui is a small set of immediate-mode widgets on a [sprites.Painter]. A scene describes
// itself once, and that description is run twice: with input and a blank canvas to update,
// and with no input and the real canvas to draw.
package ui

import (
	"math"

	"pathlab/sprites"
)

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

	// LeastTarget is the least width and height of a control, or 0 where there is a mouse.
	LeastTarget float64
	// Clipboard may be nil.
	Clipboard Clipboard

	pressedAt   sprites.Point
	gesture     gesture
	coasting    bool
	beneath     bool // the scene being described lies under another
	focus       focus
	focusRing   *sprites.Rect
	dragging    bool   // a press on some widget has not been released yet
	dragged     string // that widget's name
	lastPointer sprites.Point
	field       field
	tip         tip
	scrolls     map[string]*scroll
}

// gesture is the way that the pointer first went after a press.
type gesture int

const (
	still gesture = iota
	sideways
	upright
)

// Tapped reports whether the last press was on that widget, and the pointer has stayed there.
func (u *UI) Tapped(id string) bool { return u.gesture == still && u.dragged == id }

// Target returns a length, made large enough for a control.
func (u *UI) Target(length float64) float64 { return max(length, u.LeastTarget) }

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
	if !passive {
		u.coasting = false
		u.followGesture()
		u.focus.takeKeys(&u.In, u.Typing())
	}
	wasTyping := u.Typing()
	u.focus.order = u.focus.order[:0]
	u.focus.boxes = u.focus.boxes[:0]
	u.focusRing = nil
	describe()
	u.drawFocusRing()
	u.finishTip()
	if passive {
		return
	}
	u.focus.move(u.In.Keys, wasTyping)
	u.lastPointer = in.Pointer
	if !in.Down {
		u.dragging = false
	}
	if !u.field.seen { // the field is no longer on the screen
		u.field.focused = false
	}
}

func (u *UI) followGesture() {
	const slack = 6 // by which a tap may wobble
	if u.In.Cancelled {
		u.dragging = false
		u.gesture = sideways
	}
	if u.In.Pressed {
		u.dragging = false
		u.pressedAt = u.In.Pointer
		u.gesture = still
	}
	moved := u.In.Pointer.Sub(u.pressedAt)
	if u.gesture != still || !u.In.Down || moved.Length() < slack {
		return
	}
	u.gesture = sideways
	if math.Abs(moved.Y) > math.Abs(moved.X) {
		u.gesture = upright
	}
}

// Beneath describes a scene that lies under another, and so gets no input.
func (u *UI) Beneath(describe func()) {
	in := u.In
	passive := u.Passive
	u.In = Input{Pointer: Nowhere}
	u.Passive = true
	u.beneath = true
	describe()
	u.beneath = false
	u.In = in
	u.Passive = passive
}

// Touch is what the pointer is doing to a widget.
type Touch struct {
	Hover, Pressed, Held, Released bool
}

// lit reports whether a widget should light up. It does not stay lit after a finger has left it.
func (u *UI) lit(t Touch) bool { return t.Hover && (t.Held || !u.In.Finger) }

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
