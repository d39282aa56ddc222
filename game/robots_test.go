package game

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"pathlab/game/ui"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

const roomYAML = "image: room.pgm\nresolution: 0.05\norigin: [-3, -1, 0]\nnegate: 0\n" +
	"occupied_thresh: 0.65\nfree_thresh: 0.196"

var roomImage = "P5 120 60 255\n" + strings.Repeat("\xFE", 120*60)

func (u *user) figure(label string) string {
	u.t.Helper()
	for _, f := range u.tab().Report().Figures {
		if f.Label == label {
			return f.Value
		}
	}
	u.t.Fatalf("there is no figure %q", label)
	return ""
}

func newRobotsUser(t *testing.T, settings string) *user {
	u := newUser(t)
	u.drop("robots.toml", "mode = 'robots'\ncontroller = 'follow'\n"+settings)
	return u
}

func TestAROSMapOpensWithItsImageTogetherOrAfter(t *testing.T) {
	u := newRobotsUser(t, "map = 'empty'\nspacing = 40")
	u.drop("room.yaml", roomYAML)
	u.expect(u.Message(), "needs its image. Now open or drop room.pgm")
	u.drop("room.pgm", roomImage)
	u.expect(u.Message(), "A pixel is 0.05 m")
	u.expect(u.value("spacing")+" "+u.value("origin"), "auto -3,-1,0")

	start := u.tab().Setup().Start
	u.drag(u.tile(start.X, start.Y), u.tile(20, 29))
	u.expect(u.value("start"), "-1.975,0.525")
	u.enter("size", "240x120")
	u.expect(u.value("start")+" at "+u.value("resolution"), "-1.975,0.525 at 0.025")
	u.reload()
	u.finish()
	u.expect(u.Title()+u.figure("Spacing error"), "arrived")
	u.expect(u.figure("Spacing error"), " m")

	together := newUser(t)
	image := &setting.File{Path: "room.pgm", Data: []byte(roomImage)}
	together.Open(image, &setting.File{Path: "room.yaml", Data: []byte(roomYAML)})
	together.settle()
	together.expect(together.Message(), "Opened room.yaml as a 120x60 map")
}

func TestASmallImageOpensSoThatItCanBeScaled(t *testing.T) {
	u := newRobotsUser(t, "")
	u.drop("small.pgm", "P5 12 6 255\n"+strings.Repeat("\xFE", 12*6))
	u.expect(u.tab().Report().Detail, "enlarge it with Size")
	u.enter("size", "600x300")
	u.finish()
	u.expect(u.Title(), "The formation arrived")
}

func TestAFormationThatDoesNotFitIsStillDrawn(t *testing.T) {
	u := newRobotsUser(t, "map = 'arena'\nstart = [400, 160]")
	u.expect(u.Title(), "This cannot run")
	if u.tab().Drawer() == nil {
		t.Error("nothing shows what is in the way")
	}
}

func TestAWallAcrossATrailStartsTheEpisodeAgain(t *testing.T) {
	u := newRobotsUser(t, "map = 'empty'")
	ticks := func() int { return gridtest.Must(strconv.Atoi(u.figure("Ticks"))) }
	u.until("a trail", func() bool { return ticks() > 80 })
	u.drag(u.tile(600, 130), u.tile(600, 170))
	if ticks() < 80 {
		t.Error("a wall ahead should let them carry on")
	}
	u.drag(u.tile(200, 130), u.tile(200, 170))
	if ticks() > 40 {
		t.Error("the replay would cross the wall")
	}
	u.finish()
	edit := u.space.BeginEdit()
	edit.MoveEnds(u.tab().Setup().Start, grid.Pos{X: 700, Y: 60})
	u.space.Advance(0, job.SliceOf(time.Hour))
	if verdict := u.tab().Report().Verdict; verdict.Tone != view.Neutral {
		t.Errorf("the old verdict stays: %v", verdict)
	}
}

func TestScrubbingMovesEveryFigure(t *testing.T) {
	u := newRobotsUser(t, "map = 'gap'")
	u.finish()
	end := u.tab().Report()
	u.tab().Seek(0.1)
	early := u.tab().Report()
	for _, i := range []int{0, 2, 3} {
		if early.Figures[i] == end.Figures[i] {
			t.Errorf("%v did not move", early.Figures[i])
		}
	}
	if len(early.Charts[0].Series[0].Points) >= len(end.Charts[0].Series[0].Points) {
		t.Error("the chart did not move")
	}
}

func TestEveryLinkOfARingIsChartedInOneBand(t *testing.T) {
	u := newRobotsUser(t, "map = 'empty'\nformation = 'ring'\nrobots = 6")
	u.finish()
	chart := u.tab().Report().Charts[0]
	for _, series := range chart.Series {
		for _, p := range series.Points {
			if p.Y < chart.Rules[0].At || p.Y > chart.Rules[1].At {
				t.Fatalf("%v is outside %v, with %s in range", p, chart.Rules, u.figure("Every pair in range"))
			}
		}
	}
}

func TestRobotsSayThatTheirGoalIsTooNarrow(t *testing.T) {
	u := newRobotsUser(t, "map = 'empty'\nsize = '800x300'\ngoal = [790, 10]\n"+
		"goal-radius = 40\ntolerance = 2\nspacing = 90")
	u.finish()
	u.expect(u.Title(), "The goal is too narrow")
}

func TestAnArrowKeyStartsAPausedRunAndDrivingToTheGoalEndsIt(t *testing.T) {
	u := newRobotsUser(t, "map = 'empty'\nrobots = 1\nstart = [100, 150]\ngoal = [200, 150]")
	u.press("r")
	for range 400 {
		u.tick(ui.Input{Arrows: sprites.Pt(0, -1)})
	}
	u.expect(u.Title(), "The robot arrived")
}

func TestASelectedRobotShowsItsSensesAndItsProbabilities(t *testing.T) {
	u := newRobotsUser(t, "map = 'empty'\nrobots = 1\nstart = '100,150'\ngoal = '300,150'")
	u.click("controller", "neural")
	u.finish()
	edition := u.tab().Setup().Tiles
	u.tab().Playing = false
	u.tab().Run().(mode.Timeline).Seek(0)
	u.drag(u.tile(100, 150))
	u.expect(u.figure("Its goal"), "200 px, 0°")
	total := 0
	for _, row := range u.tab().Report().Table.Rows[1:] {
		for _, cell := range row[1:] {
			percent, _ := strconv.Atoi(cell)
			total += percent
		}
	}
	if total < 95 || total > 105 || u.tab().Setup().Tiles != edition {
		t.Errorf("the probabilities add up to %d%%, or the click drew a wall", total)
	}
	u.drag(u.tile(100, 150))
	if len(u.tab().Report().Table.Rows) > 0 {
		t.Error("a second click leaves it selected")
	}
}

func TestANetworkTrainsInTheWindowAndThenCopesWithAnEdit(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	u := newUser(t)
	u.press("5")
	u.expect(u.value("map")+", "+u.value("controller"), "course, neural")
	u.click("Train")
	u.until("an iteration", func() bool { return u.tab().Status().Cancellable && u.tab().Status().Progress > 0 })
	u.expect(u.tab().Report().Charts[0].Title, "in validation")
	if editable(u.tab()) {
		t.Error("the courses are not side by side")
	}
	u.tab().CancelTraining()
	u.until("the policy", func() bool { return u.tab().Status().Phase == "Driving" })
	trained := u.figure("Trained for")
	usual := u.tab().Speed
	u.drag(u.tile(400, 20), u.tile(400, 60))
	u.finish()
	u.expect(u.figure("Trained for"), trained)

	u.tab().Speed = usual
	u.click("Train further")
	u.until("more training", func() bool { return u.tab().Status().Cancellable })
	u.expect(u.figure("Iteration"), "of 600")
}
