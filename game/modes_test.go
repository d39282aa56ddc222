package game

import (
	"fmt"
	"os"
	"testing"

	"pathlab/game/ui"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup/setting"
	"pathlab/sprites"
)

func TestAgentsAreAddedDraggedAndRemoved(t *testing.T) {
	u := newUser(t)
	u.drop("swarm.toml", "mode = 'swarm'\nplace = '0,0:5,5 1,1:6,6'\n"+field)
	u.press("r")
	placed := func() string { return u.bench.Settings().Find("place").Value.String() }
	u.click("Agent")
	u.drag(u.tile(9, 0))
	u.expect(placed(), "0,0:5,5 1,1:6,6 9,0:")
	u.drag(u.tile(9, 0))
	u.drag(u.tile(0, 0))
	u.click("Move")
	u.drag(u.tile(1, 1), u.tile(3, 2))
	u.drag(u.tile(6, 6), u.tile(7, 4))
	if placed() != "3,2:7,4" {
		t.Errorf("the task is %q", placed())
	}
	u.press(" ")
	u.finish()
	u.expect(u.Title(), "Every agent arrived")
	u.enter("agents", "500")
	u.expect(u.Message(), "500 agents do not fit")
	u.expect(placed(), "3,2:7,4")
}

func TestBetaActsWithoutARestart(t *testing.T) {
	u := newUser(t)
	u.press("2")
	run := u.bench.run
	u.click("beta slider")
	if beta := u.bench.Settings().Find("beta").Value.String(); beta != "12" && beta != "13" || u.bench.run != run {
		t.Errorf("β is %s, and the run restarted: %v", beta, u.bench.run != run)
	}
}

func TestTheLearnerRelearnsAfterPainting(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", "mode = 'learn'\n"+field)
	u.finish()
	u.expect(u.Title(), "Learned the cheapest path · Path cost 2")
	if u.bench.playing {
		t.Error("the playback should wait for Space")
	}
	u.click("Grass")
	u.drag(u.tile(1, 2), u.tile(9, 2))
	u.finish()
	u.expect(u.Title(), "Learned the cheapest path · Path cost 1.5")
}

func TestATrainedTableIsNotLostUnasked(t *testing.T) {
	u := newUser(t)
	u.press("3")
	u.finish()
	trained := u.bench.run
	for _, keys := range [][]ui.Key{{"r"}, {"1", "n"}} {
		u.press(keys...)
		u.click("Cancel")
	}
	if u.press("3"); u.bench.run != trained {
		t.Fatal("the table was discarded")
	}
	u.click("Save", "Q-table (.qtable)")
	u.press("r")
	u.expect(u.Title(), "Learning")
	u.drop("mine.qtable", string(u.files["pathlab-save.qtable"]))
	u.finish()
	u.expect(u.Title(), "Learned the cheapest path")
}

func TestTrainingCanBeCancelled(t *testing.T) {
	u := newUser(t)
	u.press("4")
	u.press(ui.Escape)
	u.until("the playback", func() bool { return u.bench.status().Phase == "Playback" })
	u.expect(fmt.Sprint(u.bench.report().Figures), "{Episodes 0}")
}

func TestArrowKeysDriveARobotAndTheOthersFollow(t *testing.T) {
	u := newUser(t)
	u.drop("empty.toml", "mode = 'robots'\nmap = 'empty'")
	for tick := range 400 {
		u.tick(ui.Input{Arrows: sprites.Pt(float64(tick/340), -1)})
	}
	u.expect(u.Title(), "You are driving")
	if figures := u.bench.report().Figures; figures[1].Value != "0" || figures[2].Value != "100%" {
		t.Errorf("%v", figures)
	}
}

func TestAWallAcrossTheWayKeepsTheTraining(t *testing.T) {
	u := newUser(t)
	u.drop("train.toml", "mode = 'robots'\ncontroller = 'learner'\niterations = 60\nside-by-side = false")
	u.finish()
	u.expect(u.Title(), "The formation arrived")
	trained := u.bench.run
	u.drag(u.tile(500, 0), u.tile(500, 299))
	u.expect(u.bench.report().Detail, "cannot reach")
	u.press("ctrl+z")
	u.finish()
	if u.expect(u.Title(), "The formation arrived"); u.bench.run != trained {
		t.Error("the training was discarded")
	}
	u.click("Save", "Training run (.run)")
	u.press("1")
	u.drop("mine.run", string(u.files["pathlab-save.run"]))
	u.finish()
	u.expect(u.Title(), "Robots · The formation arrived")
}

func TestOneControlSwitchesToAPlanOfTheSameTask(t *testing.T) {
	u := newUser(t)
	u.drop("swarm.toml", "mode = 'swarm'\nplace = '0,0:5,0 1,1:6,6'\n"+field)
	u.click("coordinator", "lacam")
	u.expect(u.Title(), "Planned for 2 agents · Sum of costs 15")
	if _, ok := u.Locate("timeline"); !ok {
		t.Error("there is no timeline")
	}
}

func TestTheWindowCarriesOnAfterABadProgram(t *testing.T) {
	u := newUser(t)
	u.drop("mine.pl", "l :- \\+l.\nplan(_, _, _) :- l.")
	u.expect(u.bench.report().Detail, "mine.pl: it ran out of stack")
	u.drop("mine.pl", "plan(S, G, P) :- visit(S, none), enqueue(S), dequeue(T), move(T, N), visit(N, T), enqueue(N), N = G, route(G, P).")
	u.finish()
	u.expect(u.Title(), "mine found a path")
	u.click("Stop using this file")
	u.finish()
	u.expect(u.Title(), "A* found a path")
}

func TestJumpPointsFollowAnEdit(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", "planner = 'jps'\nmoves = 8\n"+field)
	u.drag(u.tile(5, 0), u.tile(5, 3))
	u.expect(u.Title(), "JPS found a path · Cost 2.166")
	u.click("Water")
	u.drag(u.tile(8, 0))
	u.expect(u.bench.report().Detail, "one terrain")
	u.press("ctrl+z")
	u.finish()
	u.expect(u.Title(), "JPS found a path · Cost 2.166")
}

func TestTheWindowNeverSpoilsARunsFolder(t *testing.T) {
	folder, u := t.TempDir(), newUser(t)
	session := mode.NewSession(gridtest.Must(catalog.Find("robots train")))
	if session.Settings().Apply(setting.Values{"out": folder, "side-by-side": "false"}) != nil || session.Load(nil, func() {}) != nil || u.Show(session) != nil {
		t.Fatal("cannot start")
	}
	u.until("an iteration", func() bool { return u.bench.status().Progress > 0 })
	u.enter("robots", "4")
	again := mode.NewSession(session.Kind)
	if again.Settings().Apply(setting.Values{"out": folder, "resume": "true"}) != nil || again.Load(nil, func() {}) != nil {
		t.Fatal("cannot resume")
	}
	u.expect(again.Settings().Find("robots").Value.String(), "3")
}

func TestASetupKeepsItsScenario(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t)
	u.drop("field.toml", field)
	if err := os.WriteFile("a.scen", []byte("0 a 11 7 0 0 3 0 3"), 0o644); err != nil {
		t.Fatal(err)
	}
	u.Open(setting.File{Path: "a.scen"})
	u.settle()
	u.press("ctrl+s")
	u.press("n")
	u.drop("saved.toml", string(u.files["pathlab-setup.toml"]))
	u.finish()
	u.expect(u.Title(), "1 of 1 lengths match")
}
