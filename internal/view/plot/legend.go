package plot

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Gonum draws a legend inside the axes, where it hides the data unless the axis runs on past them.

const lineHeight = 5 * vg.Millimeter

func textStyle(size vg.Length) draw.TextStyle {
	return draw.TextStyle{Color: color.Black, Font: typeface(size), Handler: plot.DefaultTextHandler}
}

// legend is the names of some series, set in lines like words.
type legend [][]entry

type entry struct {
	name  string
	style Style
	pen   pen
}

// sampleWidth is the room for the line or the dot before the name.
func (e entry) sampleWidth() vg.Length {
	if e.style == Dots {
		return 4 * vg.Millimeter
	}
	return 8 * vg.Millimeter
}

func (e entry) width() vg.Length { return e.sampleWidth() + textStyle(10).Width(e.name) + padding }

func (panel Panel) entries() (entries []entry) {
	for i, series := range panel.Series {
		if series.Name != "" {
			entries = append(entries, entry{name: printable(series.Name), style: series.Style, pen: pen(i)})
		}
	}
	return entries
}

func newLegend(entries []entry, width vg.Length) (l legend) {
	room := vg.Length(0)
	for _, e := range entries {
		if e.width() > room {
			l = append(l, nil)
			room = width
		}
		l[len(l)-1] = append(l[len(l)-1], e)
		room -= e.width()
	}
	return l
}

func (l legend) height() vg.Length {
	if len(l) == 0 {
		return 0
	}
	return vg.Length(len(l))*lineHeight + padding/2
}

// draw centres each line, from the top of the canvas down.
func (l legend) draw(c draw.Canvas) {
	style := textStyle(10)
	style.YAlign = draw.YCenter
	for i, line := range l {
		at := vg.Point{X: c.Center().X + padding/2, Y: c.Max.Y - (vg.Length(i)+0.5)*lineHeight}
		for _, e := range line {
			at.X -= e.width() / 2
		}
		for _, e := range line {
			e.drawSample(c, at)
			c.FillText(style, at.Add(vg.Point{X: e.sampleWidth()}), e.name)
			at.X += e.width()
		}
	}
}

func (e entry) drawSample(c draw.Canvas, at vg.Point) {
	length := e.sampleWidth() * 0.8
	if e.style != Dots {
		c.StrokeLine2(e.pen.line(), at.X, at.Y, at.X+length, at.Y)
	}
	if e.style.hasDots() {
		c.DrawGlyphNoClip(e.pen.dot(false), at.Add(vg.Point{X: length / 2}))
	}
}

// legends is a figure's one legend, or else those of its panels.
type legends struct {
	shared    legend
	own       [][]legend
	ownHeight vg.Length // of the tallest
}

func (f Figure) legends(figureWidth, panelWidth vg.Length) legends {
	panels := slices.Concat(f.Rows...)
	first := panels[0].entries()
	differ := slices.ContainsFunc(panels, func(p Panel) bool { return !slices.Equal(p.entries(), first) })
	all := legends{own: make([][]legend, len(f.Rows))}
	if !differ {
		all.shared = newLegend(first, figureWidth)
	}
	for i, row := range f.Rows {
		all.own[i] = make([]legend, len(row))
		for j, panel := range row {
			if differ {
				all.own[i][j] = newLegend(panel.entries(), panelWidth)
				all.ownHeight = max(all.ownHeight, all.own[i][j].height())
			}
		}
	}
	return all
}
