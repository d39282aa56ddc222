package maps

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"pathlab/maps/textfile"
	"pathlab/sim/grid"
)

// TOMLVersion is the version of the setup format that this build writes, and the newest that it reads.
const TOMLVersion = 2

// readTOML reads the map of a setup: its tiles, start and goal.
func readTOML(data []byte) (Map, error) {
	table, _, err := textfile.ReadTOML(data, TOMLVersion)
	if err != nil {
		return Map{}, err
	}
	if table["tiles"] == nil {
		return Map{}, errors.New("the setup has no [tiles]; load it with --config")
	}
	tiles, tilesErr := ReadTiles(table["tiles"])
	start, startErr := readEnd(table, "start")
	goal, goalErr := readEnd(table, "goal")
	return Map{Grid: tiles, Start: start, Goal: goal}, cmp.Or(tilesErr, startErr, goalErr)
}

// readEnd returns nil where the setup leaves the choice to Pathlab.
func readEnd(table textfile.Table, key string) (*grid.Pos, error) {
	text := textfile.ValueText(table[key])
	if table[key] == nil || strings.EqualFold(text, "auto") {
		return nil, nil
	}
	end, err := textfile.ParsePair(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	return &end, nil
}

// WriteTOML writes a setup that holds only a map.
func WriteTOML(w io.Writer, m Map) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "version = 1") // a map alone needs nothing of a later version
	if m.Start != nil {
		fmt.Fprintf(out, "start = [%d, %d]\n", m.Start.X, m.Start.Y)
	}
	if m.Goal != nil {
		fmt.Fprintf(out, "goal = [%d, %d]\n", m.Goal.X, m.Goal.Y)
	}
	return errors.Join(WriteTiles(out, m.Grid), out.Flush())
}

// ReadTiles reads the decoded [tiles] table of a setup.
func ReadTiles(value any) (*grid.Grid, error) {
	table, _ := value.(textfile.Table)
	g, err := readRows(table)
	for _, kind := range portalKinds {
		if err == nil {
			err = kind.read(g, table[kind.list])
		}
	}
	if err != nil {
		return nil, fmt.Errorf("[tiles]: %w", err)
	}
	return g, nil
}

func readRows(table textfile.Table) (*grid.Grid, error) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if key != "rows" && key != "teleports" && key != "jumps" {
			return nil, fmt.Errorf("%q is not rows, teleports or jumps; settings go above the [tiles] line", key)
		}
	}
	list, _ := table["rows"].([]any)
	rows := make([]string, len(list))
	for i, row := range list {
		rows[i] = strings.TrimSpace(textfile.ValueText(row))
	}
	return grid.Parse(rows...)
}

// portalKind is how one kind of special is listed: `list = [{ at = [x, y], field = [x, y] }]`.
type portalKind struct {
	list, field string
	portal      func(grid.Pos) grid.Portal
}

var portalKinds = []portalKind{
	{list: "teleports", field: "to", portal: func(to grid.Pos) grid.Portal { return grid.Teleport{To: to} }},
	{list: "jumps", field: "by", portal: func(by grid.Pos) grid.Portal { return grid.Jump{By: by} }},
}

func (k portalKind) misshapen() error {
	return fmt.Errorf("write %s = [{ at = [x, y], %s = [x, y] }]", k.list, k.field)
}

func (k portalKind) read(g *grid.Grid, list any) error {
	entries, ok := list.([]any)
	if !ok && list != nil {
		return k.misshapen()
	}
	for i, entry := range entries {
		fields, _ := entry.(textfile.Table)
		if err := k.place(g, fields); err != nil {
			return fmt.Errorf("%s, entry %d: %w", k.list, i+1, err)
		}
	}
	return nil
}

func (k portalKind) place(g *grid.Grid, entry textfile.Table) error {
	fields, keysErr := textfile.FoldKeys(entry)
	at, atErr := textfile.ParsePair(textfile.ValueText(fields["at"]))
	target, targetErr := textfile.ParsePair(textfile.ValueText(fields[k.field]))
	switch {
	case cmp.Or(keysErr, atErr, targetErr) != nil || len(fields) != 2:
		return k.misshapen()
	case !g.Contains(at):
		return fmt.Errorf("%v is off the %v map", at, g.Size)
	case g.At(at) == grid.Special:
		return fmt.Errorf("%v is a special tile already", at)
	}
	g.SetPortal(at, k.portal(target))
	return nil
}

// WriteTiles writes the [tiles] table of a setup.
func WriteTiles(w io.Writer, g *grid.Grid) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "\n[tiles]\nrows = [      # . floor   , grass   ~ water   ^ trap   # obstacle")
	for _, row := range g.Rows() {
		fmt.Fprintf(out, "  \"%s\",\n", row)
	}
	fmt.Fprintln(out, "]")
	var teleports, jumps strings.Builder
	for at, portal := range g.Portals() {
		switch portal := portal.(type) {
		case grid.Teleport:
			fmt.Fprintf(&teleports, "  { at = [%d, %d], to = [%d, %d] },\n", at.X, at.Y, portal.To.X, portal.To.Y)
		case grid.Jump:
			fmt.Fprintf(&jumps, "  { at = [%d, %d], by = [%d, %d] },\n", at.X, at.Y, portal.By.X, portal.By.Y)
		default:
			return errors.New("a setup holds teleports and jumps only, not a special made from a Go function")
		}
	}
	if teleports.Len() > 0 {
		fmt.Fprintf(out, "teleports = [\n%s]\n", &teleports)
	}
	if jumps.Len() > 0 {
		fmt.Fprintf(out, "jumps = [\n%s]\n", &jumps)
	}
	return out.Flush()
}
