package swarm_test

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
)

type swarm struct {
	Status                  string
	Agents, Arrived, Events int
	NotArrived              []int `json:"not_arrived"`
	Time                    float64
	MeanTime                float64 `json:"mean_time"`
	StderrTime              float64 `json:"stderr_time"`
	ExpectedTime            float64 `json:"expected_time"`
}

func terrainWithSpecials(t *testing.T) (string, *grid.Grid) {
	g := maps.Terrain(grid.Size{W: 16, H: 14}, 5)
	graph := grid.NewGraph(g, grid.Four)
	start, _, _ := graph.FarApart()
	land := graph.Region(g.Cell(start))
	at := func(percent int) grid.Pos { return g.Pos(land[len(land)*percent/100]) }
	g.SetPortal(at(25), grid.Teleport{To: at(70)})
	g.SetPortal(at(80), grid.Teleport{To: at(10)})
	g.SetPortal(at(50), grid.Jump{By: at(60).Sub(at(50))})
	var text strings.Builder
	if err := maps.WriteTOML(&text, maps.Map{Grid: g}); err != nil {
		t.Fatal(err)
	}
	return clitest.Write(t, t.TempDir()+"/map.toml", text.String()), g
}

func TestTheSampledMeanMatchesTheExactOne(t *testing.T) {
	path, _ := terrainWithSpecials(t)
	for _, bias := range []string{"balanced", "classic"} {
		for _, beta := range []string{"0", "2", "20"} {
			runs := gridtest.Few(1000, 10_000)
			line := fmt.Sprint("swarm --agents 1 --exact --runs ", runs, " --bias ", bias, " --beta ", beta)
			got := clitest.Result[swarm](t, 0, line, "--map", path)
			if got.StderrTime <= 0 || math.Abs(got.MeanTime-got.ExpectedTime) > 4*got.StderrTime {
				t.Errorf("%s, β = %s: %v ± %v, exactly %v", bias, beta, got.MeanTime, got.StderrTime, got.ExpectedTime)
			}
		}
	}
}

func TestATraceReplaysLegally(t *testing.T) {
	path, tiles := terrainWithSpecials(t)
	for _, moves := range []grid.Moves{grid.Four, grid.Eight} {
		const agents = 10
		trace := t.TempDir() + "/trace.csv"
		line := fmt.Sprint("swarm --agents ", agents, " --arrival stay --moves ", moves)
		got := clitest.Result[swarm](t, 0, line, "--map", path, "--trace", trace)
		rules := gridtest.Problem{Grid: tiles, Moves: moves}
		var at []grid.Pos // by agent
		clock := 0.0
		for _, row := range clitest.ReadCSV(t, trace, "time,agent,x,y") {
			when := row[0]
			agent := int(row[1])
			to := grid.Pos{X: int(row[2]), Y: int(row[3])}
			occupant := slices.Index(at, to)
			if occupant >= 0 && occupant != agent || when < clock {
				t.Fatalf("%v comes out of order, or shares a tile", row)
			}
			clock = when
			leadsThere := func(s gridtest.Step) bool { return s.To == to }
			if len(at) < agents { // the first rows give the starts
				at = append(at, to)
			} else if !slices.ContainsFunc(rules.Steps(at[agent]), leadsThere) {
				t.Fatalf("%v is no move from %v", row, at[agent])
			}
			at[agent] = to
		}
		if clock != got.Time {
			t.Errorf("the trace ends at %v and the run at %v", clock, got.Time)
		}
	}
}

func finishedMazes(line string) (finished int) {
	for seed := 1; seed <= 100; seed++ {
		if clitest.Run(fmt.Sprint("swarm --map maze --size 31x31 --seed ", seed, " ", line)).Status == 0 {
			finished++
		}
	}
	return finished
}

func TestSwarmsGetThroughMazes(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	t.Parallel()
	leaving := finishedMazes("--agents 32")
	makingWay := finishedMazes("--agents 8 --arrival stay")
	blocking := finishedMazes("--agents 8 --arrival stay --make-way=false --max-events 300000")
	t.Logf("of 100 runs, %d finish when agents leave", leaving)
	t.Logf("when they stay, %d finish with make-way and %d without", makingWay, blocking)
	if leaving != 100 || makingWay < 90 || blocking > 50 {
		t.Error("want 100, at least 90 and at most 50")
	}
}

func TestASwarmAlwaysEnds(t *testing.T) {
	headOn := clitest.Result[swarm](t, 1, "swarm --map open --size 2x1", "--place", "0,0:1,0 1,0:0,0")
	if headOn.Status != "stuck" || !slices.Equal(headOn.NotArrived, []int{0, 1}) {
		t.Errorf("%+v", headOn)
	}
	if got := clitest.Result[swarm](t, 1, "swarm --max-events 50"); got.Status != "timeout" || got.Events != 50 {
		t.Errorf("%+v", got)
	}
	const steep = "--oracle bfs --bias classic --beta 100"
	clitest.Result[swarm](t, 0, "swarm --map specials --size 300x20 --agents 1 --runs 3 --exact "+steep)
	const crowded = "swarm --map open --size 3x3 --agents 10"
	clitest.Refuses(t, "--agents: 10 agents do not fit on the 9 connected tiles", crowded)
	clitest.Refuses(t, "--exact: it solves for one agent", "swarm --exact")
	clitest.Refuses(t, "cannot both stay on 2,0", "swarm --map open --arrival stay", "--place", "0,0:2,0 1,0:2,0")
	clitest.Refuses(t, "the limit is 6 GB", "swarm --map open --size 1024x1024 --agents 20000")
}

func TestCoresOraclesAndRecordingChangeNothing(t *testing.T) {
	const line = "swarm --size 14x12 --agents 5 --beta 8 --runs 40"
	want := clitest.Result[swarm](t, 0, line)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, more := range [][]string{nil, {"--oracle", "astar"}, {"--gif", t.TempDir() + "/a.gif"}} {
		if got := clitest.Result[swarm](t, 0, line, more...); !reflect.DeepEqual(got, want) {
			t.Errorf("%v: %+v, want %+v", more, got, want)
		}
	}
}

func TestASavedScenarioRepeatsTheTask(t *testing.T) {
	t.Chdir(t.TempDir())
	drawn := clitest.Result[swarm](t, 0, "swarm --map maze --size 15x15 --save-scen a.scen")
	read := clitest.Result[swarm](t, 0, "swarm --map maze --size 15x15 --scen a.scen")
	if !reflect.DeepEqual(read, drawn) {
		t.Errorf("%+v, want %+v", read, drawn)
	}
	clitest.Result[struct{}](t, 0, "plan --map maze --size 15x15 --scen a.scen")
}

func TestTheStartSaysWhereASwarmLives(t *testing.T) {
	rooms := clitest.Write(t, t.TempDir()+"/a.toml", "tiles.rows = ['..#......', '..#......']")
	clitest.Result[swarm](t, 0, "swarm --agents 5", "--map", rooms)
	clitest.Refuses(t, "the 4 connected tiles around the start", "swarm --agents 5 --start 0,0", "--map", rooms)
}
