package game

import (
	"slices"

	"pathlab/examples"
	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/sprites"
)

// gallery is the dialog that offers the examples.
type gallery struct {
	space    *workspace.Workspace
	overlays *overlays
}

func (g *gallery) describe(u *ui.UI) {
	const gap, padding, leastWidth = 8, 12, 280
	body := g.overlays.dialog(u, g, "Examples", 960, 616)
	columns := max(1, int(body.W/leastWidth))
	u.Scroll("examples", body.Inset(-10, 0), func(column *sprites.Rect) {
		*column = column.Inset(10, 0)
		width := column.Column(0, columns, gap).W - 2*padding
		for some := range slices.Chunk(examples.All(), columns) {
			height := 0.0
			for _, example := range some {
				lines := len(u.Wrap(example.Look+"\n"+example.Try, sprites.Small, width))
				height = max(height, float64(lines)*sprites.Small.Leading())
			}
			row := column.CutTop(height + 28 + 2*padding - 4)
			column.CutTop(gap)
			for i, example := range some {
				g.describeCard(u, row.Column(i, columns, gap), padding, example)
			}
		}
	})
}

func (g *gallery) describeCard(u *ui.UI, card sprites.Rect, padding float64, example *examples.Example) {
	ink, clicked := u.Surface(example.Title, card, ui.Plain)
	if clicked {
		g.overlays.dismiss(g)
		g.space.OpenExample(example)
	}
	card = card.Inset(padding, padding-3)
	u.Text(example.Title, card.CutTop(24), sprites.Heading, sprites.Left, ink)
	describeExampleText(u, &card, example)
}

func describeExampleText(u *ui.UI, column *sprites.Rect, example *examples.Example) {
	u.Paragraph(example.Look, column, sprites.Small, detailInk)
	column.CutTop(4)
	u.Paragraph(example.Try, column, sprites.Small, sprites.Accent.Mix(sprites.Muted, 0.35))
}
