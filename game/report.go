package game

import (
	"pathlab/game/ui"
	"pathlab/internal/view"
	"pathlab/sprites"
)

func describeFigures(u *ui.UI, column *sprites.Rect, figures []view.Figure) {
	for _, f := range figures {
		u.Pair(column.CutTop(22), sprites.Body, f.Label, f.Value)
	}
}

// describeTable gives each column of numbers the room that it needs, and the names the rest.
func describeTable(u *ui.UI, column *sprites.Rect, table view.Table) {
	const leastWidth, gap = 30, 9
	widths := make([]float64, len(table.Rows[0]))
	for _, cells := range table.Rows {
		for j, cell := range cells {
			widths[j] = max(widths[j], leastWidth+gap, u.Width(cell, sprites.Small)+gap)
		}
	}
	for i, cells := range table.Rows {
		row := column.CutTop(22)
		ink := sprites.Ink
		switch i {
		case 0:
			ink = sprites.Muted
			u.Fill(sprites.Rect{X: row.X, Y: row.Max().Y - 1, W: row.W, H: 1}, sprites.Border)
		case table.Current:
			u.Round(row.Inset(-6, 1), 5, sprites.Panel.Mix(sprites.Accent, 0.18))
		}
		for j := len(cells) - 1; j > 0; j-- {
			u.Text(cells[j], row.CutRight(widths[j]), sprites.Small, sprites.Right, ink)
		}
		if i > 0 && i <= len(table.Colors) {
			u.Sprite(sprites.Disc, row.CutLeft(8).Centre(), 8, table.Colors[i-1])
			row.CutLeft(5)
		}
		u.Text(cells[0], row, sprites.Small, sprites.Left, ink)
	}
	if table.Note != "" {
		column.CutTop(4)
		u.Paragraph(table.Note, column, sprites.Caption, sprites.Muted)
	}
}

func describeLegend(u *ui.UI, column *sprites.Rect, keys []view.Key) {
	const perRow = 2
	var row sprites.Rect
	place := 0
	for _, key := range keys {
		if key.Art == sprites.NoArt {
			describeHeatScale(u, column, key)
			continue
		}
		if place%perRow == 0 {
			row = column.CutTop(21)
		}
		cell := row.Column(place%perRow, perRow, 0)
		u.Sprite(key.Art, cell.CutLeft(14).Centre(), 13, key.Color)
		cell.CutLeft(7)
		u.Text(key.Label, cell, sprites.Small, sprites.Left, sprites.Muted)
		place++
	}
}

func describeHeatScale(u *ui.UI, column *sprites.Rect, key view.Key) {
	const bands = 48
	column.CutTop(7)
	bar := column.CutTop(8)
	for i := range bands {
		u.Fill(bar.Column(i, bands, 0), sprites.Heat(float64(i)/(bands-1)))
	}
	labels := column.CutTop(20)
	u.Text(key.Low, labels, sprites.Small, sprites.Left, sprites.Ink)
	u.Text(key.Label, labels, sprites.Small, sprites.Centre, sprites.Muted)
	u.Text(key.High, labels, sprites.Small, sprites.Right, sprites.Ink)
}
