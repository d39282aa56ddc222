// Package gridtest gives tests random maps, and a reference that shares no logic with the product:
// it restates the rules of movement and solves them by brute force.
package gridtest

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"pathlab/sim/grid"
)

// Data returns the path of a public data file, and skips the test where PATHLAB_DATA is unset.
func Data(t testing.TB, elements ...string) string {
	t.Helper()
	root := os.Getenv("PATHLAB_DATA")
	if root == "" {
		t.Skip("PATHLAB_DATA does not name the folder of public test data")
	}
	return filepath.Join(root, filepath.Join(elements...))
}

// Long reports whether PATHLAB_LONG asks for the long statistical and browser runs.
func Long() bool { return os.Getenv("PATHLAB_LONG") != "" }

// SkipUnlessLong skips a slow test, unless PATHLAB_LONG asks for it.
func SkipUnlessLong(t testing.TB) {
	t.Helper()
	if _, isBenchmark := t.(*testing.B); !Long() && !isBenchmark {
		t.Skip("a long test: set PATHLAB_LONG=1 to run it")
	}
}

// Few returns how many cases to try: a few, or with PATHLAB_LONG, many.
func Few(few, many int) int {
	if Long() {
		return many
	}
	return few
}

// Symlink makes a link, and reports whether it works. Windows may refuse, and Wine only pretends to agree.
func Symlink(target, name string) bool {
	if os.Symlink(target, name) != nil {
		return false
	}
	_, err := os.Stat(name)
	return err == nil
}

// Must returns the value of a call that a test's set-up does not expect to fail.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Draw parses a map drawn as text.
func Draw(rows ...string) *grid.Grid { return Must(grid.Parse(rows...)) }

// Property tests draw the same cases on every run. Give -rapid.seed for others, or -rapid.seed=0 for random ones.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
