package workspace_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pathlab/game/workspace"
	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/sim/grid"
)

// agreeable agrees to every question, and keeps the last error.
type agreeable struct{ err error }

func (*agreeable) Ask(_ workspace.Question, proceed func()) { proceed() }
func (*agreeable) Say(view.Tone, string)                    {}
func (u *agreeable) Report(err error)                       { u.err = cmp.Or(err, u.err) }

// session is a workspace that a property test changes at random.
type session struct {
	*workspace.Workspace
	t *rapid.T
}

func newSession(t *rapid.T) session {
	s := session{Workspace: workspace.New(catalog.All, &agreeable{}), t: t}
	t.Cleanup(s.Close)
	return s
}

func pick[T any](s session, label string, options ...T) T {
	return rapid.SampledFrom(options).Draw(s.t, label)
}

func (s session) change(values setting.Values) {
	s.Change(values)
	_ = s.FinishLoading() // a refusal changes nothing
}

// quick holds the values that the test picks from where a setting's whole range would make a run slow,
// or make its result depend on the clock.
var quick = map[string][]string{
	"agents": {"1", "2", "7", "500"}, "max-events": {"30", "3000"}, "runs": {"1", "3"},
	"refine": {"0"}, "time-limit": {"30", "40"}, "episodes": {"1", "3"},
	"iterations": {"1", "3"}, "worlds": {"1", "2"}, "max-ticks": {"5", "40"}, "extra-maps": {"0", "1"},
	"robots": {"2", "3"}, "rays": {"1", "9", "12"}, "movers": {"0", "2"}, "maps": {"1", "2"},
	"world": {"best", "all", "0", "none"}, "cell": {"1", "2", "3"},
	"resolution": {"auto", "0.02"}, "origin": {"0,0,0", "-1.5,2,0.3"},
	"learner": {"guided", "classic"}, "colours": {"", "3 1", "red"},
}

func (s session) randomValue(d *setting.Setting) string {
	if values := quick[d.Name]; values != nil {
		return pick(s, d.Name, values...)
	}
	switch value := d.Value.(type) {
	case *setting.Choice:
		return pick(s, d.Name, value.Options...)
	case setting.Switch:
		return value.Next()
	case *setting.Number:
		x := rapid.Float64Range(value.Min, min(value.Max, 100)).Draw(s.t, d.Name)
		if value.Whole {
			x = math.Ceil(x)
		}
		return strconv.FormatFloat(x, 'g', -1, 64)
	case setting.Variants:
		others := []string{"", "seed=5,moves=8", "no=such"}
		return pick(s, d.Name, append(others, value.Main.Value.(*setting.Choice).Options...)...)
	case setting.PlaceValue:
		return pick(s, d.Name, "auto", s.randomTile().String(), "5000,3")
	case *setting.InputValue:
		return pick(s, d.Name, append([]string{d.Default}, value.BuiltIns...)...)
	}
	switch {
	case d.Name == "size" && s.Current.Kind.Atlas.Pixels:
		return pick(s, d.Name, "240x120", "200x130", "20x20")
	case d.Name == "size":
		return pick(s, d.Name, "9x7", "6x6", "1x1")
	case d.Name == "place":
		return fmt.Sprintf("%v:%v %v:%v", s.randomTile(), s.randomTile(), s.randomTile(), s.randomTile())
	}
	s.t.Fatalf("the test has no values for %s", d.Name)
	return ""
}

func (s session) randomTile() grid.Pos {
	tiles := s.Current.Setup().Tiles
	return tiles.Pos(grid.Cell(rapid.IntRange(0, tiles.Cells()-1).Draw(s.t, "tile")))
}

func (s session) changeASetting() {
	t := s.Current
	settings := t.Settings().Where(func(d *setting.Setting) bool { return !t.Fixed.Has(d.Name) })
	d := settings.Find(pick(s, "setting", settings.Values().Names()...))
	if d.Name == "map" {
		s.change(setting.Values{"map": s.randomValue(d), "size": t.Setup().Tiles.String()})
		return
	}
	s.change(setting.Values{d.Name: s.randomValue(d)})
}

func (s session) draw() {
	before := s.Current.Setup()
	tiles := before.Tiles.Clone()
	at := s.randomTile()
	switch kind := pick(s, "tool", grid.Obstacle, grid.Water, grid.Special, grid.Floor); {
	case before.Schema.Atlas.Pixels:
		tiles.Set(at, grid.Obstacle)
	case kind == grid.Special:
		tiles.SetPortal(at, grid.Teleport{To: s.randomTile()})
	default:
		tiles.Set(at, kind)
	}
	s.BeginEdit().SetTiles(tiles)
}

func (s session) toggleAgent() {
	if crowd, ok := s.Current.Run().(mode.Populated); ok {
		if values, err := crowd.Toggle(s.randomTile()); err == nil {
			s.BeginEdit().SetAgents(values)
		}
	}
}

func (s session) open(name string, data []byte) error {
	s.Open(&setting.File{Path: "/somewhere/" + name, Data: data})
	return s.FinishLoading()
}

func (s session) openAFile() {
	var file bytes.Buffer
	name := pick(s, "file", "a.scen", "a.png", "plan.txt", "learned")
	switch name {
	case "plan.txt":
		for step := range 3 {
			fmt.Fprintf(&file, "%d:(%v),(%v),\r\n", step, s.randomTile(), s.randomTile())
		}
	case "a.scen":
		size := s.Current.Setup().Tiles.Size
		for range 2 {
			from := s.randomTile()
			to := s.randomTile()
			fmt.Fprintln(&file, 0, "a", size.W, size.H, from.X, from.Y, to.X, to.Y, "1\r")
		}
	case "a.png":
		size := s.Current.Setup().Tiles.Size
		floor := image.NewGray(image.Rect(0, 0, size.W, size.H))
		draw.Draw(floor, floor.Rect.Inset(1), image.White, image.Point{}, draw.Src)
		_ = png.Encode(&file, floor)
	default:
		outcome(s.Current.Run())
		saves := s.Current.Saves()
		i := max(0, slices.IndexFunc(saves, func(save workspace.Save) bool { return save.Stem == "save" }))
		name += saves[i].Ext
		_ = saves[i].Write(&file)
	}
	_ = s.open(name, append([]byte{}, file.Bytes()...)) // a refusal changes nothing
}

func (s session) wander() {
	switchTab := func() { s.SwitchTo(s.Tabs[rapid.IntRange(0, len(s.Tabs)-1).Draw(s.t, "tab")]) }
	moveEnds := func() { s.BeginEdit().MoveEnds(s.randomTile(), s.randomTile()) }
	for _, t := range s.Tabs {
		s.Current = t
		for _, name := range []string{"size", "max-events", "episodes", "iterations", "max-ticks"} {
			if d := t.Settings().Find(name); d != nil {
				s.change(setting.Values{name: s.randomValue(d)})
			}
		}
	}
	switchTab()
	actions := []func(){
		s.changeASetting, s.changeASetting, s.changeASetting, s.changeASetting,
		s.draw, s.toggleAgent, s.openAFile, moveEnds, switchTab,
	}
	for range rapid.IntRange(1, 14).Draw(s.t, "actions") {
		actions[rapid.IntRange(0, len(actions)-1).Draw(s.t, "action")]()
		s.Advance(0, job.SliceOf(time.Millisecond))
	}
}

// outcome finishes a run, and returns its result or its error.
func outcome(run mode.Run) string {
	if run == nil {
		return "no run"
	}
	for !run.Status().Finished() {
		if err := run.Advance(mode.FlatOut, job.Slice{}); err != nil {
			return strings.ReplaceAll(err.Error(), "/somewhere/", "")
		}
	}
	if run.Report().Headline == "The robots cannot go" {
		return "no way"
	}
	return clitest.WithoutTimes(string(gridtest.Must(json.Marshal(run.Result()))))
}

// resultOf runs a setup from its start.
func resultOf(s setup.Setup) string {
	run, err := gridtest.Must(catalog.All.Find(s.Schema.Command)).Start(mode.Request{Setup: s})
	if err != nil {
		return strings.ReplaceAll(err.Error(), "/somewhere/", "")
	}
	defer run.Close()
	return outcome(run)
}

func (s session) expect(way string, err error, got, want setup.Setup) {
	if err != nil || !got.Equal(want) {
		s.t.Fatalf("%s: %v\n got %v\nwant %v", way, err, describe(got), describe(want))
	}
	gotResult := resultOf(got)
	wantResult := resultOf(want)
	if gotResult != wantResult {
		s.t.Fatalf("%s:\n got %s\nwant %s", way, gotResult, wantResult)
	}
}

func TestAnyStateComesBackFromAFileALinkAndAReload(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newSession(t)
		s.wander()

		var file bytes.Buffer
		saveErr := s.Current.Saves()[0].Write(&file)
		opened := newSession(t)
		err := cmp.Or(saveErr, opened.open("a.toml", file.Bytes()))
		s.expect("a file", err, opened.Current.Setup(), s.Current.Setup())

		linked := newSession(t)
		s.Share(linked.OpenLink)
		err = linked.FinishLoading()
		s.expect("a link", err, linked.Current.Setup(), s.Current.Setup().WithoutImage())

		reloaded := newSession(t)
		s.Snapshot().Store(func(stored string) bool {
			err = reloaded.Restore(stored)
			return true
		})
		for i, tab := range s.Tabs {
			s.expect("a reload of "+tab.Title, err, reloaded.Tabs[i].Setup(), tab.Setup())
		}
	})
}

func TestAnyTrainingComesBackFromItsCheckpoint(t *testing.T) {
	trained := 0
	rapid.Check(t, func(t *rapid.T) {
		s := newSession(t)
		s.SwitchTo(s.Tabs[len(s.Tabs)-1])
		s.change(setting.Values{"map": pick(s, "map", "empty", "blocks"), "size": "240x120"})
		s.change(setting.Values{"controller": "learner", "iterations": "2", "max-ticks": "20", "episodes": "2"})
		for range rapid.IntRange(0, 4).Draw(t, "changes") {
			pick(s, "change", s.changeASetting, s.changeASetting, s.draw)()
		}
		s.Current.Reset()
		original := s.Current.Setup()
		want := outcome(s.Current.Run())
		saves := s.Current.Saves()
		checkpoint := saves[len(saves)-1]
		var file bytes.Buffer
		if checkpoint.Ext != ".run" || !strings.HasPrefix(want, "{") || checkpoint.Write(&file) != nil {
			return // it could not train
		}
		trained++

		opened := newSession(t)
		if err := opened.open("a.run", file.Bytes()); err != nil {
			t.Fatal(err)
		}
		// A checkpoint does not say how to show and score its policy.
		use := setting.Values{"episodes": original.Value("episodes"), "world": original.Value("world")}
		opened.change(use)
		for _, d := range original.Pinned().Settings().InRoles(setting.Restart, setting.NoControl, setting.Source) {
			if got := opened.Current.Setup().Value(d.Name); got != d.Value.String() && !notOfTraining[d.Name] {
				t.Fatalf("%s is %s, want %s", d.Name, got, d.Value)
			}
		}
		if got := outcome(opened.Current.Run()); got != want {
			t.Fatalf(" got %s\nwant %s", got, want)
		}
	})
	if trained < 30 {
		t.Errorf("only %d trained", trained)
	}
}

var notOfTraining = map[string]bool{"from": true, "gain": true, "train-further": true, "maps": true}

func describe(s setup.Setup) string { return fmt.Sprint(s.Start, s.Goal, s.Fault, s.Link()) }
