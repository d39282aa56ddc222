package plan_test

import (
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
)

type tally struct{ Queries, Matched, Skipped int }

func TestABatchTakesRowsWithNoPathOrABlockedEnd(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Write(t, "a.map", "height 1\nwidth 4\nmap\n.E@.")
	const blocked, free, cutOff = "0 a.map 4 1 2 0 0 0 2\n", "0 a.map 4 1 0 0 1 0 1\n", "0 a.map 4 1 0 0 3 0 0\n"
	clitest.Write(t, "a.scen", blocked+free+cutOff+blocked)
	if got := clitest.Result[tally](
		t,
		0,
		"plan --scen a.scen --gif a.gif",
	); got != (tally{Queries: 4, Matched: 2, Skipped: 2}) {
		t.Errorf("%+v", got)
	}
	for _, wrong := range []string{"0 a.map 4 1 0 0 1 0 0", "0 a.map 4 1 0 0 3 0 3"} {
		clitest.Write(t, "a.scen", blocked+free+wrong)
		if got := clitest.Run("plan --scen a.scen"); got.Status != 1 || !strings.Contains(got.Stdout, "is query 3") {
			t.Errorf("%s: %+v", wrong, got)
		}
	}
	clitest.Refuses(t, "every query starts or ends on", "plan --scen", clitest.Write(t, "a.scen", blocked))
	clitest.Refuses(t, "is off the 4x1 map", "plan --scen", clitest.Write(t, "a.scen", "0 a.map 4 1 0 0 4 0 4"))
}

func TestPublishedScenariosWithOddRowsRun(t *testing.T) {
	const line = "plan --planner jps"
	got := clitest.Result[tally](t, 0, line, "--scen", gridtest.Data(t, "movingai-odd", "brc000d.map.scen"))
	if got != (tally{Queries: 850, Matched: 850}) {
		t.Errorf("brc000d: %+v", got)
	}
	// This file's lengths are for a slightly different map, so some do not match.
	got = clitest.Result[tally](t, 1, line, "--scen", gridtest.Data(t, "movingai-odd", "losttemple.map.scen"))
	if got.Queries != 1238 || got.Skipped != 56 {
		t.Errorf("losttemple: %+v", got)
	}
}

func TestABatchPreparesWhenThatPaysAndSaysSo(t *testing.T) {
	t.Chdir(t.TempDir())
	// The one way along this winding corridor takes 4 moves for every 2 columns.
	clitest.Write(t, "a.map", "height 3\nwidth 101\nmap\n"+
		strings.Repeat(".@..", 25)+".\n"+
		strings.Repeat(".@.@", 25)+".\n"+
		strings.Repeat("...@", 25)+".\n")
	const row = "0 a.map 101 3 0 0 100 0 200\n"
	for _, c := range []struct {
		planner, method string
		rows            int
	}{
		{planner: "jps", rows: 5, method: "jps"},
		{planner: "jps", rows: 500, method: "jump-graph-ch"},
		{planner: "astar", rows: 500, method: "astar"},
	} {
		clitest.Write(t, "a.scen", strings.Repeat(row, c.rows))
		line := "plan --scen a.scen --planner " + c.planner
		if got := clitest.Result[struct{ Method string }](t, 0, line); got.Method != c.method {
			t.Errorf("%+v: the method is %q", c, got.Method)
		}
		report := clitest.Run(line).Stdout
		if strings.Contains(report, "jump point graph") != (c.method == "jump-graph-ch") {
			t.Errorf("%+v: the report is\n%s", c, report)
		}
	}
}
