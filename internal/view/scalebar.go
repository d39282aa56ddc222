package view

import (
	"image"
	"math"

	"pathlab/internal/view/spell"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// ScaleBar draws a bar of a round number of metres, at the bottom left of what is in sight of the map.
// A map with no scale has 0 metres to a tile, and gets none.
func (v *View) ScaleBar(size grid.Size, metresPerTile float64) {
	const longest = 130 // on the screen
	inSight := v.Box(image.Rect(0, 0, size.W, size.H)).Intersect(v.Clip()).Inset(8, 8)
	if metresPerTile == 0 || inSight.W < 2*longest/3 {
		return
	}
	perMetre := v.Zoom / metresPerTile
	metres := roundDown(min(longest, inSight.W/3) / perMetre)
	label := spell.Amount(metres) + " m"

	card := inSight.CutBottom(24)
	card = card.CutLeft(metres*perMetre + v.Width(label, sprites.Small) + 26)
	v.Round(card, 6, sprites.Backdrop.Fade(0.8))
	card = card.Inset(9, 8)
	bar := card.CutLeft(metres * perMetre)
	v.Text(label, card.Inset(0, -8), sprites.Small, sprites.Right, sprites.Ink)
	v.Fill(bar.Inset(0, 3), sprites.Ink)
	v.Fill(bar.CutLeft(2), sprites.Ink)
	v.Fill(bar.CutRight(2), sprites.Ink)
}

// roundDown returns the greatest of 1, 2 or 5 times a power of ten that is at most x.
func roundDown(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, digit := range []float64{5, 2} {
		if digit*power <= x {
			return digit * power
		}
	}
	return power
}
