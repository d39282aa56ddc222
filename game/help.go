package game

import (
	"strconv"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// help lists the keys, what the pointer does, and the modes.
type help struct{ keys }

const filesHelp = "Drop a file on the window to open it: an image, in which dark pixels are walls; a ROS map; " +
	"a Moving AI .map or .scen; or a setup or a table that you saved. The grid modes share one map, " +
	"so switching between them compares them on the same problem."

func (h *help) describe(u *ui.UI) {
	body := h.overlays.dialog(u, h, "How to use Pathlab", 820, 556)
	entry := func(column *sprites.Rect, width float64, label, text string) {
		row := column.CutTop(24)
		keycap := row.CutLeft(width)
		keycap = keycap.CutLeft(max(24, u.Width(label, sprites.Small)+14)).Inset(0, 2)
		u.Card(keycap, 5, sprites.Raised, sprites.Hover)
		u.Text(label, keycap, sprites.Small, sprites.Centre, sprites.Ink)
		u.Text(text, row, sprites.Body, sprites.Left, sprites.Muted)
	}

	left := body.CutLeft(270)
	u.Section(&left, "Keys")
	for _, bound := range h.bindings() {
		entry(&left, 74, bound.label, bound.help)
	}
	entry(&left, 74, "Arrows", "Drive a robot")

	u.Section(&body, "Modes")
	for i, tab := range h.space.Tabs {
		entry(&body, 36, strconv.Itoa(i+1), tab.Title+": "+tab.Help)
	}
	u.Section(&body, "Mouse and touch")
	entry(&body, 116, "Drag", "Paint with the tool, or move a marker")
	entry(&body, 116, "Right drag", "Pan; so do the middle button and two fingers")
	entry(&body, 116, "Wheel or pinch", "Zoom at the pointer")
	entry(&body, 116, "Hover", "See a tile's figures, or what a control does")
	entry(&body, 116, "Click a number", "Type its value")
	u.Section(&body, "Files")
	u.Paragraph(filesHelp, &body, sprites.Body, sprites.Muted)
}
