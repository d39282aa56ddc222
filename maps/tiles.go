package maps

import (
	"bufio"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pathlab/internal/setting"
	"pathlab/sim/grid"
)

// readTiles reads a setup's [tiles] table.
func readTiles(value any) (*grid.Grid, error) {
	table, _ := value.(Table)
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if key != "rows" && key != "teleports" && key != "jumps" {
			return nil, fmt.Errorf("%q is not rows, teleports or jumps; settings go above the [tiles] line", key)
		}
	}
	list, _ := table["rows"].([]any)
	rows := make([]string, len(list))
	for i, row := range list {
		rows[i] = strings.TrimSpace(ValueText(row))
	}
	g, err := grid.Parse(rows...)
	if err != nil {
		return nil, err
	}
	err = readPortals(g, table, "teleports", "to", func(to grid.Pos) grid.Portal { return grid.Teleport{To: to} })
	if err != nil {
		return nil, err
	}
	return g, readPortals(g, table, "jumps", "by", func(by grid.Pos) grid.Portal { return grid.Jump{By: by} })
}

func readPortals(g *grid.Grid, table Table, kind, target string, portal func(grid.Pos) grid.Portal) error {
	shape := fmt.Errorf("write %s = [{ at = [x, y], %s = [x, y] }]", kind, target)
	entries, ok := table[kind].([]any)
	if !ok && table[kind] != nil {
		return shape
	}
	for i, entry := range entries {
		fields, _ := entry.(Table)
		fields, err := foldKeys(fields)
		at, atErr := setting.ParsePair(ValueText(fields["at"]))
		to, toErr := setting.ParsePair(ValueText(fields[target]))
		switch {
		case err != nil || atErr != nil || toErr != nil || len(fields) != 2:
			return fmt.Errorf("%s, entry %d: %w", kind, i+1, shape)
		case !g.Contains(at):
			return fmt.Errorf("%s, entry %d: %v is off the %v map", kind, i+1, at, g.Size)
		case g.At(at) == grid.Special:
			return fmt.Errorf("%s, entry %d: %v is a special tile already", kind, i+1, at)
		}
		g.SetPortal(at, portal(to))
	}
	return nil
}

func writeTiles(out *bufio.Writer, g *grid.Grid) error {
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
	return nil
}
