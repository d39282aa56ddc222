package game

import (
	"strconv"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// help lists the keys, what the pointer does, and the modes.
type help struct{ keys }

const (
	filesHelp = "Open takes an image, in which dark pixels are walls; a ROS map; a Moving AI .map or .scen; " +
		"a solver's plan; Prolog planners; or a setup or a table that you saved. "
	boardHelp = "The grid modes share one map, so switching between them compares them on the same problem."
)

func (h *help) describe(u *ui.UI) {
	width, height := 820.0, 594.0
	if compact(u) {
		width, height = widestSheet, 410
	}
	body := h.overlays.dialog(u, h, "How to use Pathlab", width, height)
	u.Scroll("help", body.Inset(-10, 0), func(column *sprites.Rect) {
		*column = column.Inset(10, 0)
		if compact(u) {
			h.describeForTouch(u, column)
		} else {
			h.describeForKeys(u, column)
		}
	})
}

func (h *help) describeForKeys(u *ui.UI, column *sprites.Rect) {
	left := *column
	left.W = 270
	right := *column
	right.CutLeft(left.W)

	u.Section(&left, "Keys")
	for _, bound := range h.bindings() {
		describeEntry(u, &left, 74, bound.label, bound.help)
	}
	describeEntry(u, &left, 74, "Tab", "Go to the next control")
	describeEntry(u, &left, 74, "Arrows", "Drive a robot")
	column.CutTop(left.Y - column.Y)

	u.Section(&right, "Modes")
	for i, tab := range h.space.Tabs {
		describeEntry(u, &right, 36, strconv.Itoa(i+1), tab.Title+": "+tab.Help)
	}
	u.Section(&right, "Mouse and touch")
	describeEntry(u, &right, 116, "Drag", "Paint with the tool, or move a marker")
	describeEntry(u, &right, 116, "Right drag", "Pan; so do the middle button and two fingers")
	describeEntry(u, &right, 116, "Wheel or pinch", "Zoom at the pointer")
	describeEntry(u, &right, 116, "Hover", "See a tile's figures, or what a control does")
	describeEntry(u, &right, 116, "Click a number", "Type its value")
	u.Section(&right, "Files")
	u.Paragraph(filesHelp+"You can drop them on the window too. "+boardHelp, &right, sprites.Body, sprites.Muted)
}

func (h *help) describeForTouch(u *ui.UI, column *sprites.Rect) {
	describeEntry(u, column, 56, "Drag", "Use the tool, or move the start or the goal")
	describeEntry(u, column, 56, "Pinch", "Zoom, and pan with two fingers")
	describeEntry(u, column, 56, "Tap", "With the Move tool, see a tile's figures. On a number, type its value")
	describeEntry(u, column, 56, "Hold", "On a setting's name, see what it does")
	u.Section(column, "Files")
	u.Paragraph(filesHelp+boardHelp, column, sprites.Body, sprites.Muted)
}

// describeEntry draws a label as a key, in a room of that width, and a text beside it.
func describeEntry(u *ui.UI, column *sprites.Rect, width float64, label, text string) {
	row := *column
	keycap := row.CutLeft(width)
	keycap = keycap.CutTop(24)
	keycap = keycap.CutLeft(max(24, u.Width(label, sprites.Small)+14)).Inset(0, 2)
	u.Card(keycap, 5, sprites.Raised, sprites.Hover)
	u.Text(label, keycap, sprites.Small, sprites.Centre, sprites.Ink)
	row.CutTop(3)
	u.Paragraph(text, &row, sprites.Body, sprites.Muted)
	column.CutTop(row.Y + 3 - column.Y)
}
