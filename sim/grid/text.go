package grid

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// glyphs draws each kind of tile. A special is drawn as the floor beneath it.
const glyphs = ".,~^.#"

// Parse reads a map drawn as text: . floor  , grass  ~ water  ^ trap  # obstacle.
func Parse(rows ...string) (*Grid, error) {
	if len(rows) == 0 {
		return nil, errors.New("the map has no rows")
	}
	size := Size{W: utf8.RuneCountInString(rows[0]), H: len(rows)}
	if err := size.Check(); err != nil {
		return nil, err
	}
	g := New(size)
	for y, row := range rows {
		if n := utf8.RuneCountInString(row); n != size.W {
			return nil, fmt.Errorf("row %d has %d tiles but row 1 has %d; make them the same length", y+1, n, size.W)
		}
		for x, glyph := range row {
			t := strings.IndexRune(glyphs, glyph)
			if t < 0 {
				return nil, fmt.Errorf("row %d, column %d: %q is not a tile; use one of . , ~ ^ #", y+1, x+1, glyph)
			}
			g.tiles[y*size.W+x] = Tile(t)
		}
	}
	return g, nil
}

// Rows draws the terrain as [Parse] reads it.
func (g *Grid) Rows() []string {
	rows := make([]string, g.H)
	line := make([]byte, g.W)
	for y := range rows {
		for x, t := range g.Row(y) {
			line[x] = glyphs[t]
		}
		rows[y] = string(line)
	}
	return rows
}
