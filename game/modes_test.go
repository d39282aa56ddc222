package game

import (
	"fmt"
	"os"
	"testing"

	"pathlab/game/ui"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/modes/robots"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/sprites"
)

func TestAgentsAreAddedDraggedAndRemoved(t *testing.T) {
	u := newUser(t)
	u.drop("swarm.toml", "mode = 'swarm'\nplace = '0,0:5,5 1,1:6,6'\n"+field)
	u.press("r")
	placed := func() string { return u.tab().Setup().Value("place") }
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
	u.click("Start again")
	u.expect(u.tab().Report().Detail, "500 agents do not fit")
	u.press("ctrl+z")
	u.expect(placed(), "3,2:7,4")
}

func TestBetaActsWithoutARestart(t *testing.T) {
	u := newUser(t)
	u.press("2")
	run := u.tab().Run()
	u.click("beta slider")
	beta := u.value("beta")
	restarted := u.tab().Run() != run
	if beta != "12" && beta != "13" || restarted {
		t.Errorf("β is %s, and the run restarted: %v", beta, restarted)
	}
}

func TestTheLearnerRelearnsAfterPainting(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", "mode = 'learn'\n"+field)
	u.finish()
	u.expect(u.Title(), "Learned the cheapest path · Path cost 2")
	if u.tab().Playing {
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
	trained := u.tab().Run()
	for _, keys := range [][]ui.Key{{"r"}, {"1", "n"}} {
		u.press(keys...)
		u.click("Cancel")
	}
	u.press("3")
	if u.tab().Run() != trained {
		t.Fatal("the table was discarded")
	}
	u.click("Save", "Q-table (.qtable)")
	u.press("r")
	u.expect(u.Title(), "Learning")
	u.drop("mine.qtable", string(u.saved["pathlab-save.qtable"]))
	u.finish()
	u.expect(u.Title(), "Learned the cheapest path")
}

func TestTrainingCanBeCancelled(t *testing.T) {
	u := newUser(t)
	u.press("4")
	u.press(ui.Escape)
	u.until("the playback", func() bool { return u.tab().Status().Phase == "Playback" })
	u.expect(fmt.Sprint(u.tab().Report().Figures), "{Episodes 0}")
}

func TestArrowKeysDriveARobotAndTheOthersFollow(t *testing.T) {
	u := newUser(t)
	u.drop("empty.toml", "mode = 'robots'\nmap = 'empty'")
	for tick := range 400 {
		u.tick(ui.Input{Arrows: sprites.Pt(float64(tick/340), -1)})
	}
	u.expect(u.Title(), "You are driving")
	if figures := u.tab().Report().Figures; figures[1].Value != "0" || figures[2].Value != "100%" {
		t.Errorf("%v", figures)
	}
}

func TestAWallAcrossTheWayKeepsTheTraining(t *testing.T) {
	u := newUser(t)
	u.drop("train.toml", "mode = 'robots'\ncontroller = 'learner'\niterations = 60\nside-by-side = false")
	u.finish()
	u.expect(u.Title(), "The formation arrived")
	trained := u.tab().Run()
	u.drag(u.tile(500, 0), u.tile(500, 299))
	u.expect(u.tab().Report().Detail, "cannot reach")
	u.press("ctrl+z")
	u.finish()
	u.expect(u.Title(), "The formation arrived")
	if u.tab().Run() != trained {
		t.Error("the training was discarded")
	}
	u.click("Save", "Training run (.run)")
	u.press("1")
	u.drop("mine.run", string(u.saved["pathlab-save.run"]))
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
	u.drop("small.toml", "memory-limit = 200")
	u.drop("mine.pl", "l :-  \\+l.\nplan(_, _, _) :- l.")
	u.expect(u.tab().Report().Detail, "recursion with no end")
	const search = `plan(S, G, P) :-
		visit(S, none), enqueue(S),
		dequeue(T), move(T, N), visit(N, T), enqueue(N),
		N = G, route(G, P).`
	u.drop("mine.pl", search)
	u.finish()
	u.expect(u.Title(), "mine found a path")
	u.click("Stop using the program")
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
	u.expect(u.tab().Report().Detail, "one terrain")
	u.press("ctrl+z")
	u.finish()
	u.expect(u.Title(), "JPS found a path · Cost 2.166")
}

func TestTheWindowNeverSpoilsARunsFolder(t *testing.T) {
	u := newUser(t)
	resolver := catalog.All.Resolver(setup.ReadFile)
	resolver.Outputs = setting.Set{} // as the command line's does, it lets a layer say what to write
	training := setting.Values{"out": t.TempDir(), "side-by-side": "false"}
	resolved := gridtest.Must(resolver.Resolve(robots.TrainKind.Schema, training))
	if err := u.Show(resolved.Setup); err != nil {
		t.Fatal(err)
	}
	u.until("an iteration", func() bool { return u.tab().Status().Progress > 0 })
	u.enter("robots", "2")
	u.click("Train afresh")
	u.until("an iteration", func() bool { return u.tab().Status().Progress > 0 })
	training["resume"] = "true"
	resumed := gridtest.Must(resolver.Resolve(robots.TrainKind.Schema, training))
	u.expect(resumed.Value("robots"), "3")
}

func TestASetupKeepsItsScenario(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t)
	u.drop("field.toml", field)
	if err := os.WriteFile("a.scen", []byte("0 a 11 7 0 0 3 0 3"), 0o644); err != nil {
		t.Fatal(err)
	}
	u.Open(&setting.File{Path: "a.scen"})
	u.settle()
	u.press("ctrl+s")
	u.press("n")
	u.drop("saved.toml", string(u.saved["pathlab-setup.toml"]))
	u.finish()
	u.expect(u.Title(), "1 of 1 lengths match")
}
