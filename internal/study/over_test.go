package study_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
)

type record map[string]string

func readTable(path string) (rows []record) {
	table := gridtest.Must(csv.NewReader(strings.NewReader(clitest.Read(path))).ReadAll())
	for _, fields := range table[1:] {
		row := record{}
		for i, name := range table[0] {
			row[name] = fields[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func summaryRows(result string) []record {
	return slices.DeleteFunc(readTable("out/summary.csv"), func(row record) bool { return row["result"] != result })
}

// columns spells some columns of each row, with a space between columns and a semicolon between rows.
func columns(rows []record, names ...string) string {
	var lines []string
	for _, row := range rows {
		var fields []string
		for _, name := range names {
			fields = append(fields, row[name])
		}
		lines = append(lines, strings.Join(fields, " "))
	}
	return strings.Join(lines, "; ")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// writeBenchmark makes two maps of one size, in a folder whose name looks like a pattern.
// In each scenario, every agent has a row to itself and goes that far along it.
func writeBenchmark(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a", "b"} {
		clitest.Write(t, "in[1]/set/"+name+".map", "height 2\nwidth 9\nmap\n.........\n.........")
	}
	for name, lengths := range map[string][]int{"a-1": {1, 1}, "a-2": {3, 3}, "a-10": {8}, "b-1": {5, 5}} {
		var text strings.Builder
		for y, length := range lengths {
			fmt.Fprintln(&text, 0, name[:1]+".map", 9, 2, 0, y, length, y, length)
		}
		clitest.Write(t, "in[1]/set/"+name+".scen", text.String())
	}
	clitest.Write(t, "in[1]/set/._a-1.scen", "left by a Mac")
}

const planned = "mode = 'swarm'\ncoordinator = 'lacam'\n"

func run(t *testing.T, text string) clitest.Outcome {
	t.Helper()
	got := clitest.Run("study --out out", clitest.Write(t, "in[1]/study.toml", text))
	if got.Status != 0 {
		t.Fatalf("%+v", got)
	}
	return got
}

func TestScenariosArePooledForEachMapAndRefusalsAreRows(t *testing.T) {
	writeBenchmark(t)
	got := run(t, planned+"vary.agents = [1, 2]\nover.scen = 'set/*.scen'\nplot.y = ['success', 'sum_of_costs']")
	if !strings.Contains(got.Stderr, "1 run of 8 refused") {
		t.Error(got.Stderr)
	}
	runs := readTable("out/runs.csv")
	expect(t, columns(runs[4:], "map", "scen", "status", "success"),
		"a.map set/a-1.scen arrived 1; a.map set/a-2.scen arrived 1; a.map set/a-10.scen refused ; "+
			"b.map set/b-1.scen arrived 1")
	expect(t, runs[6]["reason"], "agents: a-10.scen has only 1 row, not 2")
	expect(t, columns(summaryRows("sum_of_costs"), "agents", "map", "n", "mean", "unit", "refused"),
		"1 a.map 3 4 instance 0; 1 b.map 1 5 instance 0; 2 a.map 2 4 instance 1; 2 b.map 1 10 instance 0")
	expect(t, columns(summaryRows("success"), "mean"), "1; 1; 1; 1")
	expect(t, columns(summaryRows("cost_ratio"), "mean"), "1; 1; 1; 1")
	for _, text := range []string{">a<", ">b<", ">success<", ">sum_of_costs of successes<", "A hollow dot"} {
		if !strings.Contains(clitest.Read("out/plot.svg"), text) {
			t.Error("the plot lacks", text)
		}
	}
}

func TestAMapTakesOnlyItsOwnScenarios(t *testing.T) {
	writeBenchmark(t)
	clitest.Write(t, "in[1]/set/c.map", clitest.Read("in[1]/set/a.map"))
	for _, c := range []struct{ maps, pools, note string }{
		{maps: "vary.map = 'set/*.map'", pools: "set/a.map 3; set/b.map 1", note: "set/c.map is left out"},
		{maps: "over.map = ['set/b.map', 'set/a.map']", pools: "set/b.map 1; set/a.map 3"},
		{maps: "map = 'set/b.map'", pools: " 1", note: "left out 3 files"},
		{maps: "map = 'set/c.map'", pools: " 4", note: `b-1.scen is for "b.map", but the map is c.map`},
	} {
		got := run(t, planned+"agents = 1\nover.scen = 'set/*.scen'\n"+c.maps)
		expect(t, columns(summaryRows("success"), "map", "n"), c.pools)
		if !strings.Contains(got.Stderr, c.note) || c.note == "" && got.Stderr != "" {
			t.Errorf("%s: %q, want %q", c.maps, got.Stderr, c.note)
		}
	}
}

// The three scenarios cost 1, 3 and 8 whatever the seed. With two degrees of freedom, Student's t is 4.302653.
func TestMoreSeedsOnTheSameInstancesDoNotNarrowTheInterval(t *testing.T) {
	writeBenchmark(t)
	for _, seeds := range []string{"[1, 1]", "[1, 25]"} {
		run(t, planned+"agents = 1\nover.scen = 'set/a-*.scen'\nseeds = "+seeds)
		row := summaryRows("sum_of_costs")[0]
		if row["n"] != "3" || !near(row["ci_high"], 4+4.302653*math.Sqrt(13.0/3)) {
			t.Errorf("seeds %s: %v", seeds, row)
		}
		if row := summaryRows("success")[0]; !near(row["ci_low"], 0.4385) { // Wilson's, for 3 of 3
			t.Errorf("seeds %s: %v", seeds, row)
		}
	}
}

func TestEachInstanceWeighsTheSameHoweverManyOfItsRunsFail(t *testing.T) {
	writeBenchmark(t)
	run(t, "mode = 'swarm'\nagents = 1\nmax-events = 14\nseeds = [1, 12]\nover.scen = 'set/a-*.scen'")
	times := map[string][]float64{}
	failed := 0
	for _, row := range readTable("out/runs.csv") {
		if row["success"] == "0" {
			failed++
			continue
		}
		times[row["scen"]] = append(times[row["scen"]], gridtest.Must(strconv.ParseFloat(row["time"], 64)))
	}
	want := 0.0
	for _, own := range times {
		for _, time := range own {
			want += time / float64(len(own)*len(times))
		}
	}
	row := summaryRows("time")[0]
	if failed == 0 || !near(row["mean"], want) {
		t.Errorf("%v, want a mean of %v without %d failures", row, want, failed)
	}
	expect(t, columns([]record{row}, "of", "runs", "failed"), fmt.Sprint("successes ", 36-failed, " ", failed))
}

func TestASettingWithNoEffectMakesNoNewInstance(t *testing.T) {
	writeBenchmark(t)
	got := run(t, "mode = 'plan'\nsize = '9x9'\nvary.map = ['maze', 'open']\nover.map-seed = [4, 9]")
	expect(t, columns(summaryRows("cost"), "map", "n", "runs", "interval"), "maze 6 6 t; open 1 6 ")
	if !strings.Contains(got.Stderr, "map-seed has no effect on some runs") {
		t.Error(got.Stderr)
	}
}

func TestEveryModeRunsOverInstances(t *testing.T) {
	writeBenchmark(t)
	clitest.Write(t, "in[1]/floors/3.png", "not a picture")
	for i, size := range []string{"140x60", "150x70"} {
		clitest.Run(fmt.Sprint("map --map open --size ", size, " --out in[1]/floors/", i+1, ".png"))
	}
	clitest.Write(t, "in[1]/set/valid.txt", "map_file=a.map\n0:(0,0)\n1:(1,0)")
	clitest.Write(t, "in[1]/set/jumps.txt", "map_file=a.map\n0:(0,0)\n1:(5,0)\n2:(0,0)")
	clitest.Write(t, "in[1]/set/short.txt", "map_file=a.map\n0:(0,0)\n1:(1,")
	const floors = "\nover.map = 'floors/*.png'"
	for text, want := range map[string]string{
		"mode = 'plan'" + floors:                                 "2 0 1",
		"mode = 'plan'\nover.scen = 'set/a*.scen'":               "3 0 0",
		"mode = 'learn'\ncell = 20" + floors:                     "2 0 1",
		"mode = 'robots run'\nrobots = 1\nepisodes = 1" + floors: "2 0 1",
		"mode = 'swarm'\nover.replay = 'set/*.txt'":              "2 1 1",
	} {
		run(t, text)
		if got := columns(summaryRows("success"), "n", "failed", "refused"); got != want {
			t.Errorf("%s: %s, want %s\n%s", text, got, want, clitest.Read("out/runs.csv"))
		}
	}
	run(t, "mode = 'swarm'\nover.replay = 'set/*.txt'")
	expect(t, columns(summaryRows("sum_of_costs"), "n", "mean"), "1 1") // without the invalid plan's
}

func TestInstancesShardAndResume(t *testing.T) {
	writeBenchmark(t)
	const path = "in[1]/study.toml"
	run(t, planned+"seeds = [1, 2]\nvary.agents = [1, 2]\nover.scen = 'set/*.scen'")
	for _, shard := range []string{"1/3", "2/3", "3/3"} {
		clitest.Result[studied](t, 0, "study --out parts --shard "+shard+" "+path)
	}
	type counts struct{ Runs, Ran, Skipped, Refused int }
	if got := clitest.Result[counts](
		t,
		0,
		"study --out parts "+path,
	); got != (counts{Runs: 16, Skipped: 14, Refused: 2}) {
		t.Errorf("%+v", got)
	}
	for _, name := range []string{"/runs.csv", "/summary.csv", "/plot.svg"} {
		if clitest.Read("out"+name) != clitest.Read("parts"+name) {
			t.Error(name, "differs")
		}
	}
	clitest.Write(t, "in[1]/set/a-0.scen", clitest.Read("in[1]/set/a-1.scen"))
	if got := clitest.Result[counts](t, 0, "study --out parts "+path); got.Ran != 4 || got.Skipped != 14 {
		t.Errorf("one more scenario: %+v", got)
	}
}

func TestABadOverNamesTheCause(t *testing.T) {
	writeBenchmark(t)
	for text, want := range map[string]string{
		"over.scen = 'sets/*.scen'":                   `[over] scen: no file matches "in[1]/sets/*.scen"`,
		"vary.map = ['maze', '*.png']":                "[vary] map: no file matches",
		"over.scen = 'set/['":                         "syntax error in pattern",
		"over.scen = ['set/none.scen']":               "cannot read in[1]/set/none.scen",
		"over.scen = ['set/*.scen', 'set/b-1.scen']":  `"set/b-1.scen" comes twice`,
		"over.map-seed = [9, 1]":                      "[over] map-seed: give the first and the last",
		"over.map-seed = [1, 9000000]":                "over the limit",
		"over.map-seed = 4":                           "give a list",
		"over.seed = [1, 2]":                          "give the range as seeds",
		"over.speed = [1, 2]":                         `no setting "speed"`,
		"over.beta = [1, 2]\nvary.beta = [3, 4]":      "beta is in both",
		"over.beta = [1, 2]\nplot.x = 'beta'":         "settings in [vary]",
		"over = 3":                                    "over must be a table",
		"agents = 3\nover.scen = 'set/*.scen'":        "no run could be made; the run with map a.map",
		"over.beta = [1, 2]\nplot.y = ['time', 'no']": "[plot] y: use one of",
	} {
		clitest.Refuses(t, want, "study --out out", clitest.Write(t, "in[1]/study.toml", "mode = 'swarm'\n"+text))
	}
}

func TestTheShippedBenchmarkRunsEveryPublicScenario(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	data := os.DirFS(gridtest.Data(t, "mapf"))
	shipped := clitest.Read("../../studies/mapf.toml")
	t.Chdir(t.TempDir())
	if err := os.CopyFS("mapf", data); err != nil {
		t.Fatal(err)
	}
	got := clitest.Result[studied](t, 0, "study --out out", clitest.Write(t, "mapf/mapf.toml", shipped))
	if scenarios := gridtest.Must(filepath.Glob("mapf/*.scen")); got.Runs != 5*len(scenarios) {
		t.Errorf("%+v for %d scenarios", got, len(scenarios))
	}
	for _, row := range summaryRows("cost_ratio") {
		if row["agents"] == "100" && row["interval"] != "t" {
			t.Errorf("no interval: %v", row)
		}
	}
}
