package ui

import (
	"slices"
	"strings"

	"pathlab/sprites"
)

// Key is a key press: the character typed, or one of the names below, or "ctrl+" and a letter.
type Key string

// The keys that type nothing.
const (
	Enter     Key = "enter"
	Escape    Key = "escape"
	Backspace Key = "backspace"
	Delete    Key = "delete"
	Tab       Key = "tab"
	Left      Key = "left"
	Right     Key = "right"
	Up        Key = "up"
	Down      Key = "down"
	Home      Key = "home"
	End       Key = "end"
	F1        Key = "f1"
)

const shiftPrefix = "shift+"

// Shifted returns Tab, or a key that moves a caret, as it is with Shift held. It returns any other as it is.
func (k Key) Shifted() Key {
	if slices.Contains([]Key{Tab, Left, Right, Home, End}, k) {
		return shiftPrefix + k
	}
	return k
}

// Shortcut names a letter that is pressed with Ctrl. Ctrl+Shift+Z is Ctrl+Y.
func Shortcut(letter string, shift bool) Key {
	letter = strings.ToLower(letter)
	if letter == "z" && shift {
		letter = "y"
	}
	return Key("ctrl+" + letter)
}

// Input is what the user did since the last tick.
type Input struct {
	Pointer sprites.Point
	// Finger says that the pointer is one. It hovers over nothing, and scrolls whatever it drags.
	Finger bool
	// Down, Pressed and Released are about the left button, or one finger.
	Down, Pressed, Released bool
	// Cancelled ends a press without a release, as when a second finger makes it a pinch.
	Cancelled bool
	// Pan is a drag with the right or the middle button, or with two fingers.
	Pan sprites.Point
	// Wheel counts notches, and is positive away from the user. A pinch counts as notches too.
	Wheel  float64
	Keys   []Key
	Arrows sprites.Point // the arrow keys held
	// Text, if set, replaces what is in the field being edited. It comes from a platform that does the editing itself.
	Text *string
}

// Quiet reports whether nothing happened, given where the pointer was.
func (in Input) Quiet(pointer sprites.Point) bool {
	var zero sprites.Point
	moved := in.Pointer != pointer || in.Pan != zero || in.Wheel != 0
	button := in.Down || in.Pressed || in.Released
	keys := len(in.Keys) > 0 || in.Arrows != zero || in.Text != nil
	return !moved && !button && !keys
}

// Typed reports whether a key was pressed.
func (in Input) Typed(key Key) bool { return slices.Contains(in.Keys, key) }

// Nowhere is the pointer of a scene that lies under another.
var Nowhere = sprites.Pt(-1e6, -1e6)
