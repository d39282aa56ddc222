package game

import (
	"math"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// inspect returns the figures of a tile: its own, and then the run's.
func inspect(t *workspace.Tab, at grid.Pos) []view.Figure {
	tiles := t.Setup().Tiles
	tile := tiles.At(at)
	if tile == grid.Obstacle {
		return nil
	}
	var card view.Report
	if !t.Kind.Atlas.Pixels {
		card.Add("Departure rate", spell.Amount(tile.Rate()))
		card.Add("Entry cost", spell.Amount(tile.EntryCost(grid.East).Float()))
	}
	if tile == grid.Special {
		landing := "blocked"
		if to := tiles.Landing(at); to != at {
			landing = to.String()
		}
		card.Add("Landing", landing)
	}
	if inspector, ok := t.Run().(mode.Inspector); ok {
		return append(card.Figures, inspector.Inspect(at)...)
	}
	return card.Figures
}

// describeHover shows a card about the tile under the pointer.
func (m *mapView) describeHover(u *ui.UI, at grid.Pos) {
	const lineHeight = 18
	figures := inspect(m.space.Current, at)
	tile := m.space.Current.Setup().Tiles.At(at)
	card := m.freeCorner(u.In.Pointer, 184, 38+lineHeight*float64(len(figures)))
	u.Floating(card, 9)
	card = card.Inset(11, 7)
	title := card.CutTop(24)
	u.Sprite(sprites.Square, title.CutLeft(12).Centre(), 12, sprites.Ground(tile))
	title.CutLeft(7)
	u.Text(workspace.Capitalised(tile.String()), title, sprites.Strong, sprites.Left, sprites.Ink)
	u.Text(at.String(), title, sprites.Small, sprites.Right, sprites.Muted)
	for _, f := range figures {
		u.Pair(card.CutTop(lineHeight), sprites.Small, f.Label, f.Value)
	}
}

// freeCorner places a card away from the pointer, and if it can, from the start and the goal.
func (m *mapView) freeCorner(pointer sprites.Point, w, h float64) (best sprites.Rect) {
	s := m.space.Current.Setup()
	byImportance := []sprites.Point{m.view.Centre(s.Goal), m.view.Centre(s.Start), pointer}
	room := m.frame.Inset(10, 10)
	leastHarm := math.MaxInt
	for _, y := range []float64{room.Max().Y - h, room.Y} {
		for _, x := range []float64{room.X, room.Max().X - w} {
			card := sprites.Rect{X: x, Y: y, W: w, H: h}
			harm := 0
			for i, p := range byImportance {
				if card.Inset(-30, -30).Contains(p) {
					harm += 1 << i
				}
			}
			if harm < leastHarm {
				best = card
				leastHarm = harm
			}
		}
	}
	return best
}
