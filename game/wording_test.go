package game

import (
	"regexp"
	"testing"

	"pathlab/internal/setup/setting"
)

func TestAnErrorNamesControlsAndOffersItsMend(t *testing.T) {
	u := newUser(t)
	u.drop("field.toml", field)
	u.click("planner", "jps")
	u.expect(u.tab().Report().Detail, "JPS needs eight moves; set Moves to 8.")
	u.click("Set Moves to 8")
	u.finish()
	u.expect(u.tab().Report().Headline, "JPS found a path")

	u.press("2")
	u.click("coordinator", "lacam")
	u.expect(u.tab().Report().Detail, "LaCAM plans with four moves; set Moves to 4.")

	u.press("4")
	u.click("method", "dyna-q")
	u.expect(u.tab().Report().Detail, "Method: Dyna-Q remembers")
	u.click("Set Method to Q-learning")
	u.expect(u.tab().Report().Headline, "Learning")
}

func TestNoTooltipSpeaksInFlags(t *testing.T) {
	jargon := regexp.MustCompile(`--|\b(astar|jps|lacam|bfs|dfs)\b`)
	for _, tab := range newUser(t).space.Tabs {
		for _, s := range tab.Settings() {
			if tip := tab.InWords(s.Help); s.Role != setting.NoControl && jargon.MatchString(tip) {
				t.Errorf("%s in %s: %s", s.Name, tab.Title, tip)
			}
		}
	}
}
