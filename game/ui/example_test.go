package ui_test

import (
	"fmt"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// One description of the screen both handles input and draws.
func Example() {
	u := ui.New()
	u.Bounds = sprites.Rect{W: 100, H: 40}
	describe := func() {
		u.Fill(u.Bounds, sprites.Backdrop)
		if u.Button(u.Bounds.Inset(5, 5), "Run", ui.Primary) {
			fmt.Println("clicked")
		}
	}
	pointer := u.Bounds.Centre()
	u.Pass(sprites.Blank{}, 1, ui.Input{Pointer: pointer, Down: true, Pressed: true}, false, describe)
	u.Pass(sprites.Blank{}, 1, ui.Input{Pointer: pointer, Released: true}, false, describe)
	u.Pass(sprites.NewCPU(100, 40), 1, ui.Input{Pointer: pointer}, true, describe)
	// Output: clicked
}
