package ui

import (
	"math"
	"sort"

	"pathlab/sprites"
)

// field is the one-line text being edited.
type field struct {
	line
	focused bool // there is such a field
	id      string
	box     sprites.Rect
	align   sprites.Align
	hidden  float64 // how much of a long text is scrolled out at the left
	seen    bool    // it was laid out in this pass
}

const fieldPadding = 8

// Typing reports whether a field has the keyboard.
func (u *UI) Typing() bool { return u.field.focused }

// Edit is a field that has the keyboard, for a platform that edits text in a control of its own.
type Edit struct {
	Name, Text string
	Box        sprites.Rect
	Align      sprites.Align
}

// Editing returns the field that has the keyboard, or nil.
func (u *UI) Editing() *Edit {
	f := &u.field
	if !f.focused {
		return nil
	}
	return &Edit{Name: f.id, Text: string(f.text), Box: f.box, Align: f.align}
}

// Focus gives a field the keyboard, with its text selected.
func (u *UI) Focus(id, text string) {
	u.field = field{line: selectedLine(text), focused: true, id: id, seen: true}
}

// Field shows text that a click lets the user edit. It returns the text as it stands, and whether editing has
// just ended with Enter, Tab or a click elsewhere. Escape abandons the edit.
func (u *UI) Field(id string, r sprites.Rect, text string, align sprites.Align, style Style) (string, bool) {
	f := &u.field
	if !f.focused || f.id != id {
		_, clicked := u.Surface(id, r, style)
		u.Text(text, r.Inset(fieldPadding, 0), sprites.Body, align, sprites.Ink)
		if clicked || u.focus.arrivesAt(id) && !u.Passive {
			u.Focus(id, text)
			f.box, f.align = r, align
		}
		return text, false
	}
	f.seen = true
	f.box, f.align = r, align
	u.register(id, r)
	touch := u.Touch(id, r)
	if touch.Held && !u.Passive {
		f.moveTo(u.characterAt(u.In.Pointer.X), !touch.Pressed)
	}
	if u.In.Text != nil {
		f.line = selectedLine(*u.In.Text)
	}
	done := u.In.Pressed && !touch.Hover
	for _, key := range u.In.Keys {
		if key == Escape {
			f.focused = false
			u.In.Keys = nil // so that the scene does not act on Escape too
			return text, false
		}
		done = done || key == Enter || key == Tab || key == Tab.Shifted()
		f.press(key, u.Clipboard)
	}
	u.drawField()
	if done {
		f.focused = false
	}
	return string(f.text), done
}

// leftOf is the place on the screen of the gap before a character of the field.
func (u *UI) leftOf(character int) float64 {
	f := &u.field
	inner := f.box.Inset(fieldPadding, 0)
	spare := max(0, inner.W-u.Width(string(f.text), sprites.Body))
	return inner.X + float64(f.align)*spare - f.hidden + u.Width(string(f.text[:character]), sprites.Body)
}

// characterAt is the gap between characters that is nearest to a place on the screen.
func (u *UI) characterAt(x float64) int {
	count := len(u.field.text)
	return sort.Search(count, func(i int) bool { return (u.leftOf(i)+u.leftOf(i+1))/2 > x })
}

func (u *UI) drawField() {
	f := &u.field
	u.Card(f.box, radius, sprites.Backdrop, sprites.Accent)
	inner := f.box.Inset(fieldPadding, (f.box.H-sprites.Body.Leading())/2)
	width := u.Width(string(f.text), sprites.Body)

	// A long text scrolls just enough to keep the caret in view.
	caret := u.leftOf(f.caret)
	f.hidden += max(0, caret-inner.Max().X) + min(0, caret-inner.X)
	f.hidden = max(0, min(f.hidden, width-inner.W))

	span := func(from, to int) sprites.Rect {
		return sprites.Rect{X: u.leftOf(from), Y: inner.Y, W: math.Max(1, u.leftOf(to)-u.leftOf(from)), H: inner.H}
	}
	u.Within(inner.Inset(-2, -2), func() {
		u.Fill(span(f.selection()), sprites.Accent.Fade(0.35))
		u.Text(string(f.text), span(0, len(f.text)), sprites.Body, sprites.Left, sprites.Ink)
		u.Fill(span(f.caret, f.caret), sprites.Ink)
	})
}
