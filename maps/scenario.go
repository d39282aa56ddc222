package maps

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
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

// HasPath is false for a length of 0 between different tiles, which is how the format says that there is no path.
func (q Query) HasPath() bool { return q.Length != 0 || q.Start == q.Goal }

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

// Scenario is a Moving AI .scen file that has not been checked against a map.
type Scenario struct {
	// Map is the name of the map in the first row, as it is written there.
	Map     string
	Size    grid.Size
	Queries []Query

	lines []int // by query, for errors
}

// ReadScenario reads a Moving AI .scen file, and checks every row against the map.
// Some published files have rows with a blocked end; [ParseScenario] reads those.
func ReadScenario(data []byte, g *grid.Grid) ([]Query, error) {
	s, err := ParseScenario(data)
	if err != nil {
		return nil, err
	}
	return s.First(len(s.Queries), g)
}

// ParseScenario reads a Moving AI .scen file. It has at least one query, and all are for maps of one size.
func ParseScenario(data []byte) (Scenario, error) { return parseRows(data, math.MaxInt) }

// ScenarioMap returns the name of the map that a scenario is for, or nothing if its first row cannot be read.
// It reads no further than that row.
func ScenarioMap(data []byte) string {
	s, _ := parseRows(data, 1)
	return s.Map
}

func parseRows(data []byte, most int) (Scenario, error) {
	var s Scenario
	for number, line := range textfile.Lines(data) {
		if err := s.readLine(number, line); err != nil {
			return Scenario{}, textfile.OnLine(number, err)
		}
		if len(s.Queries) == most {
			break
		}
	}
	if len(s.Queries) == 0 {
		return Scenario{}, errors.New("the scenario has no queries")
	}
	return s, nil
}

// numberColumns is how many columns follow the map's name. They are counted from the right, since it may hold spaces.
const numberColumns = 7

func (s *Scenario) readLine(number int, line string) error {
	fields := strings.Fields(line)
	if len(s.Queries) == 0 && strings.EqualFold(fields[0], "version") {
		version, err := strconv.ParseFloat(fields[len(fields)-1], 64)
		if err != nil || version > 1 {
			return fmt.Errorf("this is a scenario of %.30q, and Pathlab reads version 1", line)
		}
		return nil
	}
	if len(fields) < 2+numberColumns {
		const columns = "bucket, map, width, height, start x, y, goal x, y, length"
		return fmt.Errorf("expected 9 columns between tabs or spaces (%s), found %d", columns, len(fields))
	}
	firstNumber := len(fields) - numberColumns
	query, size, err := readQuery(fields[firstNumber:])
	if err != nil {
		return err
	}
	if len(s.Queries) == 0 {
		s.Map = strings.Join(fields[1:firstNumber], " ")
		s.Size = size
	}
	if size != s.Size {
		return fmt.Errorf("the query is for a %v map, and those before it for a %v map", size, s.Size)
	}
	s.Queries = append(s.Queries, query)
	s.lines = append(s.lines, number)
	return nil
}

func readQuery(fields []string) (q Query, size grid.Size, err error) {
	for i, column := range []*int{&size.W, &size.H, &q.Start.X, &q.Start.Y, &q.Goal.X, &q.Goal.Y} {
		*column, err = strconv.Atoi(fields[i])
		if err != nil {
			return q, size, fmt.Errorf("%.30q is not a whole number", fields[i])
		}
	}
	q.Length, err = strconv.ParseFloat(fields[6], 64)
	if err != nil || math.IsNaN(q.Length) || math.IsInf(q.Length, 0) {
		return q, size, fmt.Errorf("the length %.30q is not a number such as 12.5", fields[6])
	}
	return q, size, nil
}

// CheckSize refuses a map of another size than the scenario's, and a query that is off the map.
func (s Scenario) CheckSize(size grid.Size) error {
	if size != s.Size {
		const otherMap = "the query is for a %v map, %.60q, but the map is %v; give its own with --map"
		return s.blame(0, fmt.Errorf(otherMap, s.Size, FileName(s.Map), size))
	}
	for i, q := range s.Queries {
		if !size.Contains(q.Start) || !size.Contains(q.Goal) {
			return s.blame(i, fmt.Errorf("the query from %v to %v is off the %v map", q.Start, q.Goal, size))
		}
	}
	return nil
}

// First returns a copy of the first n queries, once it has checked that they can be used on a map.
func (s Scenario) First(n int, g *grid.Grid) ([]Query, error) {
	if n < 0 || n > len(s.Queries) {
		return nil, fmt.Errorf("the scenario has %d queries, not %d", len(s.Queries), n)
	}
	if err := s.CheckSize(g.Size); err != nil {
		return nil, err
	}
	for i, q := range s.Queries[:n] {
		if err := q.CheckEnds(g); err != nil {
			return nil, s.blame(i, err)
		}
	}
	return slices.Clone(s.Queries[:n]), nil
}

// blame names a query's line in an error, if the query came from a file.
func (s Scenario) blame(query int, err error) error {
	if query >= len(s.lines) {
		return err
	}
	return textfile.OnLine(s.lines[query], err)
}

// WriteScenario writes a Moving AI .scen file for a map with the given name. The name is made to end in .map,
// since other solvers skip a row in which it does not.
func WriteScenario(w io.Writer, name string, size grid.Size, queries []Query) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "version 1")
	name = cmp.Or(oneWord(Stem(name)), "map") + string(MovingAI)
	for _, q := range queries {
		bucket := int(q.Length / 4)
		fmt.Fprintf(out, "%d\t%s\t%d\t%d\t%d\t%d\t%d\t%d\t%.8f\n",
			bucket, name, size.W, size.H, q.Start.X, q.Start.Y, q.Goal.X, q.Goal.Y, q.Length)
	}
	return out.Flush()
}
