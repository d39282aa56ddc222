package maps

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"

	"pathlab/sim/grid"
)

// lines lists the lines that are not blank, trimmed, with their numbers.
func lines(data []byte) iter.Seq2[int, string] {
	text, _ := io.ReadAll(Text(data)) // bad bytes become U+FFFD, so decoding cannot fail
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))) {
			number++
			if line = strings.TrimSpace(line); line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// ReadMovingAI reads a Moving AI .map file as floor and obstacles.
func ReadMovingAI(data []byte) (*grid.Grid, error) {
	var size grid.Size
	var g *grid.Grid
	rows := 0
	for number, line := range lines(data) {
		var err error
		switch {
		case g != nil && rows == size.H:
			err = fmt.Errorf("the header gives a height of %d, but the rows go on", size.H)
		case g != nil:
			err = readMovingAIRow(g.Row(rows), line)
			rows++
		case strings.EqualFold(line, "map"):
			if err = size.Check(); err == nil {
				g = grid.New(size)
			}
		default:
			err = readMovingAIHeader(&size, line)
		}
		if err != nil {
			return nil, lineError(number, "%w", err)
		}
	}
	if g == nil {
		return nil, errors.New(`not a Moving AI map: there is no line "map" after the height and the width`)
	}
	if rows < size.H {
		return nil, fmt.Errorf("the file ends after %d of %d rows; it may be cut short", rows, size.H)
	}
	return g, nil
}

func readMovingAIHeader(size *grid.Size, line string) error {
	fields := strings.Fields(strings.ToLower(line))
	side, isSide := map[string]*int{"height": &size.H, "width": &size.W}[fields[0]]
	if len(fields) != 2 || !isSide && fields[0] != "type" {
		return fmt.Errorf(`not a Moving AI map: expected "type octile", "height N", "width N" or "map", not %.30q`, line)
	}
	if isSide {
		n, err := strconv.Atoi(fields[1])
		if err != nil {
			return fmt.Errorf("the %s must be a whole number, not %.30q", fields[0], fields[1])
		}
		*side = n
	}
	return nil
}

func readMovingAIRow(row []grid.Tile, line string) error {
	for x, glyph := range line {
		switch glyph {
		case '.', 'G', 'S', 'g', 's':
		case '@', 'O', 'T', 'W', 'o', 't', 'w':
			if x < len(row) {
				row[x] = grid.Obstacle
			}
		default:
			return fmt.Errorf("column %d: %q is not a tile; use . G S for floor and @ O T W for obstacles", x+1, glyph)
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

// Query is one row of a Moving AI scenario.
type Query struct {
	Start, Goal grid.Pos
	Length      float64 // of the shortest path, with eight moves
}

// ReadScenario reads a Moving AI .scen file, and checks it against the map.
func ReadScenario(data []byte, g *grid.Grid) ([]Query, error) {
	var queries []Query
	for number, line := range lines(data) {
		fields := strings.Fields(line)
		if len(queries) == 0 && strings.EqualFold(fields[0], "version") {
			if v, err := strconv.ParseFloat(fields[len(fields)-1], 64); err != nil || v > 1 {
				return nil, lineError(number, "this is a scenario of %.30q, and Pathlab reads version 1", line)
			}
			continue
		}
		query, err := readQuery(fields, g)
		if err != nil {
			return nil, lineError(number, "%w", err)
		}
		queries = append(queries, query)
	}
	if len(queries) == 0 {
		return nil, errors.New("the scenario has no queries")
	}
	return queries, nil
}

func readQuery(fields []string, g *grid.Grid) (Query, error) {
	if len(fields) < 9 {
		return Query{}, fmt.Errorf("expected 9 columns between tabs or spaces (bucket, map, width, height, start x, y, goal x, y, length), found %d", len(fields))
	}
	fields = fields[len(fields)-7:] // counted from the right, since a map's name may hold spaces
	var n [6]int
	for i := range n {
		var err error
		if n[i], err = strconv.Atoi(fields[i]); err != nil {
			return Query{}, fmt.Errorf("%.30q is not a whole number", fields[i])
		}
	}
	length, err := strconv.ParseFloat(fields[6], 64)
	if err != nil || math.IsNaN(length) || math.IsInf(length, 0) {
		return Query{}, fmt.Errorf("the length %.30q is not a number such as 12.5", fields[6])
	}
	if size := (grid.Size{W: n[0], H: n[1]}); size != g.Size {
		return Query{}, fmt.Errorf("the query is for a %v map, but the map is %v; give its own with --map", size, g.Size)
	}
	query := Query{grid.Pos{X: n[2], Y: n[3]}, grid.Pos{X: n[4], Y: n[5]}, length}
	if err := g.CheckEnd(query.Start); err != nil {
		return query, fmt.Errorf("the start %w", err)
	}
	if err := g.CheckEnd(query.Goal); err != nil {
		return query, fmt.Errorf("the goal %w", err)
	}
	return query, nil
}

// WriteScenario writes a Moving AI .scen file for a map with the given name.
func WriteScenario(w io.Writer, name string, size grid.Size, queries []Query) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "version 1")
	name = strings.Join(strings.Fields(name), "_")
	for _, q := range queries {
		fmt.Fprintf(out, "%d\t%s\t%d\t%d\t%d\t%d\t%d\t%d\t%.8f\n",
			int(q.Length/4), name, size.W, size.H, q.Start.X, q.Start.Y, q.Goal.X, q.Goal.Y, q.Length)
	}
	return out.Flush()
}
