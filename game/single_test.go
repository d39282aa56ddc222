package game

import (
	"bytes"
	"image/gif"
	"os"
	"path/filepath"
	"testing"

	"pathlab/game/ui"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

func TestThePlanFollowsTheBrushAndUndo(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", field)
	u.drag(u.tile(5, 2), u.tile(5, 4))
	u.expect(u.Title(), "Cost 2.8")
	u.press("ctrl+z")
	u.expect(u.Title(), "Cost 2")
	u.press("ctrl+y")
	u.expect(u.Title(), "Cost 2.8")
	u.drag(u.tile(10, 3), u.tile(3, 3))
	u.expect(u.Title(), "Cost 0.6")
}

func TestAFastStrokeLeavesNoGap(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", "moves = 8\n"+field)
	u.drag(u.tile(2, 0), u.tile(9, 6))
	u.expect(u.Title(), "No path")
}

func TestSpecialsArePlacedByTwoClicksOrADrag(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", field)
	u.click("Teleport")
	u.drag(u.tile(1, 3))
	u.drag(u.tile(5, 3))
	u.expect(u.Title(), "Cost 1.2")
	u.click("Jump")
	u.drag(u.tile(6, 3), u.tile(9, 3))
	u.expect(u.Title(), "Cost 0.6")
}

func TestADrawnMapIsNotLostUnasked(t *testing.T) {
	u := newUser(t)
	u.drag(u.tile(20, 18), u.tile(24, 18))
	drawn := u.tab().Setup().Tiles
	u.press("n")
	u.click("Cancel")
	if u.tab().Setup().Tiles != drawn {
		t.Fatal("cancelling replaced the map")
	}
	u.RequestQuit()
	if u.quitting {
		t.Fatal("closing the window did not ask")
	}
	u.press(ui.Escape)
	u.press("ctrl+s")
	u.press("n")
	if u.tab().Setup().Tiles == drawn {
		t.Fatal("a saved map needs no question")
	}
	u.drop("again.toml", string(u.saved["pathlab-setup.toml"]))
	if u.tab().Setup().Tiles.At(grid.Pos{X: 22, Y: 18}) != grid.Obstacle {
		t.Error("the saved setup lost the wall")
	}
}

func TestABadFileOrValueLeavesTheWorkAlone(t *testing.T) {
	u := newUser(t)
	u.press("ctrl+s")
	u.click("Save", "Map, one pixel a tile (.png)")
	before := u.tab().Setup().Tiles
	whole := string(u.saved["pathlab-map.png"])
	for _, c := range []struct{ name, contents, want string }{
		{"empty.png", "", "empty.png: the file is empty"},
		{"cut.png", whole[:len(whole)/2], "cut short"},
		{"notes.pdf", "%PDF", "not a map"},
		{"huge.map", "height 9000\nwidth 9000\nmap", "4096x4096"},
		{"new.toml", "version = 9", "version 9"},
		{"wrong.scen", "0 a 1 1 0 0 0 0 0", "for a 1x1 map"},
	} {
		u.drop(c.name, c.contents)
		u.expect(u.Message(), c.want)
	}
	u.enter("weight", "-3")
	u.expect(u.Message(), "from 0 to 1000")
	u.finish()
	if u.tab().Setup().Tiles != before {
		t.Error("the map changed")
	}
	u.expect(u.Title(), "A* found a path")
}

func TestTheTimelineScrubsAndStepSteps(t *testing.T) {
	u := newUser(t)
	u.press("r")
	u.press(".", ".", ".")
	u.expect(u.tab().Report().Figures[2].Value, "3")
	bar := u.ui.Places["timeline"]
	u.drag(bar.Centre(), bar.Max())
	if !u.tab().Status().Done {
		t.Error("the end of the timeline is not the end of the run")
	}
	u.drag(bar.Centre(), bar.Min())
	u.expect(u.Title(), "searching")
}

func TestTheWheelZoomsAtThePointer(t *testing.T) {
	u := newUser(t)
	u.pointer = u.tile(30, 7)
	before := u.workbench.maps.view.Zoom
	u.tick(ui.Input{Wheel: 3})
	after := u.workbench.maps.view.Zoom
	drift := u.tile(30, 7).Sub(u.pointer).Length()
	if after <= before || drift > 1e-6 {
		t.Errorf("zoom %v, and the tile moved to %v", after, u.tile(30, 7))
	}
}

func TestRecordingSurvivesASwitchOfPlanner(t *testing.T) {
	u := newUser(t)
	u.press("g")
	u.click("planner", "bfs")
	u.until("the path", func() bool { return u.tab().Report().Tone != view.Neutral })
	u.click("View bfs.pl")
	u.press(ui.Escape)
	u.press("g")
	u.expect(u.Message(), "Saved pathlab-plan.gif")
	recording := gridtest.Must(gif.DecodeAll(bytes.NewReader(u.saved["pathlab-plan.gif"])))
	if frames := len(recording.Image); frames < 20 {
		t.Errorf("%d frames", frames)
	}
}

func TestAPausedWindowGoesIdle(t *testing.T) {
	u := newUser(t)
	u.press(" ")
	u.until("idleness", u.Idle)
	u.pointer = sprites.Pt(500, 300)
	u.tick(ui.Input{})
	if u.Idle() {
		t.Error("the pointer did not wake it")
	}
}

func TestTheChooserSavesOpensAndAsksBeforeOverwriting(t *testing.T) {
	u := newDesktopUser(t, nil)
	u.drop("field.toml", field)
	for range 2 {
		u.press("ctrl+s")
		u.press("m", "é", ui.Enter)
	}
	u.click("Replace")
	if _, err := os.Stat("mé.toml"); err != nil {
		t.Fatal(err)
	}
	u.press("n")
	u.press("ctrl+o")
	u.click("mé.toml")
	u.finish()
	u.expect(u.Title(), "Cost 2")
}

func TestEveryPublicImageOpensOrSaysWhy(t *testing.T) {
	u := newUser(t)
	for _, path := range gridtest.Must(filepath.Glob(gridtest.Data(t, "png", "*.png"))) {
		u.drop(filepath.Base(path), string(gridtest.Must(os.ReadFile(path))))
		u.expect(u.Message(), "The cell size is")
		u.finish()
		u.expect(u.Title(), "found a path")
	}
}

func TestARecordingNeverDrawsTheLastRunOnTheNextMap(t *testing.T) {
	u := newUser(t)
	u.drop("large.toml", "mode = 'plan'\nsize = '200x200'")
	u.drop("small.toml", "mode = 'plan'\nsize = '8x8'")
	u.press("g")
	u.slice = -1 // every slice is spent before the run gets any of it
	for _, keys := range [][]ui.Key{{"ctrl+z"}, {"ctrl+y"}, {"g"}, {"ctrl+z", ".", "g"}} {
		if u.files.recorder != nil {
			u.files.recorder.frames = 0 // a frame is due
		}
		u.tick(ui.Input{Keys: keys})
	}
	size := u.tab().Setup().Tiles.Size
	recording := u.files.recorder != nil
	if size.W != 200 || !recording || u.files.recorder.frames == 0 {
		t.Errorf("recording %v on %v", recording, size)
	}
}

func TestNothingIsSavedOfAMapThatChangedBehindTheChooser(t *testing.T) {
	u := newDesktopUser(t, nil)
	u.press("ctrl+s")
	u.drop("field.toml", field)
	u.press("a", ui.Enter)
	u.expect(u.Message(), "the map changed")
	if saved := gridtest.Must(os.ReadDir(".")); len(saved) > 0 {
		t.Errorf("saved %v", saved)
	}
}
