// Package plot draws figures for papers and reports, as PNG or SVG. It is too large for the browser's build.
package plot

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Format is a kind of picture.
type Format string

// The formats.
const (
	PNG Format = ".png"
	SVG Format = ".svg"
)

// FormatOf tells a format by a file's extension.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(path)))
	if format != PNG && format != SVG {
		return "", errors.New("end the name in .png or .svg")
	}
	return format, nil
}

const (
	padding     = 4 * vg.Millimeter
	dotsPerInch = 150
)

// Figure is panels in rows, which may differ in length.
type Figure struct {
	Rows [][]Panel
	// Caption is lines of text beneath them.
	Caption []string
}

// Write lays the panels out in columns. With no panels, it draws one empty pair of axes.
func Write(w io.Writer, format Format, columns int, panels ...Panel) error {
	if len(panels) == 0 {
		return Figure{}.Write(w, format)
	}
	if columns < 1 {
		return fmt.Errorf("a figure cannot have %d columns", columns)
	}
	return Figure{Rows: slices.Collect(slices.Chunk(panels, columns))}.Write(w, format)
}

// Write draws the figure. Legends lie outside the axes: one on top if the panels have the same series,
// and else one beneath each panel.
func (f Figure) Write(w io.Writer, format Format) error {
	if len(slices.Concat(f.Rows...)) == 0 {
		f.Rows = [][]Panel{{{}}}
	}
	tiles := draw.Tiles{Rows: len(f.Rows), PadX: 1.5 * padding, PadY: padding}
	for _, row := range f.Rows {
		tiles.Cols = max(tiles.Cols, len(row))
	}
	panelWidth, panelHeight := panelSize(tiles.Cols)
	width := vg.Length(tiles.Cols) * panelWidth
	legends := f.legends(width-2*padding, panelWidth-3*padding)
	captionHeight := vg.Length(len(f.Caption)) * lineHeight
	height := legends.shared.height() + vg.Length(tiles.Rows)*(panelHeight+legends.ownHeight) + captionHeight

	canvas, err := newCanvas(format, width, height)
	if err != nil {
		return err
	}
	page := draw.Crop(draw.New(canvas), padding, -padding, padding, -padding)
	legends.shared.draw(page)
	f.drawCaption(page)
	body := draw.Crop(page, 0, 0, captionHeight, -legends.shared.height())
	for column := range tiles.Cols {
		var panels []Panel
		var places []draw.Canvas
		for row := range f.Rows {
			if column >= len(f.Rows[row]) {
				continue
			}
			place := tiles.At(body, column, row)
			panels = append(panels, f.Rows[row][column])
			places = append(places, draw.Crop(place, 0, 0, legends.ownHeight, 0))
			place.Max.Y = place.Min.Y + legends.ownHeight - padding/4
			legends.own[row][column].draw(place)
		}
		if err := drawAligned(panels, places); err != nil {
			return err
		}
	}
	_, err = canvas.WriteTo(w)
	return err
}

// panelSize makes panels smaller where many stand side by side, so that the type stays legible on a page.
func panelSize(columns int) (width, height vg.Length) {
	if columns > 2 {
		return 8.5 * vg.Centimeter, 6.5 * vg.Centimeter
	}
	return 13 * vg.Centimeter, 8.5 * vg.Centimeter
}

func (f Figure) drawCaption(page draw.Canvas) {
	style := textStyle(9)
	style.Color = color.Gray{Y: 0x50}
	for i, line := range f.Caption {
		linesBelow := vg.Length(len(f.Caption) - 1 - i)
		page.FillText(style, vg.Point{X: page.Min.X, Y: page.Min.Y + linesBelow*lineHeight}, printable(line))
	}
}

func newCanvas(format Format, width, height vg.Length) (vg.CanvasWriterTo, error) {
	switch format {
	case SVG:
		return vgsvg.New(width, height), nil
	case PNG:
		pixels := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))
		return vgimg.PngCanvas{Canvas: pixels}, nil
	}
	return nil, fmt.Errorf("a figure cannot be written as %q", format)
}

// printable replaces what XML does not allow, and so SVG cannot hold: most control characters,
// two noncharacters, and bytes that are not UTF-8.
func printable(text string) string {
	return strings.Map(func(r rune) rune { // Map itself replaces the bad bytes
		control := r < ' ' && r != '\t' && r != '\n' && r != '\r'
		if control || r == 0xFFFE || r == 0xFFFF {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
