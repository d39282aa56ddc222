package game

import (
	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/sprites"
)

// describePanel is the right panel: the result in words, figures, charts and the legend.
func describePanel(u *ui.UI, area sprites.Rect, report mode.Report, status mode.Status) {
	u.Scroll("panel", area, func(column *sprites.Rect) {
		*column = column.Inset(margin, 0)
		column.CutTop(margin)
		describeVerdict(u, column, report, status)
		column.CutTop(8)
		for _, f := range report.Figures {
			u.Pair(column.CutTop(22), sprites.Body, f.Label, f.Value)
		}
		if len(report.Table.Rows) > 0 {
			u.Section(column, report.Table.Title)
			describeTable(u, column, report.Table)
		}
		for _, chart := range report.Charts {
			column.CutTop(4)
			chart.Draw(u.Painter, column.CutTop(mode.ChartHeight))
		}
		if len(report.Legend) > 0 {
			u.Section(column, "Legend")
			describeLegend(u, column, report.Legend)
		}
		column.CutTop(margin)
	})
}

func describeVerdict(u *ui.UI, column *sprites.Rect, report mode.Report, status mode.Status) {
	const padding = 11
	width, colour := column.W-2*padding, report.Tone.Color()
	// Room for two lines of detail, so that the figures below hold still as the words change.
	height := float64(len(u.Wrap(report.Headline, sprites.Heading, width)))*sprites.Heading.Leading() +
		float64(max(2, len(u.Wrap(report.Detail, sprites.Small, width))))*sprites.Small.Leading()
	card := column.CutTop(height + 2*padding + 4)
	u.Card(card, 9, sprites.Panel.Mix(colour, 0.1), sprites.Panel.Mix(colour, 0.3))
	card = card.Inset(padding, padding-2)
	if !status.Done && status.Progress >= 0 {
		u.Bar(card.CutBottom(4), status.Progress, colour)
	}
	u.Paragraph(report.Headline, &card, sprites.Heading, colour.Mix(sprites.White, 0.35))
	card.CutTop(1)
	u.Paragraph(report.Detail, &card, sprites.Small, sprites.Muted.Mix(sprites.Ink, 0.4))
}

func describeTable(u *ui.UI, column *sprites.Rect, table mode.Table) {
	const nameWidth = 68
	for i, cells := range table.Rows {
		row, ink := column.CutTop(22), sprites.Ink
		switch i {
		case 0:
			ink = sprites.Muted
			u.Fill(sprites.Rect{X: row.X, Y: row.Max().Y - 1, W: row.W, H: 1}, sprites.Border)
		case table.Current:
			u.Round(row.Inset(-6, 1), 5, sprites.Panel.Mix(sprites.Accent, 0.18))
		}
		u.Text(cells[0], row.CutLeft(nameWidth), sprites.Small, sprites.Left, ink)
		for j, cell := range cells[1:] {
			u.Text(cell, row.Column(j, len(cells)-1, 2), sprites.Small, sprites.Right, ink)
		}
	}
}

func describeLegend(u *ui.UI, column *sprites.Rect, keys []mode.Key) {
	var row sprites.Rect
	place := 0
	for _, key := range keys {
		if key.Art == sprites.NoArt {
			describeHeatScale(u, column, key)
			continue
		}
		if place%2 == 0 {
			row = column.CutTop(21)
		}
		cell := row.Column(place%2, 2, 0)
		u.Sprite(key.Art, cell.CutLeft(14).Centre(), 13, key.Color)
		cell.CutLeft(7)
		u.Text(key.Label, cell, sprites.Small, sprites.Left, sprites.Muted)
		place++
	}
}

func describeHeatScale(u *ui.UI, column *sprites.Rect, key mode.Key) {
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
