package solution_test

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps/solution"
	"pathlab/sim/grid"
)

const (
	byStep = "agents=2\nmap_file=C:\\maps\\a.map\nstarts=(0,1),(3,2),\nsolution=\n" +
		"0:(0,1),(3,2),\n1:(0,1),(3,1),\n2:(1,1),(3,1),\n3:(1,1),(3,1),\n"
	byAgent = "Agent 0:(1,0)->(1,0)->(1,1)->\nAgent 1: (2,3)->(1,3)->(1,3)->(1,3)->\n"
)

func asPeopleSave(text string) map[string]string {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	return map[string]string{
		"as written":            text,
		"CRLF":                  strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":                    strings.ReplaceAll(text, "\n", "\r"),
		"byte-order mark":       "\uFEFF" + text,
		"UTF-16":                gridtest.Must(utf16.String(text)),
		"blank lines":           "\n" + strings.ReplaceAll(text, "\n", " \n\t\n"),
		"no final newline":      strings.TrimSpace(text),
		"no trailing separator": strings.NewReplacer(",\n", "\n", "->\n", "\n").Replace(text),
		"spaces":                strings.NewReplacer(",", " , ", "->", " -> ", "(", "( ").Replace(text),
		"upper case":            strings.ToUpper(text),
	}
}

func TestBothFormatsAsPeopleSaveThem(t *testing.T) {
	want := gridtest.Must(solution.New([][]grid.Pos{
		{{X: 0, Y: 1}, {X: 0, Y: 1}, {X: 1, Y: 1}},
		{{X: 3, Y: 2}, {X: 3, Y: 1}},
	}))
	for _, text := range []string{byStep, byAgent} {
		for name, saved := range asPeopleSave(text) {
			got, err := solution.Read([]byte(saved), nil)
			if err != nil || !reflect.DeepEqual(got, want) || got.SumOfCosts() != 3 || got.Makespan() != 2 {
				t.Errorf("%s: %v, %v", name, got, err)
			}
		}
	}
	if header, err := solution.ReadHeader([]byte(byStep)); err != nil || header.Map != `C:\maps\a.map` {
		t.Error(header, err)
	}
}

func TestAnAgentThatLeavesItsGoalPaysUntilItIsBack(t *testing.T) {
	plan := gridtest.Must(solution.Read([]byte("Agent 0:(0,0)->(0,0)->(0,1)->(0,0)->(0,0)"), nil))
	if plan.SumOfCosts() != 3 {
		t.Error(plan.SumOfCosts())
	}
}

func TestABadFileNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "no paths",
		"solved=0\nsolution=":        "no paths",
		"hello":                      "line 1: not a multi-agent plan",
		"1:(0,0),":                   "expected step 0, not step 1",
		"0:(0,0),\n\n2:(0,0),":       "line 3: expected step 1, not step 2",
		"0:(0,0),\nAgent 1:(0,0)":    "expected step 1, not agent 1",
		"0:(0,0),(1,1),\n1:(0,0),":   "step 1 has 1 of the 2 agents",
		"0:(0,0),\n1:(0,0),(1,1),":   "more agents than the 1 of step 0",
		"0:":                         "step 0 has no tiles",
		"Agent 0:\n":                 "agent 0 has no tiles",
		"Agent 0:(0,0)->(0,":         `expected a tile such as (3,4), not "(0,"`,
		"Agent 0:(0,0)(0,1)":         `expected "->" between tiles`,
		"0:(0,0,90),":                "expected a tile",
		"0:(0.5,1),":                 "expected a tile",
		"0:(40000,1),":               "far off the largest map",
		"0:(0,0),\nsoc=1\n1:(0,0),,": "line 2: not a multi-agent plan",

		"0:" + strings.Repeat("(0,0),", solution.MaxAgents+1):                 "limit of 20,000 agents",
		"Agent 0:" + strings.Repeat("(0,0)->", solution.MaxSteps+1) + "(0,1)": "limit of a million steps",
	} {
		if _, err := solution.Read([]byte(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestBadArgumentsGiveErrors(t *testing.T) {
	plan := gridtest.Must(solution.New([][]grid.Pos{{{}}}))
	_, noTiles := solution.New([][]grid.Pos{{}})
	_, noSize := solution.OfCells(grid.Size{}, [][]grid.Cell{{0}})
	_, noMap := plan.Check(nil, nil, nil)
	_, noTrip := plan.Check(gridtest.Draw("."), []solution.Trip{}, nil)
	for i, err := range []error{noTiles, noSize, noMap, noTrip} {
		if err == nil {
			t.Error("accepted case", i)
		}
	}
}

// Whatever is read must have a header, bear checking, and come back the same after being written.
func FuzzRead(f *testing.F) {
	f.Add([]byte(byStep))
	f.Add([]byte(byAgent))
	f.Add([]byte("0:(-1,9),(0,0)\n1:(0,0),(-1,9)"))
	tiles := gridtest.Draw("..#.", "....", "#...")
	f.Fuzz(func(t *testing.T, data []byte) {
		_, headerErr := solution.ReadHeader(data)
		plan, err := solution.Read(data, nil)
		if err != nil {
			return
		}
		_, checkErr := plan.Check(tiles, nil, nil)
		var written bytes.Buffer
		if err := errors.Join(headerErr, checkErr, plan.Write(&written)); err != nil {
			t.Fatal(err)
		}
		if again, err := solution.Read(written.Bytes(), nil); err != nil || !reflect.DeepEqual(again, plan) {
			t.Fatalf("%v came back as %v, %v", plan, again, err)
		}
	})
}
