package game

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/mode"
	"pathlab/internal/setup/setting"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// The tests here follow the user's work through changes, reloads and links.

func (u *user) value(name string) string { return u.tab().Setup().Value(name) }

// expectValue checks a setting of the tab on show.
func (u *user) expectValue(name, want string) {
	u.t.Helper()
	if got := u.value(name); got != want {
		u.t.Errorf("%s is %q, want %q", name, got, want)
	}
}

// asked returns what the open question says would be lost, and cancels it.
func (u *user) asked() string {
	u.t.Helper()
	if len(u.overlays.dialogs) != 1 {
		u.t.Fatal("nothing was asked")
	}
	detail := u.overlays.dialogs[0].(*confirmation).Detail
	u.click("Cancel")
	return detail
}

func TestAReloadKeepsEveryTabAsItWas(t *testing.T) {
	u := newUser(t)
	u.click("compare")
	u.press("2")
	u.enter("beta", "2")
	u.press("5")
	u.click("controller", "potential")
	if u.page.asks {
		t.Error("there is nothing to lose")
	}
	u.reload()
	u.settle()
	u.expectValue("controller", "potential")
	u.expectValue("map", "course")
	u.expectValue("start", "auto")
	u.press("2")
	u.expectValue("beta", "2")
	u.press("1")
	u.expectValue("compare", "false")
	u.expectValue("map", "terrain")
}

func TestAStateThatCannotRunComesBack(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", "planner = 'jps'\nmoves = 8\n"+field)
	u.click("Water")
	u.drag(u.tile(8, 0))
	if !u.page.asks {
		t.Error("closing the page would lose the drawing unasked")
	}
	u.click("Share")
	u.press("ctrl+s")
	for _, comeBack := range []func(){
		u.reload,
		func() { u.space.OpenLink(u.page.shared) },
		func() { u.drop("saved.toml", string(u.saved["pathlab-setup.toml"])) },
	} {
		comeBack()
		u.settle()
		u.expect(u.Title(), "This cannot run")
		if u.tab().Setup().Tiles.At(grid.Pos{X: 8}) != grid.Water {
			t.Error("the drawing is gone")
		}
		u.press("ctrl+s")
		u.drop("other.toml", "mode = 'plan'")
	}
}

func TestAnotherLinkAsksBeforeItReplacesADrawing(t *testing.T) {
	u := newUser(t)
	u.drag(u.tile(20, 18), u.tile(24, 18))
	u.reload()
	u.space.OpenLink("mode=swarm&map=maze")
	u.settle()
	u.expect(u.asked(), "the map that you drew")
	u.expect(u.Title(), "Single")
}

func TestALinkAfterAMovingAIMapOpens(t *testing.T) {
	u := newUser(t)
	u.drop("a.map", "height 2\nwidth 3\nmap\n...\n.@.")
	u.click("map", "maze", "Share")
	friend := newUser(t)
	friend.space.OpenLink(u.page.shared)
	friend.settle()
	friend.expectValue("map", "maze")
	if message := friend.Message(); message != "" {
		t.Errorf("the link gave the message %q", message)
	}
}

func TestAScenarioTravelsWithItsSwarm(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", "mode = 'swarm'\nagents = 2\n"+field)
	u.drop("/far/away/a.scen", "0 a 11 7 0 0 3 0 3\n0 a 11 7 5 5 6 5 1")
	u.press("ctrl+s")
	u.click("Share")
	saved := string(u.saved["pathlab-setup.toml"])
	for _, open := range []func(*user){
		func(friend *user) { friend.drop("a.toml", saved) },
		func(friend *user) { friend.space.OpenLink(u.page.shared) },
		func(friend *user) { friend.OpenPage(u.page.stored, "") },
	} {
		friend := newUser(t)
		open(friend)
		friend.settle()
		friend.expect(friend.tab().Run().(mode.Populated).Pin()["place"], "0,0:3,0 5,5:6,5")
	}
	if strings.Contains(saved+u.page.shared, "away") {
		t.Error("the path went with it")
	}
}

func TestPlacedAgentsAreNotLostUnasked(t *testing.T) {
	u := newUser(t)
	u.drop("swarm.toml", "mode = 'swarm'\nplace = '0,0:5,5'\n"+field)
	u.press("r")
	u.click("Agent")
	u.drag(u.tile(9, 0))
	placed := u.value("place")
	u.expect(u.value("agents"), "2")

	u.enter("agents", "5")
	u.expect(u.asked(), "the agents that you placed in Swarm")
	u.press("1", "n")
	u.expect(u.asked(), "the agents that you placed in Swarm")

	u.click("Wall")
	u.drag(u.tile(9, 0))
	u.press("2")
	u.expect(fmt.Sprint(u.tab().Report().Figures), "0 of 1} {Left out, under a wall 1}")
	u.press("ctrl+z")
	u.expect(u.tab().Report().Figures[0].Value, "of 2")

	u.press("n")
	u.click("Replace")
	u.press("ctrl+z")
	u.expect(u.value("place"), placed)
	u.press("ctrl+z")
	u.expectValue("place", "0,0:5,5")
}

func TestRandomAgentsStayThroughAnEdit(t *testing.T) {
	u := newUser(t)
	u.press("2")
	before := u.tab().Run().(mode.Populated).Pin()["place"]
	u.click("Grass")
	u.drag(u.tile(0, 0), u.tile(39, 35))
	u.expect(u.value("place"), before)
}

func TestPlacedEndsStayOnTheirSpotOfAnImage(t *testing.T) {
	floor := image.NewGray(image.Rect(0, 0, 120, 80))
	draw.Draw(floor, floor.Rect, image.White, image.Point{}, draw.Src)
	var encoded strings.Builder
	if err := png.Encode(&encoded, floor); err != nil {
		t.Fatal(err)
	}
	u := newUser(t)
	u.drop("floor.png", encoded.String())
	u.enter("cell", "4")
	start := u.tab().Setup().Start
	u.drag(u.tile(start.X, start.Y), u.tile(10, 7))
	u.reload()
	u.enter("cell", "8")
	u.click("Replace") // after a reload, any map from a file counts as drawn
	u.expectValue("start", "5,3")
	u.expectValue("map", "floor.png")
	u.enter("threshold", "100")
	u.expect(u.value("start"), "5,3")
	u.enter("cell", "2")
	u.expect(u.value("start"), "22,14")
}

func TestOnlyTrainTrains(t *testing.T) {
	u := newUser(t)
	u.press("5")
	u.click("controller", "learner")
	u.finish()
	u.expect(u.Title(), "Ready to train")
	u.click("Train")
	u.until("some training", func() bool { return u.tab().Status().Progress > 0.05 })
	if !u.page.asks {
		t.Error("closing the page would lose the training unasked")
	}
	u.press(ui.Escape)
	policy := u.tab().Setup().File("from")

	for name, change := range map[string]func(){
		"R":        func() { u.press("r", " ") },
		"noise":    func() { u.space.Change(setting.Values{"noise": "0.1"}) },
		"a map":    func() { u.click("map", "slalom") },
		"a script": func() { u.click("controller", "follow", "controller", "learner") },
		"a reload": func() { u.reload() },
		"its file": func() { u.drop("mine.run", string(policy.Data)) },
	} {
		change()
		u.settle()
		if len(u.overlays.dialogs) > 0 {
			u.press(ui.Enter)
		}
		samePolicy := bytes.Equal(u.tab().Setup().File("from").Data, policy.Data)
		if u.tab().Status().Phase != "Driving" || !samePolicy {
			t.Fatalf("after %s: %s", name, u.Title())
		}
	}
	u.click("Train further")
	u.expect(u.Title(), "Training in 3 worlds")
	u.until("more training", func() bool { return u.tab().Status().Progress > 0.1 })
	u.enter("robots", "4")
	u.expect(u.tab().Report().Detail, "was trained with 3, not 4")
	u.click("Train afresh")
	u.expect(u.asked(), "the training in Robots")
}

func TestAFullStorageKeepsAllButTheTraining(t *testing.T) {
	u := newUser(t)
	u.page.room = 4000
	u.drop("train.toml", "mode = 'robots'\niterations = 60\nmap = 'slalom'")
	u.finish()
	if !u.page.asks {
		t.Error("a reload would lose the training unasked")
	}
	u.reload()
	u.settle()
	u.expect(u.Title(), "Ready to train in 3 worlds")
	u.expectValue("map", "slalom")
}

func TestATableSavedOnAnEditedMapOpensAnywhere(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", "mode = 'learn'\n"+field)
	u.drag(u.tile(5, 2), u.tile(5, 4))
	u.finish()
	u.click("Save", "Q-table (.qtable)")
	friend := newUser(t)
	friend.drop("mine.qtable", string(u.saved["pathlab-save.qtable"]))
	friend.finish()
	friend.expect(friend.Title(), "Learned the cheapest path · Path cost 2.8")
	friend.expect(fmt.Sprint(friend.tab().Report().Figures), "{Steps 0}")
}

func TestASolutionSavedWhileRefiningIsTheBestSoFar(t *testing.T) {
	u := newUser(t)
	const endless = "mode = 'swarm'\ncoordinator = 'lacam'\nagents = 200\nrefine = 1000"
	u.Open(&setting.File{Path: "a.toml", Data: []byte(endless)})
	u.until("refining", func() bool { return strings.Contains(u.Title(), "Refining") })
	solution := func() workspace.Save {
		saves := u.tab().Saves()
		return saves[len(saves)-1]
	}
	u.files.save(solution())
	text := string(u.saved["pathlab-solution.txt"])
	if !strings.HasPrefix(text, "0:(") || strings.Count(text, "\n") < 10 {
		t.Errorf("it saved %.50q", text)
	}
	clear(u.saved)
	u.drop("b.toml", "mode = 'swarm'\ncoordinator = 'lacam'\nplace = '0,0:1,0 1,0:0,0'\ntiles.rows = ['..']")
	u.files.save(solution())
	u.expect(u.Message(), "nothing to save")
	if len(u.saved) > 0 {
		t.Error("it saved a file")
	}
}

func TestADrawingOutlastsAReloadWhenAFileDoesNotFit(t *testing.T) {
	u := newUser(t)
	u.page.room = 8000
	u.drop("field.toml", field)
	noise := make([]byte, 8000)
	gridtest.Must(rand.NewChaCha8([32]byte{}).Read(noise))
	u.drop("big.pl", fmt.Sprintf("%% %x\n%s", noise, prolog.BFS))
	u.drag(u.tile(5, 2))
	drawn := u.tab().Setup().Tiles
	u.reload()
	if !u.tab().Setup().Tiles.Equal(drawn) {
		t.Error("the drawing is gone")
	}
}

func TestAMapKeepsItsNameThroughAReload(t *testing.T) {
	u := newUser(t)
	u.click("map", "maze")
	u.reload()
	u.expect(u.tab().Setup().MapName(), "maze")
	u.drop("floor.pgm", "P2 3 1 255 255 255 255")
	u.reload()
	u.expect(u.tab().Setup().MapName(), "floor.pgm")
}

func TestTheGoalIsDraggedByItsCloth(t *testing.T) {
	u := newUser(t)
	u.drop("large.toml", "map = 'open'\nsize = '200x200'\ngoal = [100, 100]")
	before := u.tab().Setup()
	cloth := u.tile(100, 100).Add(sprites.Pt(8, -11))
	u.drag(cloth, u.tile(150, 150))
	if after := u.tab().Setup(); after.Tiles != before.Tiles || after.Goal != (grid.Pos{X: 150, Y: 150}) {
		t.Errorf("the goal is at %v", after.Goal)
	}
}

func TestUndoAfterOpeningTheSameTilesLeavesEndsThatALinkGivesAgain(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", field)
	u.drag(u.tile(5, 2))
	u.click("Save", "Map, one pixel a tile (.png)")
	u.drop("same.png", string(u.saved["pathlab-map.png"]))
	u.press("ctrl+z")
	u.click("Share")
	friend := newUser(t)
	friend.OpenPage("", u.page.shared)
	friend.settle()
	sent, got := u.tab().Setup(), friend.tab().Setup()
	if got.Start != sent.Start || got.Goal != sent.Goal {
		t.Errorf("the start went from %v to %v", sent.Start, got.Start)
	}
}
