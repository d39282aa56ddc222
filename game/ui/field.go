package ui

import (
	"unicode/utf8"

	"pathlab/sprites"
)

const longestField = 1024

// field is the one-line text being edited.
type field struct {
	focused  bool // there is such a field
	id, text string
	selected bool // the next character replaces all of it
	seen     bool // it was laid out in this pass
}

// Typing reports whether a field has the keyboard.
func (u *UI) Typing() bool { return u.field.focused }

// Focus gives a field the keyboard, with its text selected.
func (u *UI) Focus(id, text string) {
	u.field = field{focused: true, id: id, text: text, selected: true, seen: true}
}

// Field shows text that a click lets the user edit. It returns the text as it stands,
// and whether editing has just ended with Enter or a click elsewhere. Escape abandons the edit.
func (u *UI) Field(id string, r sprites.Rect, text string, align sprites.Align, style Style) (string, bool) {
	f := &u.field
	if !f.focused || f.id != id {
		_, clicked := u.Surface(id, r, style)
		u.Text(text, r.Inset(8, 0), sprites.Body, align, sprites.Ink)
		if clicked {
			u.Focus(id, text)
		}
		return text, false
	}
	f.seen = true
	touch := u.Touch(id, r)
	if touch.Pressed {
		f.selected = false
	}
	done := u.In.Pressed && !touch.Hover
	for _, key := range u.In.Keys {
		if key == Escape {
			f.focused = false
			u.In.Keys = nil // so that the scene does not act on Escape too
			return text, false
		}
		done = done || key == Enter
		f.press(key)
	}
	u.drawField(r, align)
	if done {
		f.focused = false
	}
	return f.text, done
}

func (f *field) press(key Key) {
	typed := utf8.RuneCountInString(string(key)) == 1
	if f.selected && (typed || key == Backspace) {
		f.text = ""
		f.selected = false
	}
	switch {
	case key == Backspace:
		_, last := utf8.DecodeLastRuneInString(f.text)
		f.text = f.text[:len(f.text)-last]
	case typed && len(f.text) < longestField:
		f.text += string(key)
	}
}

func (u *UI) drawField(r sprites.Rect, align sprites.Align) {
	u.Card(r, radius, sprites.Backdrop, sprites.Accent)
	inner := r.Inset(8, 5)
	width := u.Width(u.field.text, sprites.Body)
	left := inner.X + float64(align)*(inner.W-width)
	left = min(left, inner.Max().X-width) // long text keeps its end in view
	line := sprites.Rect{X: left, Y: inner.Y, W: width, H: inner.H}
	caret := sprites.Rect{X: line.Max().X, Y: line.Y, W: 1, H: line.H}
	u.Within(inner.Inset(-2, -2), func() {
		if u.field.selected {
			u.Fill(line, sprites.Accent.Fade(0.35))
		}
		u.Text(u.field.text, line, sprites.Body, sprites.Left, sprites.Ink)
		u.Fill(caret, sprites.Ink)
	})
}
