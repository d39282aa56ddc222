package game

import (
	"math"

	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

func (b *workbench) inspect(at grid.Pos) []mode.Figure {
	var figures []mode.Figure
	tile := b.World.Grid.At(at)
	if tile == grid.Obstacle {
		return nil
	}
	if !b.World.Atlas.Pixels {
		figures = []mode.Figure{
			{Label: "Departure rate", Value: mode.Amount(tile.Rate())},
			{Label: "Entry cost", Value: mode.Amount(tile.EntryCost(grid.East).Float())},
		}
	}
	if tile == grid.Special {
		landing := "blocked"
		if to := b.World.Grid.Landing(at); to != at {
			landing = to.String()
		}
		figures = append(figures, mode.Figure{Label: "Landing", Value: landing})
	}
	if inspector, ok := b.run.(mode.Inspector); ok {
		figures = append(figures, inspector.Inspect(at)...)
	}
	return figures
}

// describeHover shows a card about the tile under the pointer.
func (b *workbench) describeHover(u *ui.UI, at grid.Pos) {
	const line = 18
	figures, tile := b.inspect(at), b.World.Grid.At(at)
	card := b.freeCorner(u.In.Pointer, 184, 38+line*float64(len(figures)))
	u.Floating(card, 9)
	card = card.Inset(11, 7)
	title := card.CutTop(24)
	u.Sprite(sprites.Square, title.CutLeft(12).Centre(), 12, sprites.Ground(tile))
	title.CutLeft(7)
	u.Text(capitalised(tile.String()), title, sprites.Strong, sprites.Left, sprites.Ink)
	u.Text(at.String(), title, sprites.Small, sprites.Right, sprites.Muted)
	for _, f := range figures {
		u.Pair(card.CutTop(line), sprites.Small, f.Label, f.Value)
	}
}

// freeCorner places a card away from the pointer, and if it can, from the start and the goal.
func (b *workbench) freeCorner(pointer sprites.Point, w, h float64) (best sprites.Rect) {
	room, least := b.frame.Inset(10, 10), math.MaxInt
	for _, y := range []float64{room.Max().Y - h, room.Y} {
		for _, x := range []float64{room.X, room.Max().X - w} {
			card, hidden := sprites.Rect{X: x, Y: y, W: w, H: h}, 0
			for i, p := range []sprites.Point{b.view.Centre(b.World.Goal), b.view.Centre(b.World.Start), pointer} {
				if card.Inset(-30, -30).Contains(p) {
					hidden += 1 << i
				}
			}
			if hidden < least {
				best, least = card, hidden
			}
		}
	}
	return best
}
