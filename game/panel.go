package game

import (
	"slices"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/sprites"
)

// panel is the right column: the result in words, figures, charts and the legend.
type panel struct {
	space  *workspace.Workspace
	report view.Report
}

// refresh takes the report, which costs something, once a frame.
func (p *panel) refresh() { p.report = p.space.Current.Report() }

// summary is the verdict, and once there is one, the first figure.
func (p *panel) summary() string {
	r := p.report
	if r.Tone == view.Neutral || len(r.Figures) == 0 {
		return r.Headline
	}
	return r.Headline + " · " + r.Figures[0].Label + " " + r.Figures[0].Value
}

func (p *panel) describe(u *ui.UI, area sprites.Rect) {
	if !u.Passive && !u.Over(area) && !u.In.Down {
		return // no input can reach it
	}
	u.Scroll("panel", area, func(column *sprites.Rect) {
		*column = column.Inset(margin, 0)
		column.CutTop(margin)
		p.describeVerdict(u, column)
		p.describeActions(u, column)
		column.CutTop(8)
		for _, f := range p.report.Figures {
			u.Pair(column.CutTop(22), sprites.Body, f.Label, f.Value)
		}
		if len(p.report.Table.Rows) > 0 {
			u.Section(column, p.report.Table.Title)
			describeTable(u, column, p.report.Table)
		}
		for _, chart := range p.report.Charts {
			column.CutTop(4)
			chart.Draw(u.Painter, column.CutTop(view.ChartHeight))
		}
		if len(p.report.Legend) > 0 {
			u.Section(column, "Legend")
			describeLegend(u, column, p.report.Legend)
		}
		column.CutTop(margin)
	})
}

func (p *panel) describeVerdict(u *ui.UI, column *sprites.Rect) {
	const padding = 11
	verdict := p.report.Verdict
	width := column.W - 2*padding
	colour := verdict.Tone.Color()
	headlineLines := len(u.Wrap(verdict.Headline, sprites.Heading, width))
	// Room for two lines of detail, so that the figures below hold still as the words change.
	detailLines := max(2, len(u.Wrap(verdict.Detail, sprites.Small, width)))
	height := float64(headlineLines)*sprites.Heading.Leading() + float64(detailLines)*sprites.Small.Leading()

	card := column.CutTop(height + 2*padding + 4)
	u.Card(card, 9, sprites.Panel.Mix(colour, 0.1), sprites.Panel.Mix(colour, 0.3))
	card = card.Inset(padding, padding-2)
	if status := p.space.Current.Status(); !status.Done && status.Progress >= 0 {
		u.Bar(card.CutBottom(4), status.Progress, colour)
	}
	u.Paragraph(verdict.Headline, &card, sprites.Heading, colour.Mix(sprites.White, 0.35))
	card.CutTop(1)
	u.Paragraph(verdict.Detail, &card, sprites.Small, sprites.Muted.Mix(sprites.Ink, 0.4))
}

// describeActions shows the run's buttons in a row. One that only plays is of no use while it plays.
func (p *panel) describeActions(u *ui.UI, column *sprites.Rect) {
	tab := p.space.Current
	actions := slices.DeleteFunc(tab.Actions(), func(a mode.Action) bool { return a.Values == nil && tab.Playing })
	if len(actions) == 0 {
		return
	}
	column.CutTop(8)
	row := column.CutTop(30)
	for i, action := range actions {
		box := row.Column(i, len(actions), 8)
		u.Tip(box, action.Help)
		onlyWayOn := action.Values == nil || tab.Run() == nil
		if u.Button(box, action.Label, ui.StyleIf(onlyWayOn, ui.Primary, ui.Plain)) {
			p.space.Act(action)
		}
	}
}

func describeTable(u *ui.UI, column *sprites.Rect, table view.Table) {
	const nameWidth = 68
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
		u.Text(cells[0], row.CutLeft(nameWidth), sprites.Small, sprites.Left, ink)
		for j, cell := range cells[1:] {
			u.Text(cell, row.Column(j, len(cells)-1, 2), sprites.Small, sprites.Right, ink)
		}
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
