package formation

import (
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

func TestAGreedyTeamChangesNoTable(t *testing.T) {
	tables := gridtest.Must(NewTables(Guided{}, 3))
	e := posed()
	tables[0].Add(observe(Guided{}, e).State)
	team := gridtest.Must(Greedy(DefaultConfig(Guided{}), tables, e, random.New(1, 0)))
	for range 50 {
		team.Tick()
	}
	if got := tables[0].SharedContents(); len(got.States) != 1 || !tables[0].keyed.Untried(0) || !allZero(got.Visits) {
		t.Errorf("%+v", got)
	}
}

func TestATeamRefusesWhatDoesNotFit(t *testing.T) {
	config := DefaultConfig(Classic{})
	source := random.New(1, 0)
	for name, tables := range map[string]Tables{
		"no tables":           nil,
		"another learner's":   gridtest.Must(NewTables(Guided{}, 3)),
		"a smaller team's":    gridtest.Must(NewTables(Classic{}, 2)),
		"tables that are nil": make(Tables, 3),
	} {
		if _, err := Greedy(config, tables, posed(), source); err == nil {
			t.Errorf("%s were accepted", name)
		}
	}
	team := gridtest.Must(NewTeam(config, gridtest.Must(NewTables(Classic{}, 3))))
	if team.BeginTraining(posed(), source, Progress{}) == nil {
		t.Error("a schedule of no iterations was accepted")
	}
	if team.BeginTraining(&robot.Episode{}, source, Progress{Iterations: 1}) == nil {
		t.Error("an episode that was never reset was accepted")
	}
}
