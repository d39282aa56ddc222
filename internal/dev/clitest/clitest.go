// Package clitest lets tests use the command line as a user does, within the test's own process.
package clitest

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"image/gif"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pathlab/internal/cli"
	"pathlab/internal/dev/gridtest"
)

// Outcome is what a command printed, and its exit status.
type Outcome struct {
	Status int
	Stdout string
	// Stderr holds the messages, without the lines of progress that only a slow run prints.
	Stderr string
}

// RunUntil runs a command, which is interrupted when ctx is cancelled.
func RunUntil(ctx context.Context, args ...string) Outcome {
	var stdout, stderr, messages strings.Builder
	status := cli.Main(ctx, args, &stdout, &stderr)
	for line := range strings.Lines(stderr.String()) {
		if !progress.MatchString(line) {
			messages.WriteString(line)
		}
	}
	return Outcome{Status: status, Stdout: stdout.String(), Stderr: messages.String()}
}

var progress = regexp.MustCompile(`^[A-Z][a-z ]+(…|: [0-9.]+%)\n$`)

// Run takes a command line whose words hold no spaces, and then any words that might.
func Run(line string, more ...string) Outcome {
	return RunUntil(context.Background(), append(strings.Fields(line), more...)...)
}

// Result runs a command with --json, expects an exit status, and decodes what it prints.
func Result[T any](t testing.TB, status int, line string, more ...string) (decoded T) {
	t.Helper()
	o := Run(line+" --json", more...)
	if err := json.Unmarshal([]byte(o.Stdout), &decoded); err != nil || o.Status != status {
		t.Fatalf("%s %v: status %d, %v\n%.300s\n%s", line, more, o.Status, err, o.Stdout, o.Stderr)
	}
	return decoded
}

// Figures runs a command that may or may not succeed, and returns its result without the times.
func Figures(t testing.TB, line string, more ...string) string {
	t.Helper()
	o := Run(line+" --json", more...)
	if o.Status > 1 {
		t.Fatalf("%s %v: %+v", line, more, o)
	}
	return WithoutTimes(o.Stdout)
}

var times = regexp.MustCompile(`seconds":[^,}]*`)

// WithoutTimes blanks the fields of a result that differ from run to run.
func WithoutTimes(result string) string { return times.ReplaceAllString(result, `seconds":0`) }

// Refuses expects exit status 2, and one line that holds the words wanted.
func Refuses(t testing.TB, want, line string, more ...string) {
	t.Helper()
	o := Run(line, more...)
	if o.Status != 2 || o.Stdout != "" || strings.Count(o.Stderr, "\n") != 1 || !strings.Contains(o.Stderr, want) {
		t.Errorf("%s %v: status %d, %q; want %q", line, more, o.Status, o.Stdout+o.Stderr, want)
	}
}

// Write makes a file and its folders, and returns its path.
func Write(t testing.TB, path, text string) string {
	t.Helper()
	if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
		t.Fatal("cannot write", path)
	}
	return path
}

// Read returns a file's text.
func Read(path string) string { return string(gridtest.Must(os.ReadFile(path))) }

// DecodeGIF reads every frame of a file.
func DecodeGIF(t testing.TB, path string) *gif.GIF {
	t.Helper()
	return gridtest.Must(gif.DecodeAll(strings.NewReader(Read(path))))
}

// ReadCSV checks how a file's header begins, and returns its rows as numbers, with 0 for text.
func ReadCSV(t testing.TB, path, header string) (rows [][]float64) {
	t.Helper()
	records := gridtest.Must(csv.NewReader(strings.NewReader(Read(path))).ReadAll())
	if got := strings.Join(records[0], ","); !strings.HasPrefix(got, header) {
		t.Fatalf("the header is %q, want %q", got, header)
	}
	for _, record := range records[1:] {
		row := make([]float64, len(record))
		for i, field := range record {
			row[i], _ = strconv.ParseFloat(field, 64)
		}
		rows = append(rows, row)
	}
	return rows
}

// TeleportSetup is a small setup whose cheapest path takes a teleport, and costs 0.4.
const TeleportSetup = `version = 1
mode = "plan"
start = [0, 0]
goal = [5, 1]

[tiles]
rows = ["..,,~~", ".##^.."]
teleports = [{ at = [0, 1], to = [4, 1] }]
jumps = [{ at = [1, 0], by = [2, 0] }]
`
