package ui

import (
	"slices"

	"pathlab/sprites"
)

// Key is a key press: the character typed, or one of the names below, or "ctrl+" and a letter.
type Key string

// The keys that type nothing.
const (
	Enter     Key = "enter"
	Escape    Key = "escape"
	Backspace Key = "backspace"
	F1        Key = "f1"
)

// Input is what the user did since the last tick.
type Input struct {
	Pointer sprites.Point
	// Down, Pressed and Released are about the left button, or one finger.
	Down, Pressed, Released bool
	// Pan is a drag with the right or the middle button, or with two fingers.
	Pan sprites.Point
	// Wheel counts notches, and is positive away from the user. A pinch counts as notches too.
	Wheel  float64
	Keys   []Key
	Arrows sprites.Point // the arrow keys held
}

// Quiet reports whether nothing happened, given where the pointer was.
func (in Input) Quiet(pointer sprites.Point) bool {
	var zero sprites.Point
	moved := in.Pointer != pointer || in.Pan != zero || in.Wheel != 0
	button := in.Down || in.Pressed || in.Released
	keys := len(in.Keys) > 0 || in.Arrows != zero
	return !moved && !button && !keys
}

// Typed reports whether a key was pressed.
func (in Input) Typed(key Key) bool { return slices.Contains(in.Keys, key) }

// Nowhere is the pointer of a scene that lies under another.
var Nowhere = sprites.Pt(-1e6, -1e6)
