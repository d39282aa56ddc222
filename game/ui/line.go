package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const longestField = 1024

// Clipboard is the system's. Paste returns nothing if it holds no text.
type Clipboard interface {
	Copy(text string)
	Paste() string
}

// line is a text with a caret. What lies between the caret and the anchor is selected.
type line struct {
	text          []rune
	caret, anchor int
}

// selectedLine returns a line with all of its text selected.
func selectedLine(text string) line {
	runes := []rune(text)
	return line{text: runes, caret: len(runes)}
}

func (l *line) selection() (from, to int) { return min(l.caret, l.anchor), max(l.caret, l.anchor) }

// moveTo puts the caret somewhere. Unless it extends the selection, that ends.
func (l *line) moveTo(place int, extend bool) {
	l.caret = max(0, min(place, len(l.text)))
	if !extend {
		l.anchor = l.caret
	}
}

// insert replaces the selection with a text, less any line breaks in it.
func (l *line) insert(text string) {
	from, to := l.selection()
	runes := slices.DeleteFunc([]rune(text), unicode.IsControl)
	room := max(0, longestField-len(l.text)+to-from)
	runes = runes[:min(len(runes), room)]
	l.text = slices.Replace(l.text, from, to, runes...)
	l.moveTo(from+len(runes), false)
}

// press applies a key. The clipboard may be nil.
func (l *line) press(key Key, clipboard Clipboard) {
	name, extend := strings.CutPrefix(string(key), shiftPrefix)
	switch key = Key(name); key {
	case Left:
		l.moveBy(-1, extend)
	case Right:
		l.moveBy(1, extend)
	case Home:
		l.moveTo(0, extend)
	case End:
		l.moveTo(len(l.text), extend)
	case Backspace:
		l.erase(-1)
	case Delete:
		l.erase(1)
	case "ctrl+a":
		*l = selectedLine(string(l.text))
	case "ctrl+c", "ctrl+x", "ctrl+v":
		if clipboard != nil {
			l.exchange(key, clipboard)
		}
	default:
		if utf8.RuneCountInString(name) == 1 {
			l.insert(name)
		}
	}
}

// moveBy moves the caret by a character, or out of a selection to that end of it.
func (l *line) moveBy(way int, extend bool) {
	from, to := l.selection()
	switch {
	case extend || from == to:
		l.moveTo(l.caret+way, extend)
	case way < 0:
		l.moveTo(from, false)
	default:
		l.moveTo(to, false)
	}
}

// erase removes the selection, or else the character on one side of the caret.
func (l *line) erase(side int) {
	if l.caret == l.anchor {
		l.moveTo(l.caret+side, true)
	}
	l.insert("")
}

func (l *line) exchange(key Key, clipboard Clipboard) {
	from, to := l.selection()
	if key == "ctrl+v" {
		if text := clipboard.Paste(); text != "" {
			l.insert(text)
		}
		return
	}
	if from < to {
		clipboard.Copy(string(l.text[from:to]))
	}
	if key == "ctrl+x" {
		l.insert("")
	}
}
