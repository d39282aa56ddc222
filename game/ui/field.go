package ui

import (
	"unicode/utf8"

	"pathlab/sprites"
)

const longestField = 1024

// field is the one-line text being edited.
type field struct {
	id, text string
	selected bool // the next character replaces all of it
	seen     bool
}

// Typing reports whether a field has the keyboard.
func (u *UI) Typing() bool { return u.field.id != "" }

// Focus gives a field the keyboard, with its text selected.
func (u *UI) Focus(id, text string) { u.field = field{id: id, text: text, selected: true, seen: true} }

// Field shows text that a click lets the user edit. It returns the text as it stands,
// and whether editing has just ended with Enter or a click elsewhere. Escape abandons the edit.
func (u *UI) Field(id string, r sprites.Rect, text string, align sprites.Align, style Style) (string, bool) {
	f := &u.field
	if f.id != id {
		_, clicked := u.Surface(id, r, style)
		u.Text(text, r.Inset(8, 0), sprites.Body, align, sprites.Ink)
		if clicked {
			u.Focus(id, text)
		}
		return text, false
	}
	f.seen = true
	touch := u.Touch(id, r)
	f.selected = f.selected && !touch.Pressed
	done := u.In.Pressed && !touch.Hover
	for _, key := range u.In.Keys {
		if key == Escape {
			f.id, u.In.Keys = "", nil
			return text, false
		}
		done = done || key == Enter
		f.press(key)
	}
	u.drawField(r, align)
	if done {
		f.id = ""
	}
	return f.text, done
}

func (f *field) press(key Key) {
	typed := utf8.RuneCountInString(string(key)) == 1
	if f.selected && (typed || key == Backspace) {
		f.text, f.selected = "", false
	}
	if _, last := utf8.DecodeLastRuneInString(f.text); key == Backspace {
		f.text = f.text[:len(f.text)-last]
	} else if typed && len(f.text) < longestField {
		f.text += string(key)
	}
}

func (u *UI) drawField(r sprites.Rect, align sprites.Align) {
	u.Card(r, radius, sprites.Backdrop, sprites.Accent)
	inner, width := r.Inset(8, 5), u.Width(u.field.text, sprites.Body)
	line := sprites.Rect{X: min(inner.X+float64(align)*(inner.W-width), inner.Max().X-width), Y: inner.Y, W: width, H: inner.H}
	u.Within(inner.Inset(-2, -2), func() {
		if u.field.selected {
			u.Fill(line, sprites.Accent.Fade(0.35))
		}
		u.Text(u.field.text, line, sprites.Body, sprites.Left, sprites.Ink)
		u.Fill(sprites.Rect{X: line.Max().X, Y: line.Y, W: 1, H: line.H}, sprites.Ink)
	})
}
