package input

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// namedKey is a key that types nothing, with the names that the engine and a browser have for it.
type namedKey struct {
	key     ui.Key
	engine  ebiten.Key
	browser string
	repeats bool
	arrow   sprites.Point
}

var namedKeys = []namedKey{
	{key: ui.Enter, engine: ebiten.KeyEnter, browser: "Enter"},
	{key: ui.Enter, engine: ebiten.KeyNumpadEnter, browser: "Enter"},
	{key: ui.Escape, engine: ebiten.KeyEscape, browser: "Escape"},
	{key: ui.F1, engine: ebiten.KeyF1, browser: "F1"},
	{key: ui.Home, engine: ebiten.KeyHome, browser: "Home"},
	{key: ui.End, engine: ebiten.KeyEnd, browser: "End"},
	{key: ui.Tab, engine: ebiten.KeyTab, browser: "Tab", repeats: true},
	{key: ui.Backspace, engine: ebiten.KeyBackspace, browser: "Backspace", repeats: true},
	{key: ui.Delete, engine: ebiten.KeyDelete, browser: "Delete", repeats: true},
	{key: ui.Left, engine: ebiten.KeyArrowLeft, browser: "ArrowLeft", repeats: true, arrow: sprites.Point{X: -1}},
	{key: ui.Right, engine: ebiten.KeyArrowRight, browser: "ArrowRight", repeats: true, arrow: sprites.Point{X: 1}},
	{key: ui.Up, engine: ebiten.KeyArrowUp, browser: "ArrowUp", repeats: true, arrow: sprites.Point{Y: -1}},
	{key: ui.Down, engine: ebiten.KeyArrowDown, browser: "ArrowDown", repeats: true, arrow: sprites.Point{Y: 1}},
}

func (n namedKey) with(shift bool) ui.Key {
	if shift {
		return n.key.Shifted()
	}
	return n.key
}

// commandHeld reports whether Ctrl or Cmd is. Ctrl with Alt is AltGr, which types characters.
func commandHeld() bool {
	control := ebiten.IsKeyPressed(ebiten.KeyControl) && !ebiten.IsKeyPressed(ebiten.KeyAlt)
	return control || ebiten.IsKeyPressed(ebiten.KeyMeta)
}

func heldArrows() (sum sprites.Point) {
	for _, named := range namedKeys {
		if ebiten.IsKeyPressed(named.engine) {
			sum = sum.Add(named.arrow)
		}
	}
	return sum
}

// typedKeys goes by the characters typed, so that hotkeys work on any keyboard layout.
func typedKeys() (keys []ui.Key) {
	shift := ebiten.IsKeyPressed(ebiten.KeyShift)
	if commandHeld() {
		keys = shortcuts(shift)
	} else {
		for _, char := range ebiten.AppendInputChars(nil) {
			keys = append(keys, ui.Key(char))
		}
	}
	for _, named := range namedKeys {
		held := inpututil.KeyPressDuration(named.engine)
		repeated := named.repeats && held > ebiten.TPS()/2 && held%3 == 0
		switching := named.key == ui.Tab && (ebiten.IsKeyPressed(ebiten.KeyAlt) || commandHeld()) // windows
		if (inpututil.IsKeyJustPressed(named.engine) || repeated) && !switching {
			keys = append(keys, named.with(shift))
		}
	}
	return keys
}

func shortcuts(shift bool) (keys []ui.Key) {
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if key < ebiten.KeyA || key > ebiten.KeyZ {
			continue
		}
		letter := ebiten.KeyName(key)
		if len(letter) != 1 { // not a Latin layout
			letter = key.String()
		}
		keys = append(keys, ui.Shortcut(letter, shift))
	}
	return keys
}
