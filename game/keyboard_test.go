package game

import (
	"slices"
	"strings"
	"testing"

	"pathlab/game/ui"
)

// tabTo presses Tab until a control has the keyboard.
func (u *user) tabTo(name string) {
	u.t.Helper()
	for range 100 {
		u.press(ui.Tab)
		if u.ui.Focused() == name {
			return
		}
	}
	u.t.Fatalf("Tab never comes to %q", name)
}

func TestTabComesToEveryControlAndBringsItIntoView(t *testing.T) {
	u := newUser(t)
	u.Resize(MinWidth, MinHeight, 1)
	u.press("5")
	var visited []string
	for u.press(ui.Tab); u.ui.Focused() != ""; u.press(ui.Tab) {
		u.tick(ui.Input{})
		visited = append(visited, u.ui.Focused())
		u.expectInView(u.ui.Focused())
	}
	for name := range u.ui.Controls() {
		if !slices.Contains(visited, name) && name != "timeline" { // which comes and goes
			t.Errorf("Tab passes over %q", name)
		}
	}
	u.press(ui.Tab.Shifted())
	if last := visited[len(visited)-1]; u.ui.Focused() != last {
		t.Errorf("Shift+Tab goes back to %q, not %q", u.ui.Focused(), last)
	}
}

func TestTheKeyboardAloneWorksEachKindOfControl(t *testing.T) {
	u := newUser(t)
	u.tabTo("planner")
	u.press(ui.Enter)
	u.tabTo("astar")
	u.press(ui.Down)
	u.press(" ")
	u.tabTo("weight slider")
	u.press(ui.Right)
	u.tabTo("compare")
	u.press(" ")
	u.tabTo("seed")
	u.press("4", "2", ui.Tab)
	s := u.tab().Setup()
	got := []string{s.Value("planner"), s.Value("weight"), s.Value("compare"), s.Value("seed")}
	u.expect(strings.Join(got, " "), "dijkstra 1.5 false 42")
}

func TestEnterOnCancelCancels(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", field)
	u.drag(u.tile(5, 2))
	drawn := u.tab().Setup().Tiles
	u.press("n")
	u.tabTo("Cancel")
	u.press(ui.Enter)
	if u.tab().Setup().Tiles != drawn || len(u.overlays.dialogs) > 0 {
		t.Error("the drawing is gone, or the question is not")
	}
}
