package game

import (
	"slices"

	"pathlab/game/ui"
	"pathlab/internal/mode"
)

// binding is a key's action and its line in the help.
type binding struct {
	keys        []ui.Key
	label, help string
	act         func()
}

func (b *workbench) bindings() []binding {
	a, e := b.app, &b.board.editor
	key := func(keys ...ui.Key) []ui.Key { return keys }
	return []binding{
		{key(" "), "Space", "Play or pause", b.togglePlay},
		{key("."), ".", "Step", b.step},
		{key("r"), "R", "Reset", b.reset},
		{key("+", "="), "+", "Faster", func() { b.changeSpeed(1) }},
		{key("-"), "-", "Slower", func() { b.changeSpeed(-1) }},
		{key("n"), "N", "New map", b.newMap},
		{key("h"), "H", "Heatmap", func() { b.cycle("heatmap") }},
		{key("f"), "F", "Fit the map to the window", b.fit},
		{key("g"), "G", "Record a GIF, or stop", a.toggleRecording},
		{key("["), "[", "Smaller brush", func() { e.brush = max(1, e.brush-1) }},
		{key("]"), "]", "Larger brush", func() { e.brush = min(largestBrush, e.brush+1) }},
		{key("ctrl+z"), "Ctrl+Z", "Undo", b.undo},
		{key("ctrl+y"), "Ctrl+Y", "Redo", b.redo},
		{key("ctrl+o"), "Ctrl+O", "Open", a.chooseFile},
		{key("ctrl+s"), "Ctrl+S", "Save the setup", func() { b.save(b.saves()[0]) }},
		{key(ui.F1, "?"), "F1 or ?", "Help", a.showHelp},
		{key(ui.Escape), "Esc", "Back, or stop training", b.back},
	}
}

func (b *workbench) handleKeys(in ui.Input) {
	if steerable, ok := b.run.(mode.Steerable); ok {
		steerable.Steer(in.Arrows)
	}
	for _, key := range in.Keys {
		if len(b.app.dialogs) > 0 {
			return
		}
		if len(key) == 1 && key[0] >= 'A' && key[0] <= 'Z' {
			key = ui.Key(rune(key[0] - 'A' + 'a'))
		}
		if n := int(key[0]) - '1'; len(key) == 1 && n >= 0 && n < len(b.app.benches) {
			b.app.switchTo(b.app.benches[n])
		}
		for _, bound := range b.app.bench.bindings() {
			if slices.Contains(bound.keys, key) {
				bound.act()
			}
		}
	}
}
