package game

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pathlab/examples"
	"pathlab/game/ui"
	"pathlab/internal/setup/setting"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

func (u *user) openExample(title string) {
	u.t.Helper()
	u.click("Examples", title)
}

// column returns one column of the report's table, without its header.
func (u *user) column(i int) (cells []string) {
	for _, row := range u.tab().Report().Table.Rows[1:] {
		cells = append(cells, row[i])
	}
	return cells
}

func TestEveryExampleOpensWithItsTextAndSurvivesALinkAndAReload(t *testing.T) {
	for _, example := range examples.All() {
		u := newUser(t)
		u.openExample(example.Title)
		opened := u.tab().Setup()
		if u.tab().Example != example || u.tab().Run() == nil || !u.tab().Playing {
			t.Fatalf("%s: %v %s", example.File, u.tab().Report().Verdict, u.Message())
		}
		u.click("Share")
		other := newUser(t)
		other.OpenPage("", u.page.shared)
		other.settle()
		u.reload()
		if !other.tab().Setup().Equal(opened) || !u.tab().Setup().Equal(opened) {
			t.Errorf("%s has changed in a link or a reload", example.File)
		}
	}
}

func TestPlannersSideBySideKeepStepAndShareEdits(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", field)
	u.click("compare", "beside", "dijkstra", "bfs")
	u.press(ui.Escape)
	u.press("r")
	u.press(".", ".", ".")
	u.expect(strings.Join(u.column(3), " "), "3 3 3")
	u.press(" ")
	u.finish()
	u.expect(strings.Join(u.column(1), " "), "2 2 2")

	last := u.workbench.maps.view.Panels[2]
	u.pointer = last.Centre()
	u.tick(ui.Input{})
	u.drag(u.tile(5, 3))
	if at := u.tile(5, 3); u.tab().Setup().Tiles.At(grid.Pos{X: 5, Y: 3}) != grid.Obstacle || !last.Contains(at) {
		t.Fatal("a press in the last panel painted no wall under it")
	}
	u.expect(strings.Join(u.column(1), " "), "2.4 2.4 2.4")
	u.press("ctrl+z")
	u.expect(strings.Join(u.column(1), " "), "2 2 2")
}

func TestLearnersSideBySideTakeTheirStepsTogetherAndWaitForEachOther(t *testing.T) {
	u := newUser(t)
	u.openExample("The cliff")
	for range 200 {
		u.tick(ui.Input{})
	}
	if steps := u.column(3); steps[0] != steps[1] || steps[0] == "0" {
		t.Errorf("they have taken %v steps", steps)
	}
	u.finish()
	if position, ok := u.tab().Position(); position != 0 || !ok || u.Message() != "" {
		t.Errorf("the playback is at %v, under the message %q", position, u.Message())
	}
	u.expect(u.tab().Report().Detail, "greedy path: Q-learning. Cheapest while exploring: SARSA.")
	u.click("Play the result")
	u.finish()
	if !u.tab().Status().Done {
		t.Error("the button played nothing")
	}
}

func TestTheAgentOpensOnTheTextbookAndAStepShowsItsUpdate(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", field)
	u.press("3")
	u.press("r")
	u.press(".")
	section := u.tab().Report().Sections[0]
	u.expect(section.Title, "Update of 0,3")
	reward := section.Figures[1].Value
	u.expect(section.Text, "target = "+reward+" + 1 × 0\nnew = 0 + 1 × ("+reward+" − 0)")
	u.press(" ")
	u.finish()
	if report := u.tab().Report(); report.Sections != nil || strings.Contains(fmt.Sprint(report.Figures), "reviews") {
		t.Errorf("it reports %v and %v", report.Sections, report.Figures)
	}
}

func TestAnOldSetupKeepsItsReviews(t *testing.T) {
	u := newUser(t)
	for _, text := range []string{"version = 1\nmode = 'learn'", "version = 2\nmode = 'learn'\nstochastic = true"} {
		u.drop("old.toml", text)
		if s := u.tab().Setup(); s.Value("reviews") != "true" || s.Value("initial-value") != "100" {
			t.Errorf("%q opens as %v", text, s.Values())
		}
	}
}

func TestASavedProgramRunsAgain(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	save := func(name, text string) *setting.File {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return &setting.File{Path: path}
	}
	u := newUser(t)
	u.drop("field.toml", field)
	u.Open(save("mine.pl", "plan(_, _, _) :- oops."))
	u.until("the failure", func() bool { return strings.Contains(u.tab().Report().Detail, "oops") })
	save("mine.pl", string(prolog.BFS))
	u.until("a path", func() bool { return u.tab().Report().Headline == "mine found a path" })

	u.Open(save("mine.pl", string(prolog.BFS)), save("yours.pl", "plan(_, _, _) :- oops."))
	u.until("one failure", func() bool { return strings.HasSuffix(u.tab().Report().Detail, "1 failed.") })
	save("yours.pl", string(prolog.BFS))
	u.until("two paths", func() bool { return strings.HasSuffix(u.tab().Report().Detail, "all alike.") })

	u.drop("mine.pl", string(prolog.DFS)) // it only has the name of a file in the working folder
	for range 100 {
		u.tick(ui.Input{})
	}
	if string(u.tab().Setup().File("program").Data) != string(prolog.DFS) {
		t.Error("a program that came with no path was replaced")
	}
}

func TestChoosingThePlannerThatAProgramReplacedBringsItBack(t *testing.T) {
	u := newUser(t)
	u.drop("mine.pl", string(prolog.BFS))
	u.click("planner", "astar")
	u.finish()
	u.expect(u.Title(), "A* found a path")
}
