package swarm_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
)

type conflict struct {
	Kind   string
	Time   int
	Tile   [2]int
	Agents []int
}

type replayed struct {
	solved
	CostRatio float64 `json:"cost_ratio"`
	Conflicts []conflict
}

// writeSiding makes a corridor with one siding, and two agents that must pass.
func writeSiding(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Write(t, "in/siding.map", "type octile\nheight 2\nwidth 5\nmap\n.....\n@@.@@\n")
	clitest.Write(t, "in/a.scen", "version 1\n0 maps/siding.map 5 2 0 0 4 0 0\n0 maps/siding.map 5 2 4 0 0 0 0\n")
}

// Agent 0 steps aside and takes 6 steps. Agent 1 waits once and takes 5, and its waits at the goal are free.
const passing = `Agent 0: (0,0)->(0,1)->(0,2)->(1,2)->(0,2)->(0,3)->(0,4)->
Agent 1: (0,4)->(0,3)->(0,3)->(0,2)->(0,1)->(0,0)->(0,0)->(0,0)->`

func TestAReplayGivesCostsAndConflicts(t *testing.T) {
	writeSiding(t)
	clitest.Write(t, "paths.txt", passing)
	got := clitest.Result[replayed](t, 0, "swarm --scen in/a.scen --replay paths.txt --gif a.gif --solution steps.txt")
	want := replayed{
		solved:    solved{Status: "valid", SumOfCosts: 11, LowerBound: 8, Makespan: 6},
		CostRatio: 11.0 / 8,
		Conflicts: []conflict{},
	}
	if !reflect.DeepEqual(got, want) || len(clitest.DecodeGIF(t, "a.gif").Image) < 6 {
		t.Errorf("%+v, want %+v", got, want)
	}
	checkSolution(t, "in/siding.map", "in/a.scen", "steps.txt", 2, got.solved)

	clitest.Write(t, "paths.txt", "0:(0,0),(4,0)\n1:(1,0),(3,0)\n2:(2,0),(2,0)\n3:(2,-1),(0,0)")
	got = clitest.Result[replayed](t, 1, "swarm --scen in/a.scen --replay paths.txt --gif a.gif --heatmap time")
	conflicts := []conflict{
		{Kind: "shared", Time: 2, Tile: [2]int{2, 0}, Agents: []int{0, 1}},
		{Kind: "wall", Time: 3, Tile: [2]int{2, -1}, Agents: []int{0}},
		{Kind: "goal", Time: 3, Tile: [2]int{2, -1}, Agents: []int{0}},
		{Kind: "jump", Time: 3, Tile: [2]int{0, 0}, Agents: []int{1}},
	}
	if got.Status != "invalid" || !reflect.DeepEqual(got.Conflicts, conflicts) {
		t.Errorf("%+v", got)
	}
}

func TestAReplayRefusesWhatItCannotCheck(t *testing.T) {
	writeSiding(t)
	for text, want := range map[string]string{
		"0:(0,0),(1,0),(2,0),":      "plan.txt has 3 agents, and a.scen only 2 rows",
		"0:(0,0),(4,0),\n1:(1,0),":  "plan.txt: line 2: step 1 has 1 of the 2 agents",
		"solved=0\nsolution=\n":     "the solver may have found none",
		"type octile\nheight 2\n..": "not a multi-agent plan",
	} {
		clitest.Refuses(t, want, "swarm --scen in/a.scen --replay", clitest.Write(t, "plan.txt", text))
	}
	clitest.Write(t, "plan.txt", passing)
	clitest.Refuses(t, "--place: plan.txt has 2 agents, not 1", "swarm --replay plan.txt --place 0,0:1,0")
}

func TestOurOwnPlanReplaysWithItsOwnCosts(t *testing.T) {
	t.Chdir(t.TempDir())
	made := clitest.Result[replayed](t, 0, "swarm --agents 150 --coordinator lacam --solution a.txt --save-scen a.scen")
	got := clitest.Result[replayed](t, 0, "swarm --replay a.txt --scen a.scen")
	made.Status = "valid"
	if got.solved != made.solved || got.CostRatio != made.CostRatio || got.CostRatio <= 1 {
		t.Errorf("%+v, want %+v", got, made)
	}
}

func TestAPlanForTenThousandAgentsReplays(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	scenario := gridtest.Data(t, "mapf", "warehouse-20-40-10-2-2-10000agents-1.scen")
	path := t.TempDir() + "/plan.txt"
	const line = "swarm --agents 10000 --coordinator lacam --time-limit 100"
	made := clitest.Result[solved](t, 0, line, "--scen", scenario, "--solution", path)
	made.Status = "valid"
	if got := clitest.Result[solved](t, 0, "swarm", "--scen", scenario, "--replay", path); got != made {
		t.Errorf("%+v, want %+v", got, made)
	}
}

func TestAFileBringsTheMapThatItNames(t *testing.T) {
	writeSiding(t)
	clitest.Write(t, "in/plan.txt", "map_file=siding.map\nsolution=\n0:(2,1),\n1:(1,1),")
	if got := clitest.Run("swarm --replay in/plan.txt"); got.Stderr != "" || !strings.Contains(got.Stdout, "on 1,1") {
		t.Errorf("%+v", got)
	}
	clitest.Refuses(t, "over the input", "swarm --scen in/a.scen --agents 2 --trace in/siding.map")
	clitest.Write(t, "wide.map", "height 2\nwidth 5\nmap\n.....\n.....")
	got := clitest.Run("swarm --map wide.map --scen in/a.scen --agents 2")
	if got.Status != 0 || !strings.Contains(got.Stderr, `a.scen is for "siding.map", but the map is wide.map`) {
		t.Errorf("%+v", got)
	}
	if err := os.Remove("in/siding.map"); err != nil {
		t.Fatal(err)
	}
	clitest.Refuses(t, `for a 5x2 map, "siding.map", but the map is 40x36`, "swarm --scen in/a.scen --agents 2")
}

func TestOnlyTheRowsInUseNeedFreeEnds(t *testing.T) {
	writeSiding(t)
	clitest.Write(t, "in/b.scen", "0 siding.map 5 2 0 0 4 0 4\n0 siding.map 5 2 0 1 3 0 4")
	clitest.Result[solved](t, 0, "swarm --scen in/b.scen --agents 1")
	clitest.Refuses(t, "b.scen: line 2: the start 0,1 is on an obstacle", "swarm --scen in/b.scen --agents 2")
}

func TestPlanAgreesWithASavedScenarioOnEveryMap(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"terrain", "specials"} {
		clitest.Run("swarm --agents 60 --max-events 1 --save-scen a.scen --map " + name)
		if row := lines("a.scen")[1]; strings.Split(row, "\t")[1] != name+".map" {
			t.Errorf("other solvers would skip %q", row)
		}
		clitest.Result[struct{}](t, 0, "plan --scen a.scen --map "+name)
		clitest.Run("map --map " + name + " --out " + name + ".map")
		clitest.Result[struct{}](t, 0, "plan --scen a.scen")
	}
}
