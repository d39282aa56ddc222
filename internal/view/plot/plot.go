// Package plot draws figures for papers and reports, as PNG or SVG. It is too large for the browser's build.
package plot

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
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
	panelWidth  = 13 * vg.Centimeter
	panelHeight = 8.5 * vg.Centimeter
	padding     = 4 * vg.Millimeter
	dotsPerInch = 150
)

// Write lays the panels out in columns. With no panels, it draws one empty pair of axes.
func Write(w io.Writer, format Format, columns int, panels ...Panel) error {
	if len(panels) == 0 {
		panels = []Panel{{}}
		columns = 1
	}
	if columns < 1 {
		return fmt.Errorf("a figure cannot have %d columns", columns)
	}
	rows := (len(panels) + columns - 1) / columns
	canvas, err := newCanvas(format, vg.Length(columns)*panelWidth, vg.Length(rows)*panelHeight)
	if err != nil {
		return err
	}
	tiles := draw.Tiles{
		Rows: rows, Cols: columns,
		PadX: padding, PadY: padding,
		PadTop: padding, PadBottom: padding, PadLeft: padding, PadRight: padding,
	}
	for i, panel := range panels {
		p, err := panel.build()
		if err != nil {
			return err
		}
		p.Draw(tiles.At(draw.New(canvas), i%columns, i/columns))
	}
	_, err = canvas.WriteTo(w)
	return err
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
