package cli_test

import (
	"context"
	"encoding/json"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pathlab/internal/cli"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/modes/plan/sandbox"
)

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	m.Run()
}

type outcome struct {
	status         int
	stdout, stderr string
}

func runIn(ctx context.Context, args ...string) outcome {
	var stdout, stderr strings.Builder
	return outcome{cli.Main(ctx, args, &stdout, &stderr), stdout.String(), stderr.String()}
}

// run takes a command line whose words hold no spaces, and then any words that might.
func run(line string, more ...string) outcome {
	return runIn(context.Background(), append(strings.Fields(line), more...)...)
}

// result runs a command with --json, expects an exit status, and decodes what it prints.
func result[T any](t testing.TB, status int, line string, more ...string) (decoded T) {
	t.Helper()
	o := run(line+" --json", more...)
	if err := json.Unmarshal([]byte(o.stdout), &decoded); err != nil || o.status != status {
		t.Fatalf("%s %v: status %d, %v\n%.300s\n%s", line, more, o.status, err, o.stdout, o.stderr)
	}
	return decoded
}

// refuses expects exit status 2, and one line that holds the words wanted.
func refuses(t *testing.T, want, line string, more ...string) {
	t.Helper()
	if o := run(line, more...); o.status != 2 || o.stdout != "" || strings.Count(o.stderr, "\n") != 1 || !strings.Contains(o.stderr, want) {
		t.Errorf("%s %v: status %d, %q; want %q", line, more, o.status, o.stdout+o.stderr, want)
	}
}

func write(t testing.TB, path, text string) string {
	t.Helper()
	if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
		t.Fatal("cannot write", path)
	}
	return path
}

func decodeGIF(t *testing.T, path string) *gif.GIF {
	t.Helper()
	file := gridtest.Must(os.Open(path))
	defer file.Close()
	return gridtest.Must(gif.DecodeAll(file))
}

func TestBadInputIsOneClearLine(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "typo.toml", "planer = 'bfs'")
	write(t, "bad.toml", "weight = -1")
	write(t, "text.png", "hello")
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
		refuses(t, want, line)
	}
}

func TestAnInterruptedGIFIsValid(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.gif")
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if o := runIn(ctx, "plan", "--gif", path); o.status != 130 || len(decodeGIF(t, path).Image) != 1 {
		t.Errorf("%+v", o)
	}
}
