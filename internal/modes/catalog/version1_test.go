package catalog_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pathlab/game/workspace"
	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/view"
)

// The files in testdata/version1 were written by the release with version 1 of every format.
// Beside each is the result that the release gave for it.

func inVersion1(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/version1")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
}

// agrees checks every field of the released result. Newer fields may stand beside them.
func agrees(t *testing.T, got, releasedPath string) {
	t.Helper()
	var ours, theirs map[string]json.RawMessage
	if json.Unmarshal([]byte(got), &ours) != nil || json.Unmarshal([]byte(clitest.Read(releasedPath)), &theirs) != nil {
		t.Fatalf("%s: cannot compare with %s", releasedPath, got)
	}
	for name, want := range theirs {
		a, errA := strconv.ParseFloat(string(ours[name]), 64)
		b, errB := strconv.ParseFloat(string(want), 64)
		alike := errA == nil && errB == nil && math.Abs(a-b) <= 1e-9*math.Abs(b) // processors round differently
		if !alike && string(ours[name]) != string(want) {
			t.Errorf("%s: %s is %s, and was %s", releasedPath, name, ours[name], want)
		}
	}
}

func TestSetupsOfVersion1GiveTheSameResults(t *testing.T) {
	inVersion1(t)
	paths := gridtest.Must(filepath.Glob("*.toml"))
	for _, path := range paths {
		name := strings.TrimSuffix(path, ".toml")
		command, _, _ := strings.Cut(name, "-")
		command = gridtest.Must(catalog.All.Find(command)).Command
		agrees(t, clitest.Figures(t, command+" --config "+path), name+".json")
	}
	if len(paths) != 7 {
		t.Error("found", paths)
	}
}

// strictUser fails the test on any error, and agrees to everything.
type strictUser struct{ *testing.T }

func (strictUser) Ask(_ workspace.Question, proceed func()) { proceed() }
func (strictUser) Say(view.Tone, string)                    {}

func (u strictUser) Report(err error) {
	if err != nil {
		u.Error(err)
	}
}

// Those links left out the flags' defaults, such as the controller potential, which the tabs' presets must not fill in.
func TestLinksOfVersion1OpenInTheWindowAsTheyWereMeant(t *testing.T) {
	inVersion1(t)
	for _, path := range gridtest.Must(filepath.Glob("*.link")) {
		w := workspace.New(catalog.All, strictUser{t})
		w.OpenLink(strings.TrimSpace(clitest.Read(path)))
		if err := w.FinishLoading(); err != nil || w.Current.Run() == nil {
			t.Fatal(path, err)
		}
		run := w.Current.Run()
		for !run.Status().Finished() {
			strictUser{t}.Report(run.Advance(mode.FlatOut, job.Slice{}))
		}
		agrees(t, string(gridtest.Must(json.Marshal(run.Result()))), strings.TrimSuffix(path, ".link")+".json")
		if path == "plan.link" && w.Current.Setup().Value("compare") != "false" {
			t.Error("the planners are compared")
		}
		w.Close()
	}
}

func TestWhatWasLearnedInVersion1PlaysAndResumes(t *testing.T) {
	inVersion1(t)
	agrees(t, clitest.Figures(t, "learn --size 8x6 --load learn.qtable"), "learn.qtable.json")
	agrees(t, clitest.Figures(t, "robots demo --from training.run"), "training.run.json")
	clitest.Write(t, "run/checkpoint.run", clitest.Read("training.run"))
	agrees(t, clitest.Figures(t, "robots train --out run --resume --iterations 60"), "resumed.json")
	got := clitest.Figures(t, "robots run --from run --controller follow")
	want := clitest.Figures(t, "robots run --map empty --size 300x120 --robots 2 --max-ticks 150 --controller follow")
	if got != want {
		t.Errorf("the migrated run's task gives %s, want %s", got, want)
	}
}
