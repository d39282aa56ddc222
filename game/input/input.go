// Package input turns the engine's mouse, touch and keyboard state into [ui.Input].
package input

import (
	"math"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// ZoomPerNotch is how much one notch of the wheel enlarges. A pinch is counted in the same notches.
const ZoomPerNotch = 1.2

// Poller remembers what it needs of the last tick. The zero value is ready.
type Poller struct {
	cursor, pointer sprites.Point
	panning         bool
	fingers         []sprites.Point
	pinched         bool // until every finger has lifted
	resting         int  // ticks for which one finger has been down
}

// Poll returns this tick's input, with places divided by the display's scale.
func (p *Poller) Poll(scale float64) ui.Input {
	in := ui.Input{Keys: typedKeys(), Arrows: heldArrows()}
	p.pollMouse(&in, scale)
	p.pollTouches(&in, scale)
	in.Pointer = p.pointer
	return in
}

func (p *Poller) pollMouse(in *ui.Input, scale float64) {
	cursor := sprites.Pt(ebiten.CursorPositionF()).Mul(1 / scale)
	if sum := cursor.X + cursor.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
		cursor = p.cursor // before the first layout
	}
	panning := ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) ||
		ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle)
	if panning && p.panning {
		in.Pan = cursor.Sub(p.cursor)
	}
	if cursor != p.cursor {
		p.pointer = cursor
	}
	p.cursor = cursor
	p.panning = panning

	_, wheel := ebiten.Wheel()
	if runtime.GOOS == "js" {
		wheel /= 100 // a browser counts pixels
	}
	in.Wheel = max(-5, min(wheel, 5))
	in.Pressed = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	in.Released = inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft)
	in.Down = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
}

// patience is the ticks for which a press waits for a second finger, so that a pinch does not paint.
const patience = 5

// pollTouches makes one finger the left button, and two a pan and a zoom.
func (p *Poller) pollTouches(in *ui.Input, scale float64) {
	before := p.fingers
	p.fingers = nil
	for _, id := range ebiten.AppendTouchIDs(nil) {
		p.fingers = append(p.fingers, sprites.Pt(ebiten.TouchPositionF(id)).Mul(1/scale))
	}
	switch {
	case len(p.fingers) >= 2:
		p.pinch(in, before)
	case len(p.fingers) == 1 && !p.pinched:
		p.resting++
		if p.resting == 1 || p.resting > patience {
			p.pointer = p.fingers[0]
		}
		in.Pressed = p.resting == patience
		in.Down = p.resting >= patience
	case len(p.fingers) == 0:
		if p.resting > 0 {
			in.Pressed = p.resting < patience // a quick tap
			in.Released = true
		}
		p.pinched = false
		p.resting = 0
	}
}

func (p *Poller) pinch(in *ui.Input, before []sprites.Point) {
	middle := func(fingers []sprites.Point) sprites.Point { return fingers[0].Toward(fingers[1], 0.5) }
	spread := func(fingers []sprites.Point) float64 { return max(1, fingers[0].Sub(fingers[1]).Length()) }
	p.pointer = middle(p.fingers)
	p.pinched = true
	p.resting = 0
	if len(before) >= 2 {
		in.Pan = p.pointer.Sub(middle(before))
		in.Wheel = math.Log(spread(p.fingers)/spread(before)) / math.Log(ZoomPerNotch)
	}
}
