package game

import (
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// poller turns the engine's mouse, touch and keyboard state into [ui.Input].
type poller struct {
	cursor, pointer sprites.Point
	panning         bool
	fingers         []sprites.Point
	pinched         bool // until every finger has lifted
	resting         int  // ticks for which one finger has been down
}

func (p *poller) poll(scale float64) ui.Input {
	var in ui.Input
	p.pollMouse(&in, scale)
	p.pollTouches(&in, scale)
	in.Pointer, in.Keys = p.pointer, pollKeys()
	for key, push := range map[ebiten.Key]sprites.Point{
		ebiten.KeyArrowLeft: {X: -1}, ebiten.KeyArrowRight: {X: 1}, ebiten.KeyArrowUp: {Y: -1}, ebiten.KeyArrowDown: {Y: 1},
	} {
		if ebiten.IsKeyPressed(key) {
			in.Arrows = in.Arrows.Add(push)
		}
	}
	return in
}

func (p *poller) pollMouse(in *ui.Input, scale float64) {
	cursor := sprites.Pt(ebiten.CursorPositionF()).Mul(1 / scale)
	panning := ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle)
	if math.IsNaN(cursor.X+cursor.Y) || math.IsInf(cursor.X+cursor.Y, 0) {
		cursor = p.cursor // before the first layout
	}
	if panning && p.panning {
		in.Pan = cursor.Sub(p.cursor)
	}
	if cursor != p.cursor {
		p.pointer = cursor
	}
	p.cursor, p.panning = cursor, panning
	_, wheel := ebiten.Wheel()
	in.Wheel = max(-5, min(wheel/wheelNotch, 5))
	in.Pressed = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	in.Released = inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft)
	in.Down = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
}

// pollTouches makes one finger the left button, and two a pan and a zoom.
// A press waits a moment for a second finger, so that a pinch does not paint.
func (p *poller) pollTouches(in *ui.Input, scale float64) {
	const patience = 5
	var fingers []sprites.Point
	for _, id := range ebiten.AppendTouchIDs(nil) {
		fingers = append(fingers, sprites.Pt(ebiten.TouchPositionF(id)).Mul(1/scale))
	}
	before := p.fingers
	switch p.fingers = fingers; {
	case len(fingers) >= 2:
		p.pointer, p.pinched, p.resting = fingers[0].Toward(fingers[1], 0.5), true, 0
		if len(before) >= 2 {
			in.Pan = p.pointer.Sub(before[0].Toward(before[1], 0.5))
			in.Wheel = math.Log(max(1, fingers[0].Sub(fingers[1]).Length())/max(1, before[0].Sub(before[1]).Length())) / math.Log(zoomPerNotch)
		}
	case len(fingers) == 1 && !p.pinched:
		if p.resting++; p.resting == 1 || p.resting > patience {
			p.pointer = fingers[0]
		}
		in.Pressed, in.Down = p.resting == patience, p.resting >= patience
	case len(fingers) == 0:
		if p.resting > 0 {
			in.Pressed, in.Released = p.resting < patience, true
		}
		p.pinched, p.resting = false, 0
	}
}

var namedKeys = map[ebiten.Key]ui.Key{
	ebiten.KeyEnter: ui.Enter, ebiten.KeyNumpadEnter: ui.Enter, ebiten.KeyEscape: ui.Escape,
	ebiten.KeyBackspace: ui.Backspace, ebiten.KeyF1: ui.F1,
}

// pollKeys goes by the characters typed, so that hotkeys work on any keyboard layout.
func pollKeys() []ui.Key {
	var keys []ui.Key
	command := ebiten.IsKeyPressed(ebiten.KeyMeta) || ebiten.IsKeyPressed(ebiten.KeyControl) && !ebiten.IsKeyPressed(ebiten.KeyAlt)
	if !command {
		for _, char := range ebiten.AppendInputChars(nil) {
			keys = append(keys, ui.Key(char))
		}
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if named, ok := namedKeys[key]; ok {
			keys = append(keys, named)
		} else if command && key >= ebiten.KeyA && key <= ebiten.KeyZ {
			letter := ebiten.KeyName(key)
			if len(letter) != 1 {
				letter = key.String()
			}
			if letter = strings.ToLower(letter); letter == "z" && ebiten.IsKeyPressed(ebiten.KeyShift) {
				letter = "y"
			}
			keys = append(keys, ui.Key("ctrl+"+letter))
		}
	}
	if held := inpututil.KeyPressDuration(ebiten.KeyBackspace); held > ticksPerSecond/2 && held%3 == 0 {
		keys = append(keys, ui.Backspace)
	}
	return keys
}
