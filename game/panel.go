package game

import (
	"slices"
	"strings"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/sprites"
)

// panel is the right column: the result in words, figures, charts and the legend.
type panel struct {
	space     *workspace.Workspace
	overlays  *overlays
	report    view.Report
	detailCut bool // the strip has no room for all of the verdict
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

// spoken is the verdict in full, for a screen reader.
func (p *panel) spoken() string { return p.report.Headline + ". " + p.report.Detail }

func (p *panel) describe(u *ui.UI, area sprites.Rect) {

	u.Scroll("panel", area, func(column *sprites.Rect) {
		*column = column.Inset(margin, 0)
		column.CutTop(margin)
		p.describeLesson(u, column)
		p.describeVerdict(u, column)
		p.describeActions(u, column)
		p.describeDetails(u, column)
		column.CutTop(margin)
	})
}

func (p *panel) describeDetails(u *ui.UI, column *sprites.Rect) {
	column.CutTop(8)
	describeFigures(u, column, p.report.Figures)
	if len(p.report.Table.Rows) > 0 {
		u.Section(column, p.report.Table.Title)
		describeTable(u, column, p.report.Table)
	}
	for _, section := range p.report.Sections {
		p.describeSection(u, column, section)
	}
	for _, chart := range p.report.Charts {
		column.CutTop(4)
		box := column.CutTop(view.ChartHeight)
		if u.Passive {
			chart.Draw(u.Painter, box)
		}
	}
	if len(p.report.Legend) > 0 {
		u.Section(column, "Legend")
		describeLegend(u, column, p.report.Legend)
	}
}

// The strip is the compact layout's verdict. Its height is fixed, so that the map holds still as the words change.
const (
	stripHeight = 62
	stripLines  = 2
)

// describeStrip reports whether the strip was clicked.
func (p *panel) describeStrip(u *ui.UI, strip sprites.Rect) (clicked bool) {
	colour := p.report.Tone.Color()
	clicked = u.Touch("verdict", strip).Clicked()
	u.Fill(strip, sprites.Panel.Mix(colour, 0.1))
	edge := strip.CutBottom(2)
	u.Fill(edge, sprites.Panel.Mix(colour, 0.3))
	if status := p.space.Current.Status(); !status.Done && status.Progress >= 0 {
		u.Fill(edge.CutLeft(edge.W*status.Progress), colour)
	}
	strip = strip.Inset(margin-2, 4)
	top := strip.CutTop(20)
	u.Text(p.report.Headline, top, sprites.Heading, sprites.Left, colour.Mix(sprites.White, 0.35))
	top.CutLeft(u.Width(p.report.Headline, sprites.Heading) + 10)
	if title := p.space.Current.Title; u.Width(title, sprites.Small) < top.W {
		u.Text(title, top, sprites.Small, sprites.Right, sprites.Muted)
	}
	lines := u.Wrap(p.report.Detail, sprites.Small, strip.W)
	p.detailCut = len(lines) > stripLines
	if p.detailCut {
		lines = []string{lines[0], strings.Join(lines[1:], " ")} // which is drawn with an ellipsis
	}
	for _, line := range lines {
		u.Text(line, strip.CutTop(sprites.Small.Leading()), sprites.Small, sprites.Left, detailInk)
	}
	return clicked
}

// describeUnderStrip shows all that the strip does not.
func (p *panel) describeUnderStrip(u *ui.UI, column *sprites.Rect) {
	p.describeActions(u, column)
	if p.detailCut {
		column.CutTop(8)
		u.Paragraph(p.report.Detail, column, sprites.Small, detailInk)
	}
	if p.space.Current.Example != nil {
		column.CutTop(2)
		p.describeLesson(u, column)
	}
	p.describeDetails(u, column)
}

var detailInk = sprites.Muted.Mix(sprites.Ink, 0.4)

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
	u.Paragraph(verdict.Detail, &card, sprites.Small, detailInk)
}

// describeActions shows the run's buttons, in a row if they fit. One that only plays is of no use while it plays.
func (p *panel) describeActions(u *ui.UI, column *sprites.Rect) {
	tab := p.space.Current
	actions := slices.DeleteFunc(tab.Actions(), func(a mode.Action) bool { return a.Values == nil && tab.Playing })
	if len(actions) == 0 {
		return
	}
	column.CutTop(8)
	row := column.CutTop(u.Target(30))
	crowded := slices.ContainsFunc(actions, func(a mode.Action) bool {
		return u.Width(a.Label, sprites.Strong)+8 > row.Column(0, len(actions), 8).W
	})
	for i, action := range actions {
		box := row.Column(i, len(actions), 8)
		if crowded && i > 0 {
			column.CutTop(6)
			row = column.CutTop(row.H)
		}
		if crowded {
			box = row
		}
		u.Tip(box, action.Help)
		onlyWayOn := action.Values == nil || tab.Run() == nil
		if u.Button(box, action.Label, ui.StyleIf(onlyWayOn, ui.Primary, ui.Plain)) {
			p.space.Act(action)
		}
	}
}

// describeLesson shows the text of the example that is open.
func (p *panel) describeLesson(u *ui.UI, column *sprites.Rect) {
	example := p.space.Current.Example
	if example == nil {
		return
	}
	title := column.CutTop(u.Target(22))
	if u.IconButton(title.CutRight(u.Target(22)), sprites.IconClose, "Hide this text", ui.Quiet) {
		p.space.Current.Example = nil
	}
	u.Text(example.Title, title, sprites.Heading, sprites.Left, sprites.Ink)
	column.CutTop(2)
	describeExampleText(u, column, example)
	column.CutTop(12)
}

func (p *panel) describeSection(u *ui.UI, column *sprites.Rect, section view.Section) {
	const mostLines = 8
	u.Section(column, section.Title)
	describeFigures(u, column, section.Figures)
	if !section.Verbatim {
		column.CutTop(2)
		u.Paragraph(section.Text, column, sprites.Small, detailInk)
		return
	}
	font := sprites.Code.Sized(sprites.Small.Size)
	lines := strings.SplitN(strings.TrimRight(section.Text, "\n"), "\n", mostLines+1)
	box := column.CutTop(float64(min(len(lines), mostLines))*font.Leading() + 12)
	u.Round(box, 6, sprites.Backdrop)
	box = box.Inset(8, 6)
	cut := len(lines) > mostLines
	for _, line := range lines[:min(len(lines), mostLines)] {
		cut = cut || u.Width(line, font) > box.W
		u.Text(line, box.CutTop(font.Leading()), font, sprites.Left, sprites.Ink)
	}
	if !cut {
		return
	}
	column.CutTop(6)
	row := column.CutTop(u.Target(26))
	ink, clicked := u.Surface("All of "+section.Title, row, ui.Plain)
	u.Text("Show all", row, sprites.Strong, sprites.Centre, ink)
	if clicked {
		p.overlays.push(&listing{overlays: p.overlays, name: section.Title, text: section.Text})
	}
}
