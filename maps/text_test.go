package maps_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
)

const (
	cleanMap      = "type octile\nheight 2\nwidth 3\nmap\n.@G\nSTW\n"
	cleanScenario = "version 1\n0\tmy maps/a.map\t3\t2\t0\t0\t0\t1\t1.00000000\n"
	cleanSetup    = "version = 1\nmode = \"plan\"\nstart = [0, 0]\ngoal = [5, 1]\n" +
		"[tiles]\nrows = [\n\"..,,~~\",\n\".##^..\",\n]\n" +
		"teleports = [{ at = [0, 1], to = [4, 1] }]\njumps = [{ at = [1, 0], by = [2, 0] }]\n"
)

func asPeopleSave(text string) map[string][]byte {
	utf16 := func(order unicode.Endianness) []byte {
		return gridtest.Must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(text)))
	}
	return map[string][]byte{
		"CRLF":             []byte(strings.ReplaceAll(text, "\n", "\r\n")),
		"byte-order mark":  []byte("\uFEFF" + text),
		"UTF-16 LE":        utf16(unicode.LittleEndian),
		"UTF-16 BE":        utf16(unicode.BigEndian),
		"blank lines":      []byte("\n" + strings.ReplaceAll(text, "\n", "\n\n")),
		"trailing spaces":  []byte(strings.ReplaceAll(text, "\n", " \t\n")),
		"no final newline": []byte(strings.TrimSpace(text)),
		"upper case":       []byte(strings.ToUpper(text)),
		"spaces for tabs":  []byte(strings.ReplaceAll(text, "\t", "  ")),
	}
}

func readTOML(data []byte) (maps.Map, error) {
	return maps.Read(maps.TOML, data, maps.ImageOptions{})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	tiles := gridtest.Draw(".#.", ".##")
	for name, data := range asPeopleSave(cleanMap) {
		if g, err := maps.ReadMovingAI(data); err != nil || !reflect.DeepEqual(g, tiles) {
			t.Errorf("map, %s: %v", name, err)
		}
	}
	for name, data := range asPeopleSave(cleanScenario) {
		q, err := maps.ReadScenario(data, tiles)
		if err != nil || !slices.Equal(q, []maps.Query{{Goal: grid.Pos{Y: 1}, Length: 1}}) {
			t.Errorf("scenario, %s: %v, %v", name, q, err)
		}
	}
	drawn := gridtest.Draw("..,,~~", ".##^..")
	drawn.SetPortal(grid.Pos{Y: 1}, grid.Teleport{To: grid.Pos{X: 4, Y: 1}})
	drawn.SetPortal(grid.Pos{X: 1}, grid.Jump{By: grid.Pos{X: 2}})
	for name, data := range asPeopleSave(cleanSetup) {
		s, err := readTOML(data)
		if err != nil || !reflect.DeepEqual(s, maps.Map{Grid: drawn, Start: &grid.Pos{}, Goal: &grid.Pos{X: 5, Y: 1}}) {
			t.Errorf("setup, %s: %v, %v", name, s, err)
		}
	}
}

func TestMovingAIFilesMayEndLinesWithCR(t *testing.T) {
	g := gridtest.Must(maps.ReadMovingAI([]byte(strings.ReplaceAll(cleanMap, "\n", "\r"))))
	queries, err := maps.ReadScenario([]byte(strings.ReplaceAll(cleanScenario, "\n", "\r")), g)
	if err != nil || len(queries) != 1 {
		t.Error(queries, err)
	}
}

func TestBadTextNamesTheCause(t *testing.T) {
	tiles := gridtest.Draw(".#.", ".##")
	readers := map[string]func([]byte) error{
		cleanMap:      func(data []byte) error { _, err := maps.ReadMovingAI(data); return err },
		cleanScenario: func(data []byte) error { _, err := maps.ReadScenario(data, tiles); return err },
		cleanSetup:    func(data []byte) error { _, err := readTOML(data); return err },
	}
	for _, c := range []struct{ clean, old, new, want string }{
		{cleanMap, "STW\n", "", "after 1 of 2 rows"},
		{cleanMap, "STW", "ST", "line 6: the row has 2 tiles"},
		{cleanMap, "STW", "S?W", "line 6: column 2"},
		{cleanMap, "height 2", "height 99999", "4096x4096"},
		{cleanMap, "type octile", "hello", "line 1: not a Moving AI map"},
		{cleanScenario, "\t3\t2", "\t2\t3", "line 2: the query is for a 2x3 map"},
		{cleanScenario, "0\t1\t1.0", "1\t1\t1.0", "the goal 1,1 is on an obstacle"},
		{cleanScenario, "1.00000000", "1,0", "not a number"},
		{cleanScenario, "version 1", "version 2", "reads version 1"},
		{cleanSetup, "version = 1", "version = 3", "the file is version 3"},
		{cleanSetup, "goal = [5, 1]", "goal = 5, 1", "line 4"},
		{cleanSetup, "at = [0, 1]", "at = [9, 1]", "9,1 is off the 6x2 map"},
		{cleanSetup, "jumps", "seed", "settings go above"},
	} {
		err := readers[c.clean]([]byte(strings.Replace(c.clean, c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.new, err, c.want)
		}
	}
}

func TestWrittenFilesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		var setup, movingAI, scenario bytes.Buffer
		queries := []maps.Query{{Start: p.Start, Goal: p.Goal, Length: 2.5}}
		if maps.WriteTOML(&setup, maps.Map{Grid: p.Grid}) != nil ||
			maps.WriteMovingAI(&movingAI, p.Grid) != nil ||
			maps.WriteScenario(&scenario, "a\nb.map", p.Grid.Size, queries) != nil {
			t.Fatal("writing failed")
		}
		if got := gridtest.Must(readTOML(setup.Bytes())).Grid; !reflect.DeepEqual(got, p.Grid) {
			t.Fatalf("the setup changed the map:\n%s", &setup)
		}
		if got := gridtest.Must(maps.ReadScenario(scenario.Bytes(), p.Grid)); !slices.Equal(got, queries) {
			t.Fatalf("the scenario became %v", got)
		}
		plain := gridtest.Must(maps.ReadMovingAI(movingAI.Bytes()))
		for c := range grid.Cell(plain.Cells()) {
			if at := plain.Pos(c); (plain.At(at) == grid.Obstacle) != (p.Grid.At(at) == grid.Obstacle) {
				t.Fatalf("the Moving AI file changed %v", at)
			}
		}
	})
}
