package plot

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// drawAligned draws a column's plots so that their y axes line up, however wide their ticks' labels are.
// Gonum's Align would shift the first column up or down, and its titles are not centred over the data.
func drawAligned(panels []Panel, places []draw.Canvas) error {
	plots := make([]*plot.Plot, len(panels))
	margins := make([]vg.Length, len(panels))
	for i, panel := range panels {
		p, err := panel.build()
		if err != nil {
			return err
		}
		plots[i] = p
		data := p.DataCanvas(places[i])
		margins[i] = data.Min.X - places[i].Min.X
		uncrowd(&p.X, data.Size().X)
	}
	widest := slices.Max(margins)
	for i, p := range plots {
		place := places[i]
		if title := printable(panels[i].Title); title != "" {
			style := textStyle(12)
			style.XAlign = draw.XCenter
			style.YAlign = draw.YTop
			place.FillText(style, vg.Point{X: place.Center().X + widest/2, Y: place.Max.Y}, title)
			place.Max.Y -= titleHeight
		}
		p.Draw(draw.Crop(place, widest-margins[i], 0, 0, 0))
	}
	return nil
}

const titleHeight = 5.5 * vg.Millimeter
