package cli_test

import (
	"context"
	"path/filepath"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/modes/plan/sandbox"
)

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	m.Run()
}

func TestBadInputIsOneClearLine(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Write(t, "typo.toml", "planer = 'bfs'")
	clitest.Write(t, "bad.toml", "weight = -1")
	clitest.Write(t, "text.png", "hello")
	for line, want := range map[string]string{
		"plna":                             "did you mean plan",
		"plan --planer bfs":                "unknown flag: --planer; see pathlab plan --help",
		"plan --planner best":              "--planner: use one of astar",
		"plan --weight NaN":                "--weight: use a number from 0 to 1000",
		"plan --size 5000x2":               "--size: a map is from 1x1 to 4096x4096",
		"plan --map maze --start 0,0":      "--start: 0,0 is on an obstacle",
		"plan --goal 99,0":                 "--goal: 99,0 is off the map",
		"plan --map mase":                  `no file "mase"`,
		"plan --map text.png":              "text.png: not a map",
		"plan --config typo.toml":          `typo.toml: there is no setting "planer"`,
		"plan --config bad.toml":           "bad.toml: weight: use a number",
		"plan --gif nowhere/run.gif":       "cannot write nowhere/run.gif",
		"map --out map.jpg":                "--out: end the name in",
		"plan --scen missing.scen":         "cannot read missing.scen",
		"plan --map open --size 2x2 extra": `unknown command "extra"`,
	} {
		clitest.Refuses(t, want, line)
	}
}

func TestAnInterruptedGIFIsValid(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.gif")
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	o := clitest.RunUntil(ctx, "plan", "--gif", path)
	if o.Status != 130 || len(clitest.DecodeGIF(t, path).Image) != 1 {
		t.Errorf("%+v", o)
	}
}
