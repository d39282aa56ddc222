package ui

import (
	"iter"
	"slices"

	"pathlab/sprites"
)

// focus is the control that the keyboard works. Tab moves it, and a press of the pointer drops it.
type focus struct {
	id string // or empty

	order []string    // the controls of the top scene, as they were laid out
	boxes []placement // of those

	// What the keys ask of the control in this pass.
	activates bool
	nudge     float64
	// arrived says that the focus came to it at the end of the last pass.
	arrived bool
}

// placement is where a control was laid out, and the area in which it shows.
type placement struct{ box, clip sprites.Rect }

// Focused names the control on the screen that has the keyboard, or is empty.
func (u *UI) Focused() string {
	if !u.focus.shown() {
		return ""
	}
	return u.focus.id
}

// Controls lists those of the top scene in the last pass, with their whole boxes, in view or not.
func (u *UI) Controls() iter.Seq2[string, sprites.Rect] {
	return func(yield func(string, sprites.Rect) bool) {
		for i, id := range u.focus.order {
			if !yield(id, u.focus.boxes[i].box) {
				return
			}
		}
	}
}

// Hidden returns the area in which a control shows, and how far it must scroll up for all of it to be in view.
func (u *UI) Hidden(id string) (area sprites.Rect, by float64) {
	i := slices.Index(u.focus.order, id)
	if i < 0 {
		return area, 0
	}
	p := u.focus.boxes[i]
	return p.clip, max(0, p.box.Max().Y-p.clip.Max().Y) + min(0, p.box.Y-p.clip.Y)
}

func (f *focus) shown() bool              { return f.id != "" && slices.Contains(f.order, f.id) }
func (f *focus) arrivesAt(id string) bool { return f.arrived && f.id == id }

// register adds a control to the order, and reports whether it has the focus.
func (u *UI) register(id string, r sprites.Rect) bool {
	f := &u.focus
	if u.beneath || id == "" || slices.Contains(f.order, id) {
		return false
	}
	f.order = append(f.order, id)
	f.boxes = append(f.boxes, placement{box: r, clip: u.Clip()})
	return f.id == id
}

// takeKeys removes from the input the keys that are for the focused control.
func (f *focus) takeKeys(in *Input, typing bool) {
	f.activates = false
	f.nudge = 0
	if in.Pressed {
		f.id = ""
	}
	if !f.shown() || typing {
		return
	}
	in.Arrows = sprites.Point{}
	in.Keys = slices.DeleteFunc(slices.Clone(in.Keys), func(key Key) bool {
		switch key {
		case Enter, " ":
			f.activates = true
		case Left:
			f.nudge--
		case Right:
			f.nudge++
		case Escape:
			f.id = ""
			return false
		default:
			return false
		}
		return true
	})
}

// move follows Tab, and once a control has the focus, the up and down keys.
// Past either end there is none, so that a browser can take the focus on to its own controls.
func (f *focus) move(keys []Key, typing bool) {
	f.arrived = false
	for _, key := range keys {
		browsing := f.shown() && !typing
		step := 0
		if key == Tab || key == Down && browsing {
			step = 1
		} else if key == Tab.Shifted() || key == Up && browsing {
			step = -1
		}
		if step != 0 {
			stops := append([]string{""}, f.order...)
			at := slices.Index(f.order, f.id) + 1
			f.id = stops[(at+step+len(stops))%len(stops)]
			f.arrived = true
		}
	}
}

// control is [UI.Touch] for a widget that the keyboard can work too.
func (u *UI) control(id string, r sprites.Rect) Touch {
	touch := u.Touch(id, r)
	if !u.register(id, r) {
		return touch
	}
	ring := r.Intersect(u.Clip())
	u.focusRing = &ring
	if u.focus.activates && !u.Passive {
		return Touch{Hover: true, Released: true}
	}
	return touch
}

// drawFocusRing comes last, so that no neighbour covers it.
func (u *UI) drawFocusRing() {
	if r := u.focusRing; r != nil && r.W > 0 && r.H > 0 {
		u.Outline(r.Inset(-1, -1), 2, sprites.Ink)
	}
}
