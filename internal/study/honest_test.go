package study_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/job"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/study"
)

// summary runs a study, and returns the rows of its summary for one result: n, mean, ci_low, ci_high and interval.
func summary(t *testing.T, text, result string) (rows [][]string) {
	t.Helper()
	clitest.Result[studied](t, 0, "study --out out", clitest.Write(t, "study.toml", text))
	for _, row := range summaryRows(result) {
		rows = append(rows, []string{row["n"], row["mean"], row["ci_low"], row["ci_high"], row["interval"]})
	}
	return rows
}

func near(text string, want float64) bool {
	got, err := strconv.ParseFloat(text, 64)
	return err == nil && math.Abs(got-want) < 1e-4
}

// Wilson's 95% interval for 0 of 20 is 0 to 0.1611, as tables of it give.
func TestUnfinishedRunsHaveNoTimeAndSharesGetWilsonsInterval(t *testing.T) {
	t.Chdir(t.TempDir())
	const text = "mode = 'swarm'\nsize = '14x12'\nseeds = [1, 20]\nvary.max-events = [20, 1000000]"
	times := summary(t, text, "time")
	if !slices.Equal(times[0], []string{"0", "", "", "", ""}) || times[1][0] != "20" || times[1][4] != "t" {
		t.Errorf("the times are %v", times)
	}
	shares := summary(t, text, "success")
	none := shares[0]
	all := shares[1]
	if none[2] != "0" || !near(none[3], 0.1611) || !near(all[2], 1-0.1611) || all[3] != "1" || all[4] != "wilson" {
		t.Errorf("the shares are %v", shares)
	}
}

func TestNoShareLeavesZeroToOne(t *testing.T) {
	t.Chdir(t.TempDir())
	const text = `mode = 'robots'
		map = 'blocks'
		episodes = 4
		seeds = [1, 3]
		vary.controller = ['potential', 'follow']`
	for _, name := range []string{"clean_success", "in_range", "mean_in_range", "success"} {
		for _, row := range summary(t, text, name) {
			low := gridtest.Must(strconv.ParseFloat(row[2], 64))
			high := gridtest.Must(strconv.ParseFloat(row[3], 64))
			if low < 0 || high > 1 || low >= high {
				t.Errorf("%s: %v", name, row)
			}
		}
	}
}

func TestAResultThatOnlySomeRunsHaveCanBePlotted(t *testing.T) {
	t.Chdir(t.TempDir())
	const swarm = "mode = 'swarm'\nsize = '14x12'\nseeds = [1, 3]\n"
	for result, text := range map[string]string{
		"sum_of_costs": "vary.coordinator = ['lacam', 'stochastic']",
		"mean_time":    "agents = 1\nruns = 20\nvary.max-events = [100000, 2]",
	} {
		rows := summary(t, swarm+text+"\nplot.y = '"+result+"'", result)
		if len(rows) != 2 || rows[0][0] != "3" || rows[1][0] != "0" {
			t.Errorf("%s: %v", result, rows)
		}
	}
}

func TestASavedRunIsTriedOnTheMapsAndControllersAskedFor(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Result[struct{}](t, 0, "robots train --map slalom --iterations 60 --out run")
	const demo = "mode = 'robots demo'\nfrom = 'run'\nseeds = [101, 103]\n"
	ticks := map[string]bool{}
	for flags, text := range map[string]string{
		"":             "",
		"--map arena":  "map = 'arena'",
		"--map blocks": "map = 'blocks'",
	} {
		got := clitest.Result[studied](t, 0, "study --out out", clitest.Write(t, "study.toml", demo+text))
		var alone struct {
			SpacingError json.Number `json:"spacing_error"`
		}
		line := "robots demo --from run --seed 103 " + flags
		if flags == "--map blocks" {
			line += " --map-seed 103"
		}
		if err := json.Unmarshal([]byte(clitest.Figures(t, line)), &alone); err != nil {
			t.Fatal(err)
		}
		ticks[alone.SpacingError.String()] = true
		if got.Skipped != 0 || !strings.Contains(clitest.Read("out/runs.csv"), alone.SpacingError.String()) {
			t.Errorf("%q: %+v, and no row is the run alone:\n%s", text, got, clitest.Read("out/runs.csv"))
		}
	}
	if len(ticks) != 3 {
		t.Error("three maps gave", ticks)
	}
	const controllers = `mode = 'robots run'
		from = 'run'
		episodes = 1
		vary.controller = ['potential', 'follow', 'learner']`
	if rows := summary(t, controllers, "spacing_error"); rows[0][1] == rows[1][1] || rows[1][1] == rows[2][1] {
		t.Errorf("the controllers drive alike: %v", rows)
	}
}

func TestAMapEditedDuringAStudyChangesNoRow(t *testing.T) {
	t.Chdir(t.TempDir())
	const ends = "start = [0, 0]\ngoal = [2, 0]\n"
	clitest.Write(t, "map.toml", ends+"tiles.rows = ['...']")
	const text = "mode = 'plan'\nmap = 'map.toml'\nseeds = [1, 300]"
	work := gridtest.Must(study.Read(catalog.All, clitest.Write(t, "study.toml", text))).Begin("out", study.Shard{})
	for work.Progress() == 0 {
		if err := work.Advance(job.SliceOf(0)); err != nil {
			t.Fatal(err)
		}
	}
	clitest.Write(t, "map.toml", ends+"tiles.rows = ['.~.']")
	if err := work.Advance(job.Slice{}); err != nil {
		t.Fatal(err)
	}
	if got := clitest.Read("out/summary.csv"); !strings.Contains(got, "cost,300,0.4,") {
		t.Error(got)
	}
	if rows := summary(t, text, "cost"); !near(rows[0][1], 1.2) {
		t.Errorf("the edited map costs %v", rows)
	}
}

func TestAControlCharacterLeavesThePlotValid(t *testing.T) {
	t.Chdir(t.TempDir())
	if os.WriteFile("a\x01.toml", []byte("tiles.rows = ['...']"), 0o644) != nil {
		t.Skip("this system has no such names")
	}
	summary(t, `mode = 'plan'`+"\n"+`vary.map = ["a\u0001.toml"]`, "cost")
	if err := xml.Unmarshal([]byte(clitest.Read("out/plot.svg")), &struct{}{}); err != nil {
		t.Error(err)
	}
}

func TestAJobArrayCoversEveryShard(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("bash is not installed")
	}
	for _, array := range []struct{ first, last, step int }{{0, 12, 4}, {1, 4, 1}, {7, 13, 2}} {
		for i := range 4 {
			cmd := exec.Command(bash, "../../slurm/study.sbatch", "s.toml", "out")
			cmd.Env = append(os.Environ(), "PATHLAB=echo",
				fmt.Sprint("SLURM_ARRAY_TASK_ID=", array.first+i*array.step),
				fmt.Sprint("SLURM_ARRAY_TASK_MIN=", array.first),
				fmt.Sprint("SLURM_ARRAY_TASK_MAX=", array.last),
				fmt.Sprint("SLURM_ARRAY_TASK_STEP=", array.step))
			if got := string(gridtest.Must(cmd.Output())); !strings.HasSuffix(got, fmt.Sprintf("--shard %d/4\n", i)) {
				t.Errorf("%+v, task %d: %s", array, i, got)
			}
		}
	}
}

func TestTheAxisOfAShareEndsAtOne(t *testing.T) {
	t.Chdir(t.TempDir())
	const text = `mode = 'plan'
		size = '9x9'
		plot.y = 'success'
		vary.weight = [5, 6]
		vary.planner = ['astar', 'dijkstra', 'bfs']`
	for seeds, bottom := range map[string]string{"[1, 2]": ">0<", "[1, 20]": ">0.8<"} {
		summary(t, text+"\nseeds = "+seeds, "success")
		svg := clitest.Read("out/plot.svg")
		if !strings.Contains(svg, bottom) || !strings.Contains(svg, ">1<") || strings.Contains(svg, ">1.") {
			t.Errorf("with the seeds %s, the axis does not run from %s to 1", seeds, bottom)
		}
	}
}
