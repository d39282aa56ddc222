package game

import (
	"bytes"
	"image/gif"
	"os"
	"testing"

	"pathlab/game/ui"
	"pathlab/internal/setup/setting"
)

const swarmOnField = "mode = 'swarm'\nplace = '0,0:5,5 1,1:6,6 2,2:7,6'\n" + field

func TestTheAgentToolDragsAndRemovesWithoutRecolouring(t *testing.T) {
	u := newUser(t)
	u.drop("swarm.toml", swarmOnField)
	u.press("r")
	u.click("Agent")
	u.drag(u.tile(1, 1), u.tile(2, 1), u.tile(3, 1))
	u.expectValue("place", "0,0:5,5 3,1:6,6 2,2:7,6")
	u.drag(u.tile(3, 1), u.tile(4, 1), u.tile(3, 1)) // back to where it was, which is still no click
	u.expectValue("place", "0,0:5,5 3,1:6,6 2,2:7,6")
	u.drag(u.tile(0, 0))
	u.expectValue("place", "3,1:6,6 2,2:7,6")
	u.expectValue("colours", "1 2")
	u.reload()
	u.press("r")
	u.expectValue("colours", "1 2")
	u.click("Agent")
	u.drag(u.tile(9, 0))
	u.expectValue("colours", "1 2 0")
}

func TestAShortScenarioSetsAgents(t *testing.T) {
	u := newUser(t)
	u.drop("swarm.toml", "mode = 'swarm'\nmap = 'field.map'\n"+field)
	u.drop("two.scen", "0 field.map 11 7 0 0 3 0 3\n0 field.map 11 7 5 5 6 5 1")
	u.expectValue("agents", "2")
	u.expect(u.Message(), "Agents is set to 2")
	u.enter("agents", "5")
	u.click("Use 2 agents")
	u.expectValue("agents", "2")
	u.drop("other.scen", "0 maps/other.map 11 7 0 0 3 0 3\n0 maps/other.map 11 7 5 5 6 5 1")
	u.expect(u.Message(), `other.scen is for "other.map", but the map is field.map`)
}

func TestAScenarioBringsItsMap(t *testing.T) {
	const tiles, scenario = "height 1\nwidth 3\nmap\n...", "0 maps/row.map 3 1 0 0 2 0 2"
	u := newUser(t)
	u.Open(&setting.File{Path: "a.scen", Data: []byte(scenario)}, &setting.File{Path: "row.map", Data: []byte(tiles)})
	u.settle()
	u.finish()
	u.expect(u.Title(), "1 of 1 lengths match")

	u = newUser(t)
	folder := t.TempDir()
	if err := os.WriteFile(folder+"/row.map", []byte(tiles), 0o644); err != nil {
		t.Fatal(err)
	}
	u.drop(folder+"/a.scen", scenario)
	u.expectValue("map", "row.map")
	u.press("ctrl+z")
	u.expectValue("map", "terrain")
	u.expectValue("scen", "")
}

// faultyPlan has a swap at step 2, and a jump at step 4.
const faultyPlan = `Agent 0: (0,0)->(0,1)->(0,2)->(0,3)->(2,3)->(3,3)->
Agent 1: (0,3)->(0,2)->(0,1)->(0,0)->`

func TestADroppedPlanIsCheckedAndItsConflictsVisited(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", field)
	u.drop("paths.txt", faultyPlan)
	u.expect(u.Title(), "Swarm · Invalid plan: 2 conflicts")
	u.press("r")
	for _, c := range []struct{ button, want string }{
		{"Next conflict", "At step 2, agents 0 and 1 swap 1,0 and 2,0."},
		{"Next conflict", "At step 4, agent 0 jumps from 3,0 to 3,2."},
		{"Next conflict", "At step 2"},
		{"Previous conflict", "At step 4"},
	} {
		u.click(c.button)
		u.expect(u.tab().Report().Detail, c.want)
		u.expect(c.want, "step "+u.figure("Step"))
	}
	if u.tab().Playing {
		t.Error("it plays on")
	}
	u.drop("notes.txt", "Dear diary")
	u.expect(u.Message(), "notes.txt: line 1: not a multi-agent plan")
	u.expectValue("replay", "paths.txt")
}

func TestAReplayCanBeRecorded(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", field)
	u.drop("paths.txt", faultyPlan)
	u.press("r", "g", " ")
	u.until("the plan end", func() bool { return u.tab().Status().Done })
	u.press("g")
	for name, data := range u.saved {
		if recording, err := gif.DecodeAll(bytes.NewReader(data)); err != nil || len(recording.Image) < 5 {
			t.Error(name, err)
		}
	}
	if len(u.saved) != 1 {
		t.Errorf("%d files were saved", len(u.saved))
	}
}

func TestAJumpBringsTheConflictIntoView(t *testing.T) {
	u := newUser(t)
	u.drop("large.toml", "mode = 'swarm'\nmap = 'open'\nsize = '300x300'")
	u.drop("plan.txt", "0:(290,5),(292,5),\n1:(291,5),(291,5),")
	u.click("Next conflict")
	u.tick(ui.Input{})
	maps := u.workbench.maps
	at := u.tile(291, 5).Mul(1 / u.scale)
	if maps.view.Zoom < 10 || at.Sub(maps.frame.Centre()).Length() > 2 {
		t.Errorf("the conflict is at %v, in %v, at a zoom of %v", at, maps.frame, maps.view.Zoom)
	}
}

func TestAReplayIsASetupLikeAnyOther(t *testing.T) {
	const valid, invalid = "The plan is valid", "Invalid plan: 1 conflict"
	u := newUser(t)
	u.drop("field.toml", field)
	u.drop("plan.txt", "0:(0,0),\r\n1:(1,0),\r\n2:(2,0),\r\n3:(3,0),")
	u.finish()
	u.expect(u.Title(), valid)
	u.drag(u.tile(2, 0)) // a press does not paint until a tool is chosen
	u.expect(u.Title(), valid)
	u.click("Wall")
	u.drag(u.tile(2, 0))
	u.expect(u.Title(), invalid)
	u.expect(u.figure("Step"), "3")
	u.expectValue("place", "")

	u.press("ctrl+s")
	u.click("Share")
	u.press("ctrl+z")
	u.expect(u.Title(), valid)
	u.press("ctrl+z")
	u.expectValue("replay", "")
	u.press("ctrl+y", "ctrl+y")
	u.expect(u.Title(), invalid)
	u.reload()
	u.settle()
	u.expect(u.Title(), invalid)

	fromFile := newUser(t)
	fromFile.drop("saved.toml", string(u.saved["pathlab-setup.toml"]))
	u.expect(fromFile.Title(), invalid)
	fromLink := newUser(t)
	fromLink.OpenPage("", u.page.shared)
	fromLink.settle()
	u.expect(fromLink.Title(), invalid)

	u.click("Agent")
	u.drag(u.tile(5, 5))
	u.expect(u.Message(), "come from a plan")
	u.click("Stop using the replay")
	u.expect(u.Title(), "on the way")
}

func TestAJamIsNamedAndItsRemedyWorks(t *testing.T) {
	u := newUser(t)
	u.drop("jam.toml", "mode = 'swarm'\nmap = 'maze'\nsize = '21x21'\nagents = 20\nbeta = 20")
	u.press("+", "+", "+", "+", "+")
	u.until("a jam", func() bool { return u.tab().Report().Headline == "The swarm is jammed" })
	u.expect(u.tab().Report().Detail, "a lower β")
	run := u.tab().Run()
	u.click("Lower β to 2")
	u.finish()
	u.expect(u.Title(), "Every agent arrived")
	if u.tab().Run() != run {
		t.Error("the run started again")
	}
}
