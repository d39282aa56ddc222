package maps

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"pathlab/maps/textfile"
	"pathlab/sim/grid"
)

// ReadMovingAI reads a Moving AI .map file as floor and obstacles.
func ReadMovingAI(data []byte) (*grid.Grid, error) {
	var r movingAIReader
	for number, line := range textfile.Lines(data) {
		if err := r.read(line); err != nil {
			return nil, textfile.OnLine(number, err)
		}
	}
	if r.tiles == nil {
		return nil, errors.New(`not a Moving AI map: there is no line "map" after the height and the width`)
	}
	if r.rows < r.size.H {
		return nil, fmt.Errorf("the file ends after %d of %d rows; it may be cut short", r.rows, r.size.H)
	}
	return r.tiles, nil
}

type movingAIReader struct {
	size  grid.Size
	tiles *grid.Grid // nil until the header has ended
	rows  int
}

func (r *movingAIReader) read(line string) error {
	switch {
	case r.tiles != nil:
		return r.readRow(line)
	case !strings.EqualFold(line, "map"):
		return r.readHeader(line)
	}
	if err := r.size.Check(); err != nil {
		return err
	}
	r.tiles = grid.New(r.size)
	return nil
}

func (r *movingAIReader) readHeader(line string) error {
	fields := strings.Fields(strings.ToLower(line))
	side, isSide := map[string]*int{"height": &r.size.H, "width": &r.size.W}[fields[0]]
	if len(fields) != 2 || !isSide && fields[0] != "type" {
		const expected = `"type octile", "height N", "width N" or "map"`
		return fmt.Errorf("not a Moving AI map: expected %s, not %.30q", expected, line)
	}
	if !isSide {
		return nil
	}
	n, err := strconv.Atoi(fields[1])
	if err != nil {
		return fmt.Errorf("the %s must be a whole number, not %.30q", fields[0], fields[1])
	}
	*side = n
	return nil
}

func (r *movingAIReader) readRow(line string) error {
	if r.rows == r.size.H {
		return fmt.Errorf("the header gives a height of %d, but the rows go on", r.size.H)
	}
	row := r.tiles.Row(r.rows)
	r.rows++
	for x, glyph := range line {
		switch glyph {
		case '.', 'G', 'S', 'E', 'g', 's', 'e': // E is in the maps of the League of Robot Runners
		case '@', 'O', 'T', 'W', 'o', 't', 'w':
			if x < len(row) {
				row[x] = grid.Obstacle
			}
		default:
			const tiles = ". G S E for floor and @ O T W for obstacles"
			return fmt.Errorf("column %d: %q is not a tile; use %s", x+1, glyph, tiles)
		}
	}
	if len(line) != len(row) {
		return fmt.Errorf("the row has %d tiles, but the header gives a width of %d", len(line), len(row))
	}
	return nil
}

// WriteMovingAI writes a Moving AI .map file, in which every free tile is floor.
func WriteMovingAI(w io.Writer, g *grid.Grid) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "type octile\nheight %d\nwidth %d\nmap\n", g.H, g.W)
	glyphs := strings.NewReplacer("#", "@", ",", ".", "~", ".", "^", ".")
	for _, row := range g.Rows() {
		fmt.Fprintln(out, glyphs.Replace(row))
	}
	return out.Flush()
}

// Plain returns a copy of a map as Moving AI files know it: every tile that is not an obstacle is floor.
func Plain(g *grid.Grid) *grid.Grid {
	plain := grid.New(g.Size)
	for y := range g.H {
		row := plain.Row(y)
		for x, tile := range g.Row(y) {
			if tile == grid.Obstacle {
				row[x] = tile
			}
		}
	}
	return plain
}
