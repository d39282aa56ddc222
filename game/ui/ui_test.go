package ui_test

import (
	"testing"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// Widgets in these tests fill the box.
var (
	box     = sprites.Rect{X: 10, Y: 10, W: 112, H: 30}
	inside  = box.Centre()
	outside = sprites.Pt(190, 190)
)

func newUI() *ui.UI {
	u := ui.New()
	u.Bounds = sprites.Rect{W: 200, H: 200}
	return u
}

func hover(at sprites.Point) ui.Input   { return ui.Input{Pointer: at} }
func press(at sprites.Point) ui.Input   { return ui.Input{Pointer: at, Down: true, Pressed: true} }
func drag(to sprites.Point) ui.Input    { return ui.Input{Pointer: to, Down: true} }
func release(at sprites.Point) ui.Input { return ui.Input{Pointer: at, Released: true} }
func keys(typed ...ui.Key) ui.Input     { return ui.Input{Pointer: outside, Keys: typed} }

// play runs an updating pass for each input.
func play(u *ui.UI, inputs []ui.Input, describe func()) {
	for _, in := range inputs {
		u.Pass(sprites.Blank{}, 1, in, false, describe)
	}
}

func TestASceneBeneathAnotherGetsNoClick(t *testing.T) {
	u := newUI()
	play(u, []ui.Input{press(inside), release(inside)}, func() {
		u.Beneath(func() {
			if u.Button(box, "Run", ui.Plain) {
				t.Error("the button was clicked")
			}
		})
	})
}
