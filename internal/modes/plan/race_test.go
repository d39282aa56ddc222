package plan_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/planners/prolog"
)

type racer struct {
	Planner, Title, Error, Output string
	Found                         bool
	Cost                          float64
	Steps, Expanded               int
}

type raced struct{ Comparison []racer }

func (r raced) titles() (titles []string) {
	for _, one := range r.Comparison {
		titles = append(titles, one.Title)
	}
	return titles
}

func TestEachPanelGivesWhatItsPlannerDoesAlone(t *testing.T) {
	race := clitest.Result[raced](t, 0, "plan --seed 4 --beside Dijkstra,weight=3 --beside bfs+moves=8")
	for i, flags := range []string{"", "--planner dijkstra", "--weight 3", "--planner bfs --moves 8"} {
		alone := clitest.Result[racer](t, 0, "plan --seed 4 "+flags)
		if got := race.Comparison[i]; got.Cost != alone.Cost || got.Expanded != alone.Expanded {
			t.Errorf("%q gives %+v alone, and %+v side by side", flags, alone, got)
		}
	}
	if want := []string{"A*", "Dijkstra", "Weight 3", "BFS, Moves 8"}; !slices.Equal(race.titles(), want) {
		t.Errorf("the titles are %q", race.titles())
	}
}

func TestBadVariantsAreRefused(t *testing.T) {
	for variants, want := range map[string]string{
		"bsf":                      "one of astar",
		"wieght=2":                 `no setting "wieght"`,
		"weight=heavy":             "weight: use a number",
		"map=maze":                 "map cannot differ",
		"heatmap=true":             "heatmap cannot differ",
		"=3":                       "SETTING=VALUE",
		"jps":                      "one terrain",
		strings.Repeat("bfs,", 12): "the limit is 11",
	} {
		clitest.Refuses(t, want, "plan --beside", variants)
	}
}

var class = map[string]string{
	"ann/plan.pl": ":- write(ready), nl.\n" + string(prolog.BFS),
	"bo/plan.pl":  "plan(_, _, _) :- put_char('\\x1b\\'), write('[2Jstuck'), missing.",
	"cy.pl":       string(prolog.DFS),
}

func writeClass(t *testing.T) (flags []string) {
	folder := t.TempDir()
	for _, name := range []string{"ann/plan.pl", "bo/plan.pl", "cy.pl"} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		flags = append(flags, "--program", clitest.Write(t, path, class[name]))
	}
	return flags
}

func zipOf(files map[string]string) string {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		gridtest.Must(gridtest.Must(writer.Create(name)).Write([]byte(files[name])))
	}
	gridtest.Must(0, writer.Close())
	return packed.String()
}

func TestAClassRacesAndOneFailureStopsNoOther(t *testing.T) {
	const line = "plan --map open --size 6x5 --beside astar"
	flags := writeClass(t)
	folder := filepath.Dir(flags[len(flags)-1])
	handedIn := map[string]string{"__MACOSX/._cy.pl": "\x00", "notes.txt": ""}
	for name, text := range class {
		handedIn["week 3/"+name] = text
	}
	zipped := clitest.Write(t, filepath.Join(folder, "Class.ZIP"), zipOf(handedIn))
	listed := clitest.Write(t, filepath.Join(folder, "race.toml"), `program = ["ann/plan.pl", "bo/plan.pl", "cy.pl"]`)

	for _, given := range [][]string{flags, {"--program", zipped}, {"--config", listed}} {
		race := clitest.Result[raced](t, 1, line, given...)
		if want := []string{"ann/plan", "bo/plan", "cy", "A*"}; !slices.Equal(race.titles(), want) {
			t.Fatalf("%q gives the titles %q", given, race.titles())
		}
		ann, bo, cy, astar := race.Comparison[0], race.Comparison[1], race.Comparison[2], race.Comparison[3]
		failed := strings.Contains(bo.Error, "missing") && strings.HasSuffix(bo.Output, "stuck")
		if ann.Steps != astar.Steps || ann.Output != "ready\n" || !failed || !cy.Found {
			t.Errorf("%q gives %+v", given, race)
		}
	}
	printed := clitest.Run(line, flags...).Stdout
	if !strings.Contains(printed, "stuck") || strings.Contains(printed, "\x1b") {
		t.Errorf("it printed %q", printed)
	}
}

func TestWhatAFailingProgramWroteIsShown(t *testing.T) {
	path := clitest.Write(t, filepath.Join(t.TempDir(), "bo.pl"), class["bo/plan.pl"])
	if o := clitest.Run("plan --program", path); o.Status != 2 || !strings.Contains(o.Stderr, "stuck") {
		t.Errorf("%+v", o)
	}
}

func TestAZipPastALimitIsRefused(t *testing.T) {
	crowd := map[string]string{}
	for i := range 65 {
		crowd[fmt.Sprint(i, ".pl")] = ""
	}
	for want, contents := range map[string]string{
		"no .pl file":          zipOf(map[string]string{"a.txt": ""}),
		"more than 64":         zipOf(crowd),
		"the limit of 1 MB":    zipOf(map[string]string{"big.pl": strings.Repeat(" ", 2<<20)}),
		"not a valid zip file": "plan(_, _, []).",
	} {
		clitest.Refuses(t, want, "plan --program", clitest.Write(t, filepath.Join(t.TempDir(), "a.zip"), contents))
	}
}
