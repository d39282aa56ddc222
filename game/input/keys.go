package input

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pathlab/game/ui"
	"pathlab/sprites"
)

var namedKeys = map[ebiten.Key]ui.Key{
	ebiten.KeyEnter:       ui.Enter,
	ebiten.KeyNumpadEnter: ui.Enter,
	ebiten.KeyEscape:      ui.Escape,
	ebiten.KeyBackspace:   ui.Backspace,
	ebiten.KeyF1:          ui.F1,
}

var arrowKeys = map[ebiten.Key]sprites.Point{
	ebiten.KeyArrowLeft:  {X: -1},
	ebiten.KeyArrowRight: {X: 1},
	ebiten.KeyArrowUp:    {Y: -1},
	ebiten.KeyArrowDown:  {Y: 1},
}

func heldArrows() (sum sprites.Point) {
	for key, direction := range arrowKeys {
		if ebiten.IsKeyPressed(key) {
			sum = sum.Add(direction)
		}
	}
	return sum
}

// typedKeys goes by the characters typed, so that hotkeys work on any keyboard layout.
func typedKeys() []ui.Key {
	var keys []ui.Key
	// Ctrl with Alt is AltGr, which types characters.
	control := ebiten.IsKeyPressed(ebiten.KeyControl) && !ebiten.IsKeyPressed(ebiten.KeyAlt)
	command := control || ebiten.IsKeyPressed(ebiten.KeyMeta)
	if !command {
		for _, char := range ebiten.AppendInputChars(nil) {
			keys = append(keys, ui.Key(char))
		}
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if named, ok := namedKeys[key]; ok {
			keys = append(keys, named)
		} else if command && key >= ebiten.KeyA && key <= ebiten.KeyZ {
			keys = append(keys, shortcut(key))
		}
	}
	if held := inpututil.KeyPressDuration(ebiten.KeyBackspace); held > ebiten.TPS()/2 && held%3 == 0 {
		keys = append(keys, ui.Backspace)
	}
	return keys
}

// shortcut names a letter that is pressed with Ctrl. Ctrl+Shift+Z is Ctrl+Y.
func shortcut(key ebiten.Key) ui.Key {
	letter := ebiten.KeyName(key)
	if len(letter) != 1 { // not a Latin layout
		letter = key.String()
	}
	letter = strings.ToLower(letter)
	if letter == "z" && ebiten.IsKeyPressed(ebiten.KeyShift) {
		letter = "y"
	}
	return ui.Key("ctrl+" + letter)
}
