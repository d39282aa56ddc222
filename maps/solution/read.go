package solution

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"pathlab/maps/textfile"
	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// Read reads a plan in either of two formats, and tells them apart by itself.
//
// LaCAM and mapf-visualizer have a line for each step. Lines of key=value may come first.
//
//	0:(x,y),(x,y),
//
// EECBS and MAPF-LNS2 have a line for each agent, and put the row first.
//
//	Agent 0: (row,column)->(row,column)->
//
// The lines are numbered from 0. Read checks the form of the file and the limits, and not the moves.
func Read(data []byte, yield work.Yield) (Plan, error) {
	r := reader{yield: yield}
	for number, line := range textfile.Lines(data) {
		if err := r.readLine(line); err != nil {
			return Plan{}, textfile.OnLine(number, err)
		}
	}
	if r.lines == 0 {
		return Plan{}, errNoPaths
	}
	return Plan{paths: r.paths}, nil
}

var errNoPaths = errors.New("the file has no paths; the solver may have found none")

// Header is what a file says before its paths.
type Header struct {
	// Map is the name of the map, from a line map_file=NAME, or is empty.
	Map string
}

// ReadHeader reads up to the first line of paths, so it is quick for a file of any size.
// It refuses a file that is not a plan at all.
func ReadHeader(data []byte) (Header, error) {
	var r reader
	for number, line := range textfile.Lines(data) {
		if r.readKey(line) {
			continue
		}
		if _, _, err := cutLabel(line); err != nil {
			return Header{}, textfile.OnLine(number, err)
		}
		return r.header, nil
	}
	return Header{}, errNoPaths
}

// subject is what a line of paths is about.
type subject string

const (
	ofStep  subject = "step"
	ofAgent subject = "agent"
)

// label is the part of a line before its colon.
type label struct {
	subject subject
	number  int
}

func cutLabel(line string) (l label, tiles string, err error) {
	head, tiles, hasColon := strings.Cut(line, ":")
	number, isAgent := strings.CutPrefix(strings.ToLower(head), string(ofAgent))
	l.subject = ofStep
	if isAgent {
		l.subject = ofAgent
	}
	l.number, err = strconv.Atoi(strings.TrimSpace(number))
	if err != nil || !hasColon {
		const formats = `"0:(x,y),(x,y)," or "Agent 0:(row,column)->(row,column)"`
		return label{}, "", fmt.Errorf("not a multi-agent plan: expected %s, not %.30q", formats, line)
	}
	return l, tiles, nil
}

type reader struct {
	yield   work.Yield
	header  Header
	subject subject // of every line of paths
	lines   int     // of paths
	tiles   int     // that have been read
	paths   [][]tile
	cost    int
}

// readKey reads a line of key=value, and reports whether it is one.
func (r *reader) readKey(line string) bool {
	key, value, found := strings.Cut(line, "=")
	if !found || strings.Contains(key, ":") {
		return false
	}
	if strings.EqualFold(strings.TrimSpace(key), "map_file") {
		r.header.Map = strings.TrimSpace(value)
	}
	return true
}

func (r *reader) readLine(line string) error {
	if r.lines == 0 && r.readKey(line) {
		return nil
	}
	found, tiles, err := cutLabel(line)
	if err != nil {
		return err
	}
	r.subject = cmp.Or(r.subject, found.subject)
	if expected := (label{subject: r.subject, number: r.lines}); found != expected {
		return fmt.Errorf("expected %s %d, not %s %d", expected.subject, expected.number, found.subject, found.number)
	}
	r.lines++
	if r.subject == ofAgent {
		return r.readAgent(found.number, tiles)
	}
	return r.readStep(found.number, tiles)
}

func (r *reader) readAgent(agent int, tiles string) error {
	count, err := r.eachPair(tiles, "->", func(step, row, column int) error {
		return r.place(agent, step, grid.Pos{X: column, Y: row})
	})
	if err == nil && count == 0 {
		return fmt.Errorf("%w; the solver may have found no path for it", errNoTiles(agent))
	}
	return err
}

func (r *reader) readStep(step int, tiles string) error {
	count, err := r.eachPair(tiles, ",", func(agent, x, y int) error {
		if step > 0 && agent == len(r.paths) {
			return fmt.Errorf("step %d has more agents than the %d of step 0", step, len(r.paths))
		}
		return r.place(agent, step, grid.Pos{X: x, Y: y})
	})
	switch {
	case err != nil:
		return err
	case count == 0:
		return fmt.Errorf("step %d has no tiles", step)
	case count < len(r.paths):
		return fmt.Errorf("step %d has %d of the %d agents; the file may be cut short", step, count, len(r.paths))
	}
	return nil
}

// eachPair visits the pairs of a list such as "(1,2)->(1,3)", which may end with one more separator.
func (r *reader) eachPair(list, separator string, visit func(i, first, second int) error) (count int, err error) {
	const tilesPerYield = 4096
	for list = strings.TrimSpace(list); list != ""; count++ {
		first, second, rest, ok := cutPair(list)
		if !ok {
			return count, fmt.Errorf("expected a tile such as (3,4), not %.30q", list)
		}
		if err := visit(count, first, second); err != nil {
			return count, err
		}
		rest, separated := strings.CutPrefix(strings.TrimSpace(rest), separator)
		if !separated && rest != "" {
			return count, fmt.Errorf("expected %q between tiles, not %.30q", separator, rest)
		}
		list = strings.TrimSpace(rest)
		r.tiles++
		r.yield.Every(tilesPerYield, r.tiles)
	}
	return count, nil
}

// cutPair reads "(first,second)" from the front of a list.
func cutPair(list string) (first, second int, rest string, ok bool) {
	list, opened := strings.CutPrefix(list, "(")
	inside, rest, closed := strings.Cut(list, ")")
	left, right, _ := strings.Cut(inside, ",")
	first, firstErr := strconv.Atoi(strings.TrimSpace(left))
	second, secondErr := strconv.Atoi(strings.TrimSpace(right))
	return first, second, rest, opened && closed && firstErr == nil && secondErr == nil
}

// place puts an agent on a tile at its next step. A wait is stored only once a move follows it, so that
// every path ends with a move.
func (r *reader) place(agent, step int, at grid.Pos) error {
	t, err := tileOf(at)
	if err != nil {
		return err
	}
	if step == 0 {
		if agent == MaxAgents {
			return errors.New("the plan is over the limit of 20,000 agents")
		}
		r.paths = append(r.paths, []tile{t})
		return nil
	}
	path := r.paths[agent]
	last := path[len(path)-1]
	if t == last {
		return nil
	}
	r.cost += step + 1 - len(path)
	if step > MaxSteps || r.cost > MaxCost {
		return errors.New("the plan is over the limit of a million steps, or of 50 million for all agents together")
	}
	for len(path) < step {
		path = append(path, last)
	}
	r.paths[agent] = append(path, t)
	return nil
}
