package game

import (
	"strconv"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// help lists the keys, what the pointer does, and the modes.
type help struct{ app *App }

func (a *App) showHelp() { a.push(&help{a}) }

func (h *help) describe(u *ui.UI) {
	body := h.app.dialog(u, h, "How to use Pathlab", 820, 556)
	entry := func(column *sprites.Rect, width float64, label, text string) {
		row := column.CutTop(24)
		keycap := row.CutLeft(width)
		keycap = keycap.CutLeft(max(24, u.Width(label, sprites.Small)+14)).Inset(0, 2)
		u.Card(keycap, 5, sprites.Raised, sprites.Hover)
		u.Text(label, keycap, sprites.Small, sprites.Centre, sprites.Ink)
		u.Text(text, row, sprites.Body, sprites.Left, sprites.Muted)
	}
	keys := body.CutLeft(270)
	u.Section(&keys, "Keys")
	for _, bound := range h.app.bench.bindings() {
		entry(&keys, 74, bound.label, bound.help)
	}
	entry(&keys, 74, "Arrows", "Drive a robot")
	u.Section(&body, "Modes")
	for i, b := range h.app.benches {
		entry(&body, 36, strconv.Itoa(i+1), b.tab.Title+": "+b.tab.Help)
	}
	u.Section(&body, "Mouse and touch")
	entry(&body, 116, "Drag", "Paint with the tool, or move a marker")
	entry(&body, 116, "Right drag", "Pan; so do the middle button and two fingers")
	entry(&body, 116, "Wheel or pinch", "Zoom at the pointer")
	entry(&body, 116, "Hover", "See a tile's figures, or what a control does")
	entry(&body, 116, "Click a number", "Type its value")
	u.Section(&body, "Files")
	u.Paragraph("Drop a file on the window to open it: an image, in which dark pixels are walls; a Moving AI "+
		".map or .scen; or a setup or a table that you saved. The grid modes share one map, "+
		"so switching between them compares them on the same problem.", &body, sprites.Body, sprites.Muted)
}
