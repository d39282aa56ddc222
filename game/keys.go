package game

import (
	"slices"
	"strconv"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/mode"
)

// keys is the keyboard's commands.
type keys struct {
	space    *workspace.Workspace
	overlays *overlays
	maps     *mapView
	files    *files
}

// binding is a key's action and its line in the help.
type binding struct {
	label, help string
	act         func()
	keys        []ui.Key
}

func bind(label, help string, act func(), keys ...ui.Key) binding {
	return binding{label: label, help: help, act: act, keys: keys}
}

func (k keys) bindings() []binding {
	tab := k.space.Current
	editor := k.maps.editor()
	unlessDragging := func(act func()) func() {
		if editor.drag != nil {
			return func() {}
		}
		return act
	}
	return []binding{
		bind("Space", "Play or pause", tab.TogglePlay, " "),
		bind(".", "Step", tab.Step, "."),
		bind("R", "Reset", tab.Reset, "r", "R"),
		bind("+", "Faster", func() { tab.ChangeSpeed(1) }, "+", "="),
		bind("-", "Slower", func() { tab.ChangeSpeed(-1) }, "-"),
		bind("N", "New map", k.space.NewMap, "n", "N"),
		bind("H", "Heatmap", func() { cycle(k.space, "heatmap") }, "h", "H"),
		bind("F", "Fit the map to the window", k.maps.fit, "f", "F"),
		bind("G", "Record a GIF, or stop", k.files.toggleRecording, "g", "G"),
		bind("C", "Next conflict of a plan", tab.ShowNextMark, "c", "C"),
		bind("[", "Smaller brush", func() { editor.resizeBrush(-1) }, "["),
		bind("]", "Larger brush", func() { editor.resizeBrush(1) }, "]"),
		bind("Ctrl+Z", "Undo", unlessDragging(k.space.Undo), "ctrl+z"),
		bind("Ctrl+Y", "Redo", unlessDragging(k.space.Redo), "ctrl+y"),
		bind("Ctrl+O", "Open", k.files.chooseOpen, "ctrl+o"),
		bind("Ctrl+S", "Save the setup", k.files.saveSetup, "ctrl+s"),
		bind("F1 or ?", "Help", k.showHelp, ui.F1, "?"),
		bind("Esc", "Back, or stop training", k.back, ui.Escape),
	}
}

func (k keys) handle(in ui.Input) {
	if steerable, ok := k.space.Current.Run().(mode.Steerable); ok && steerable.Steer(in.Arrows) {
		k.space.Current.Playing = true
	}
	for _, key := range in.Keys {
		if len(k.overlays.dialogs) > 0 {
			return
		}
		if n, err := strconv.Atoi(string(key)); err == nil && n >= 1 && n <= len(k.space.Tabs) {
			k.space.SwitchTo(k.space.Tabs[n-1])
		}
		for _, bound := range k.bindings() {
			if slices.Contains(bound.keys, key) {
				bound.act()
			}
		}
	}
}

// back is what Escape does when no dialog is open: it ends the most recent thing under way.
func (k keys) back() {
	editor := k.maps.editor()
	switch {
	case editor.anchor != nil:
		editor.anchor = nil
	case k.space.Loading():
		k.space.CancelLoading()
	case k.overlays.message() != "":
		k.overlays.toast = toast{}
	default:
		k.space.Current.CancelTraining()
	}
}

func (k keys) showHelp() { k.overlays.push(&help{k}) }
