package maps

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"pathlab/maps/textfile"
	"pathlab/sim/grid"
)

// Query is one row of a Moving AI scenario.
type Query struct {
	Start, Goal grid.Pos
	Length      float64 // of the shortest path, with eight moves
}

// CheckEnds says why the query's start or goal cannot be used on a map, or returns nil.
func (q Query) CheckEnds(g *grid.Grid) error {
	if err := g.CheckEnd(q.Start); err != nil {
		return fmt.Errorf("the start %w", err)
	}
	if err := g.CheckEnd(q.Goal); err != nil {
		return fmt.Errorf("the goal %w", err)
	}
	return nil
}

// ReadScenario reads a Moving AI .scen file, and checks it against the map.
func ReadScenario(data []byte, g *grid.Grid) ([]Query, error) {
	var queries []Query
	for number, line := range textfile.Lines(data) {
		fields := strings.Fields(line)
		if len(queries) == 0 && strings.EqualFold(fields[0], "version") {
			version, err := strconv.ParseFloat(fields[len(fields)-1], 64)
			if err != nil || version > 1 {
				err = fmt.Errorf("this is a scenario of %.30q, and Pathlab reads version 1", line)
				return nil, textfile.OnLine(number, err)
			}
			continue
		}
		query, err := readQuery(fields, g)
		if err != nil {
			return nil, textfile.OnLine(number, err)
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
		const columns = "bucket, map, width, height, start x, y, goal x, y, length"
		return Query{}, fmt.Errorf("expected 9 columns between tabs or spaces (%s), found %d", columns, len(fields))
	}
	fields = fields[len(fields)-7:] // counted from the right, since a map's name may hold spaces
	var size grid.Size
	var q Query
	for i, column := range []*int{&size.W, &size.H, &q.Start.X, &q.Start.Y, &q.Goal.X, &q.Goal.Y} {
		n, err := strconv.Atoi(fields[i])
		if err != nil {
			return Query{}, fmt.Errorf("%.30q is not a whole number", fields[i])
		}
		*column = n
	}
	length, err := strconv.ParseFloat(fields[6], 64)
	if err != nil || math.IsNaN(length) || math.IsInf(length, 0) {
		return Query{}, fmt.Errorf("the length %.30q is not a number such as 12.5", fields[6])
	}
	q.Length = length
	if size != g.Size {
		const otherMap = "the query is for a %v map, but the map is %v; give its own with --map"
		return Query{}, fmt.Errorf(otherMap, size, g.Size)
	}
	return q, q.CheckEnds(g)
}

// WriteScenario writes a Moving AI .scen file for a map with the given name.
func WriteScenario(w io.Writer, name string, size grid.Size, queries []Query) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "version 1")
	name = strings.Join(strings.Fields(name), "_")
	for _, q := range queries {
		bucket := int(q.Length / 4)
		fmt.Fprintf(out, "%d\t%s\t%d\t%d\t%d\t%d\t%d\t%d\t%.8f\n",
			bucket, name, size.W, size.H, q.Start.X, q.Start.Y, q.Goal.X, q.Goal.Y, q.Length)
	}
	return out.Flush()
}
