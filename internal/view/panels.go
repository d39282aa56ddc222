package view

import (
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// captionHeight is the room above each panel.
const captionHeight = 20

// Panels divides a frame among n copies of a map, in as many columns as shows them largest.
func Panels(frame sprites.Rect, size grid.Size, n int) []sprites.Rect {
	columns := 1
	zoom := func(columns int) float64 { return Fit(size, panel(frame, size, 0, n, columns)).Zoom }
	for more := 2; more <= n; more++ {
		if zoom(more) > zoom(columns) {
			columns = more
		}
	}
	panels := make([]sprites.Rect, n)
	for i := range panels {
		panels[i] = panel(frame, size, i, n, columns)
	}
	return panels
}

func panel(frame sprites.Rect, size grid.Size, i, n, columns int) sprites.Rect {
	const gap = 6
	rows := float64((n + columns - 1) / columns)
	box := frame.Column(i%columns, columns, 14)
	rowHeight := min(box.H/rows, box.W*float64(size.H)/float64(size.W)+captionHeight+gap)
	box.Y += (frame.H-rows*rowHeight)/2 + float64(i/columns)*rowHeight + captionHeight
	box.H = rowHeight - captionHeight - gap
	return box
}

// Caption writes a label above a panel's map.
func (v *View) Caption(text string, of sprites.Rect, ink sprites.Color) {
	line := sprites.Rect{X: of.X, Y: of.Y - captionHeight - 1, W: of.W, H: captionHeight - 4}
	v.Text(text, line, sprites.Small, sprites.Left, ink)
}
