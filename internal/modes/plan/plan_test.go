package plan_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/modes/plan/sandbox"
)

type plan struct {
	Status          string
	Cost, Length    float64
	OptimalCost     float64 `json:"optimal_cost"`
	Steps, Expanded int
	Path            [][2]int
}

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	m.Run()
}

func TestAPathListsASpecialAndItsLanding(t *testing.T) {
	setup := clitest.Write(t, filepath.Join(t.TempDir(), "é 1.TOML"), clitest.TeleportSetup)
	for _, flag := range []string{"--config", "--map"} {
		got := clitest.Result[plan](t, 0, "plan", flag, setup)
		want := plan{
			Status:      "found",
			Cost:        0.4,
			Length:      2,
			OptimalCost: 0.4,
			Steps:       2,
			Expanded:    got.Expanded,
			Path:        [][2]int{{0, 0}, {0, 1}, {4, 1}, {5, 1}},
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v", flag, got)
		}
	}
	if got := clitest.Result[plan](t, 0, "plan --goal 0,0", "--config", setup); got.Cost != 0 || len(got.Path) != 1 {
		t.Errorf("a flag should override the setup: %+v", got)
	}
}

func TestAnUnreachableGoalExitsWithOne(t *testing.T) {
	const walled = "start = [0,0]\ngoal = [2,0]\ntiles.rows = ['.#.']"
	setup := clitest.Write(t, filepath.Join(t.TempDir(), "a.toml"), walled)
	if got := clitest.Result[plan](t, 1, "plan", "--map", setup); got.Status != "unreachable" || got.Expanded != 0 {
		t.Errorf("%+v", got)
	}
}

func TestAGreedyHeuristicShowsTheOptimum(t *testing.T) {
	greedy := clitest.Result[plan](t, 0, "plan --heuristic squared")
	exact := clitest.Result[plan](t, 0, "plan --planner dijkstra")
	warned := strings.Contains(clitest.Run("plan --heuristic squared").Stdout, "more than the least")
	if greedy.Cost <= exact.Cost || greedy.OptimalCost != exact.Cost || !warned {
		t.Errorf("greedy %v beside %v, and Dijkstra %v", greedy.Cost, greedy.OptimalCost, exact.Cost)
	}
}

func TestPathsInASetupStartFromItsFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Write(t, "lesson/setup.toml", "map = 'maze.png'\nplanner = 'bfs'")
	o := clitest.Run("map --map maze --seed 3 --out lesson/maze.png")
	if !strings.Contains(o.Stdout, "drops the start and the goal") {
		t.Fatalf("%+v", o)
	}
	got := clitest.Result[plan](t, 0, "plan --config lesson/setup.toml")
	want := clitest.Result[plan](t, 0, "plan --map maze --seed 3 --planner bfs")
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, want %+v", got, want)
	}
}

func TestASeedFixesTheGIF(t *testing.T) {
	t.Chdir(t.TempDir())
	unwatched := clitest.Result[plan](t, 0, "plan --size 12x9 --planner dfs")
	for _, name := range []string{"a.gif", "b.gif"} {
		watched := clitest.Result[plan](t, 0, "plan --size 12x9 --planner dfs --png last.png --gif "+name)
		if !reflect.DeepEqual(watched, unwatched) {
			t.Errorf("recording changed the plan: %+v", watched)
		}
	}
	first := gridtest.Must(os.ReadFile("a.gif"))
	second := gridtest.Must(os.ReadFile("b.gif"))
	if !bytes.Equal(first, second) || len(clitest.DecodeGIF(t, "a.gif").Image) < 20 {
		t.Error("the GIFs differ, or are too short")
	}
}

type batch struct {
	Queries, Matched int
	Lengths          []*float64
}

func TestAScenarioReportsWhatDiffers(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Write(t, "a.map", "type octile\nheight 1\nwidth 4\nmap\n..@.")
	clitest.Write(t, "a.scen", "version 1\n0 a 4 1 0 0 1 0 1\n0 a 4 1 0 0 1 0 1.02\n0 a 4 1 0 0 3 0 3")
	got := clitest.Result[batch](t, 1, "plan --map a.map --scen a.scen")
	if got.Queries != 3 || got.Matched != 1 || *got.Lengths[1] != 1 || got.Lengths[2] != nil {
		t.Errorf("%+v", got)
	}
}

func TestEveryPublishedOptimum(t *testing.T) {
	for _, scenario := range gridtest.Must(filepath.Glob(gridtest.Data(t, "movingai", "*.scen"))) {
		name, _, _ := strings.Cut(filepath.Base(scenario), ".")
		for _, planner := range []string{"astar", "jps"} {
			t.Run(planner+" "+filepath.Base(scenario), func(t *testing.T) {
				t.Parallel()
				mapPath := gridtest.Data(t, "movingai", name+".map")
				got := clitest.Result[batch](t, 0, "plan --planner "+planner, "--scen", scenario, "--map", mapPath)
				if got.Queries == 0 || got.Matched != got.Queries {
					t.Errorf("%d of %d match", got.Matched, got.Queries)
				}
			})
		}
	}
}

// The oracle is a search from the goal over every tile of this open map.
func TestAnOraclesWorkIsCounted(t *testing.T) {
	type entry struct {
		Planner        string
		Expanded       int
		OracleExpanded int `json:"oracle_expanded"`
	}
	got := clitest.Result[struct{ Comparison []entry }](t, 0, "plan --map open --size 9x7 --compare")
	for _, e := range got.Comparison {
		counted := e.OracleExpanded == 9*7 && e.Expanded > e.OracleExpanded
		if counted != (e.Planner == "stochastic") {
			t.Errorf("%+v", e)
		}
	}
	if len(got.Comparison) != 5 {
		t.Errorf("%+v", got)
	}
}
