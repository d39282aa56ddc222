// Package input turns the user's mouse, fingers and keys into [ui.Input].
//
// On the desktop, a [Poller] reads the engine's state once a tick. In a browser, a [Page] hears each event as it
// happens, because only then may a page open a file picker, use the clipboard or bring up a phone's keyboard.
package input

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// ZoomPerNotch is how much one notch of the wheel enlarges. A pinch is counted in the same notches.
const ZoomPerNotch = 1.2

// mostNotches bounds what a wheel that spins freely does in one tick.
const mostNotches = 5

// Poller remembers what it needs of the last tick. The zero value is ready.
type Poller struct {
	cursor  sprites.Point
	panning bool
}

// Poll returns this tick's input, with places divided by the display's scale.
func (p *Poller) Poll(scale float64) ui.Input {
	cursor := sprites.Pt(ebiten.CursorPositionF()).Mul(1 / scale)
	if sum := cursor.X + cursor.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
		cursor = p.cursor // before the first layout
	}
	_, wheel := ebiten.Wheel()
	in := ui.Input{
		Pointer:  cursor,
		Pressed:  inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Released: inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft),
		Down:     ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		Wheel:    max(-mostNotches, min(wheel, mostNotches)),
		Keys:     typedKeys(),
		Arrows:   heldArrows(),
	}
	panning := ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) ||
		ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle)
	if panning && p.panning {
		in.Pan = cursor.Sub(p.cursor)
	}
	p.cursor = cursor
	p.panning = panning
	return in
}
