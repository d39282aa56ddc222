package view

import (
	"image"
	"math"

	"pathlab/sim/grid"
	"pathlab/sprites"
)

// captionHeight is the room above each panel.
const captionHeight = 20

// Panels divides a frame among n copies of a map, in as many columns as shows them largest.
func Panels(frame sprites.Rect, area image.Rectangle, n int) []sprites.Rect {
	columns := 1
	zoom := func(columns int) float64 { return Fit(area, panel(frame, area, 0, n, columns)).Zoom }
	for more := 2; more <= n; more++ {
		if zoom(more) > zoom(columns) {
			columns = more
		}
	}
	panels := make([]sprites.Rect, n)
	for i := range panels {
		panels[i] = panel(frame, area, i, n, columns)
	}
	return panels
}

func panel(frame sprites.Rect, area image.Rectangle, i, n, columns int) sprites.Rect {
	const gap = 12
	rows := float64((n + columns - 1) / columns)
	box := frame.Column(i%columns, columns, 14)
	rowHeight := min(box.H/rows, box.W*float64(area.Dy())/float64(area.Dx())+captionHeight+gap)
	box.Y += (frame.H-rows*rowHeight)/2 + float64(i/columns)*rowHeight + captionHeight
	box.H = rowHeight - captionHeight - gap
	return box
}

// Caption writes a label above a panel's map.
func (v *View) Caption(text string, of sprites.Rect, ink sprites.Color) {
	line := sprites.Rect{X: of.X, Y: of.Y - captionHeight - 1, W: of.W, H: captionHeight - 4}
	v.Text(text, line, sprites.Small, sprites.Left, ink)
}

// InPanel has draw paint one of the view's panels, with the same part of a map in it as in the others.
// Where the whole map fits, a marker on its edge may reach out of the panel.
func (v *View) InPanel(i int, size grid.Size, draw func()) {
	origin := v.Origin
	shift := v.Panels[i].Min().Sub(v.Panels[v.Panel].Min())
	v.Origin = origin.Add(sprites.Pt(math.Round(shift.X), math.Round(shift.Y)))
	frame := v.Panels[i].Inset(-3, -3)
	if whole := v.Box(image.Rect(0, 0, size.W, size.H)); frame.Contains(whole.Min()) && frame.Contains(whole.Max()) {
		frame = whole.Inset(-FlagRoom, -FlagRoom)
	}
	v.Within(frame, draw)
	v.Origin = origin
}

// PanelCaption writes a panel's title above its map, with the panel's colour, and a summary where there is room.
func (v *View) PanelCaption(i int, size grid.Size, title, summary string) {
	var line sprites.Rect
	v.InPanel(i, size, func() { line = v.Box(image.Rect(0, 0, size.W, size.H)).Intersect(v.Panels[i]) })
	line.Y -= captionHeight + 1
	line.H = captionHeight - 4
	v.Sprite(sprites.Disc, line.CutLeft(10).Centre(), 9, sprites.Series(i))
	line.CutLeft(5)
	room := line.CutLeft(min(line.W, v.Width(title, sprites.Strong)+10))
	v.Text(title, room, sprites.Strong, sprites.Left, sprites.Ink)
	if v.Width(summary, sprites.Small) <= line.W {
		v.Text(summary, line, sprites.Small, sprites.Right, sprites.Muted)
	}
}
