package prolog_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

// SWI-Prolog's answers are recorded in testdata, so comparing ours with them needs no swipl.
// Two more tests run swipl, and check that it still gives those answers.
var record = flag.Bool("record", false, "record SWI-Prolog's answers in testdata")

const (
	goalAnswers    = "testdata/goals.answers"
	programAnswers = "testdata/programs.answers"
)

func read(path string) string {
	return strings.ReplaceAll(string(gridtest.Must(os.ReadFile(path))), "\r\n", "\n")
}

// compareAnswers compares two transcripts, in which each case starts with a line "?- its name".
func compareAnswers(t *testing.T, got, path string) {
	t.Helper()
	gotCases := strings.Split("\n"+got, "\n?- ")
	wantCases := strings.Split("\n"+read(path), "\n?- ")
	if len(gotCases) != len(wantCases) {
		t.Fatalf("%d cases, but %s has %d; go test -record brings it up to date", len(gotCases), path, len(wantCases))
	}
	for i, want := range wantCases {
		if gotCases[i] != want {
			_, answer, _ := strings.Cut(want, "\n")
			t.Errorf("%s\nbut SWI-Prolog's recorded answer is\n%s", gotCases[i], answer)
		}
	}
}

func checkOrRecord(t *testing.T, answers, path string) {
	t.Helper()
	if *record {
		if err := os.WriteFile(path, []byte(answers), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	compareAnswers(t, answers, path)
}

// swipl has SWI-Prolog load some text and then some files, and prove a goal. It returns what that writes.
func swipl(t *testing.T, text, goal string, files ...string) string {
	t.Helper()
	tool, err := exec.LookPath("swipl")
	if err != nil && os.Getenv("PATHLAB_REQUIRE_TOOLS") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("swipl is not installed")
	}
	first := filepath.Join(t.TempDir(), "first.pl")
	if err := os.WriteFile(first, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	options := []string{"-q", "-f", "none", "--no-packs", "--on-error=print", "-g", goal, "-t", "halt", first}
	cmd := exec.Command(tool, append(options, files...)...)
	cmd.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	var warnings strings.Builder
	cmd.Stderr = &warnings
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", files, err, &warnings)
	}
	return string(output)
}

// directives returns a directive for each line of goals.txt, which tries it as try.pl describes.
func directives(how string) (all []string) {
	for line := range strings.Lines(read("testdata/goals.txt")) {
		if !strings.HasPrefix(line, "%") {
			all = append(all, fmt.Sprintf(":- try(%s, %q).\n", how, strings.TrimSpace(line)))
		}
	}
	return all
}

func TestGoalsGiveTheRecordedAnswers(t *testing.T) {
	harness := read("testdata/try.pl")
	for _, how := range []string{"called", "compiled"} {
		t.Run(how, func(t *testing.T) {
			var output strings.Builder
			for _, directive := range directives(how) {
				if _, err := prolog.NewWithOutput(corridor(), prolog.Program(harness+directive), &output); err != nil {
					fmt.Fprintln(&output, err)
				}
			}
			compareAnswers(t, output.String(), goalAnswers)
		})
	}
}

func TestSWIPrologGivesTheRecordedAnswersToTheGoals(t *testing.T) {
	answers := swipl(t, read("testdata/try.pl")+strings.Join(directives("called"), ""), "true")
	checkOrRecord(t, answers, goalAnswers)
}

// classroom is the query that every program in testdata is given. It is small enough for a search that keeps no
// visited set, and its cheapest path is not its shortest.
func classroom() (g *grid.Graph, start, goal grid.Cell) {
	g = grid.NewGraph(gridtest.Draw(
		"..~~..",
		".#~#..",
		",...#.",
		"..#...",
	), grid.Four)
	return g, g.Cell(grid.Pos{}), g.Cell(grid.Pos{X: 5, Y: 1})
}

func programs() []string { return gridtest.Must(filepath.Glob("testdata/programs/*.pl")) }

func TestProgramsGiveTheRecordedAnswers(t *testing.T) {
	g, start, goal := classroom()
	var output strings.Builder
	for _, path := range programs() {
		fmt.Fprintf(&output, "?- %s\n", filepath.Base(path))
		var result planners.Result
		search, err := prolog.NewWithOutput(g, prolog.Program(read(path)), &output)
		if err == nil {
			result, err = planners.Find(search, start, goal)
		}
		if err != nil {
			fmt.Fprintln(&output, err)
			continue
		}
		fmt.Fprintf(&output, "=> [%d", start)
		for _, move := range result.Path.Moves {
			fmt.Fprintf(&output, ",%d", move.To)
		}
		fmt.Fprintln(&output, "]")
	}
	compareAnswers(t, output.String(), programAnswers)
}

// mapAsFacts describes a map for pathlab.pl.
func mapAsFacts(g *grid.Graph, goal grid.Cell) string {
	var facts strings.Builder
	field := gridtest.Must(planners.NewField(g, grid.TerrainCost, goal, nil))
	for c := range grid.Cell(g.Cells()) {
		fmt.Fprintf(&facts, ":- assertz(system:place_(%d, %d, %d)).\n", c, g.Pos(c).X, g.Pos(c).Y)
		if distance := field.Distance(c); distance != grid.Unreachable {
			fmt.Fprintf(&facts, ":- assertz(system:left_(%d, %d)).\n", c, distance)
		}
		for exits := g.Exits(c); exits != 0; exits &= exits - 1 {
			move := g.Move(c, exits.First())
			fmt.Fprintf(&facts, ":- assertz(system:edge_(%d, %d, %d)).\n", c, move.To, g.Cost(move))
		}
	}
	return facts.String()
}

func TestSWIPrologGivesTheRecordedAnswersToThePrograms(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	g, start, goal := classroom()
	world := read("testdata/pathlab.pl") + mapAsFacts(g, goal)
	query := fmt.Sprintf(`plan(%d, %d, Path), format("=> ~w~n", [Path])`, start, goal)
	var answers strings.Builder
	for _, path := range programs() {
		fmt.Fprintf(&answers, "?- %s\n%s", filepath.Base(path), swipl(t, world, query, path))
	}
	checkOrRecord(t, answers.String(), programAnswers)
}
