package study_test

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
)

type swarm struct {
	Events int
	Time   float64
}

type studied struct{ Runs, Ran, Skipped int }

func TestAStudyInThreeShardsGivesTheSameRows(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Write(t, "in/base.toml", "mode = 'swarm'\nsize = '12x12'\nbeta = 8")
	clitest.Write(t, "in/study.toml", `base = 'base.toml'
		seeds = [3, 7]
		[vary]
		agents = [1, 4]
		bias = ['balanced', 'classic']`)
	clitest.Result[studied](t, 0, "study in/study.toml --out whole")
	for _, shard := range []string{"1/3", "3/3"} {
		clitest.Result[studied](t, 0, "study in/study.toml --out parts --shard "+shard)
	}
	got := clitest.Result[studied](t, 0, "study in/study.toml --out parts")
	if got != (studied{Runs: 20, Ran: 6, Skipped: 14}) {
		t.Errorf("%+v", got)
	}
	for _, name := range []string{"/runs.csv", "/summary.csv", "/plot.png"} {
		whole := gridtest.Must(os.ReadFile("whole" + name))
		parts := gridtest.Must(os.ReadFile("parts" + name))
		if !bytes.Equal(whole, parts) {
			t.Error(name, "differs")
		}
	}
	alone := clitest.Result[swarm](t, 0, "swarm --config in/base.toml --agents 4 --bias classic --seed 7")
	rows := clitest.ReadCSV(t, "whole/runs.csv", "agents,bias,seed,arrived,events")
	if len(rows) != 20 || int(rows[19][4]) != alone.Events {
		t.Errorf("the last row is %v, and the same run alone %+v", rows[19], alone)
	}
	clitest.Write(t, "in/base.toml", "mode = 'swarm'\nsize = '12x12'\nbeta = 9")
	if got := clitest.Result[studied](t, 0, "study in/study.toml --out parts"); got.Skipped != 0 {
		t.Errorf("an edited base reused %d results", got.Skipped)
	}
}

// With one degree of freedom, Student's t at 97.5% is tan(0.475π) = 12.706205.
func TestAStudysIntervalAndText(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Write(t, "=a.toml", "tiles.rows = ['.....', '.....', '.....']")
	clitest.Write(t, "study.toml", "mode = 'swarm'\nagents = 2\nseeds = [1, 2]\nvary.map = ['=a.toml']")
	clitest.Result[studied](t, 0, "study study.toml --out out")
	a := clitest.Result[swarm](t, 0, "swarm --agents 2 --map==a.toml").Time
	b := clitest.Result[swarm](t, 0, "swarm --agents 2 --map==a.toml --seed 2").Time
	mean := (a + b) / 2
	standardError := math.Abs(a-b) / 2
	want := mean + 12.706205*standardError
	rows := clitest.ReadCSV(t, "out/summary.csv", "map,result,n,mean,ci_low,ci_high")
	got := rows[len(rows)-1][5]
	if got/want < 0.999999 || got/want > 1.000001 {
		t.Errorf("the interval ends at %v, want %v", got, want)
	}
	if !strings.Contains(string(gridtest.Must(os.ReadFile("out/runs.csv"))), "\n'=a.toml,") {
		t.Error("a spreadsheet would run the map's name")
	}
	for text, want := range map[string]string{
		"seeds = [1, 2]":                          "name a base setup, or a mode",
		"mode = 'plan'\nvary.weight = [1, -1]":    "study.toml: weight: use a number",
		"mode = 'plan'\nvary.weight = 2":          "give a list",
		"mode = 'plan'\nseeds = [1, 9000000]":     "over the limit",
		"mode = 'plan'\nplot.y = 'speed'":         "[plot] y: use one of cost",
		"mode = 'robots train'\nout = 'anywhere'": `no setting "out"`,
	} {
		clitest.Write(t, "study.toml", text)
		clitest.Refuses(t, want, "study study.toml --out out")
	}
}

func TestAFinishedStudyStillRefusesAPlotOfNoResult(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Result[studied](t, 0, "study --out out", clitest.Write(t, "study.toml", "mode = 'plan'"))
	misspelt := clitest.Write(t, "study.toml", "mode = 'plan'\nplot.y = 'cots'")
	clitest.Refuses(t, "study.toml: [plot] y: use one of cost", "study --out out", misspelt)
}
