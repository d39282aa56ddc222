package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"pathlab/internal/dev/gridtest"
)

var scratch, root string

func TestMain(m *testing.M) {
	scratch, root = gridtest.Must(os.MkdirTemp("", "pathlab-e2e")), gridtest.Must(filepath.Abs("../../.."))
	defer os.RemoveAll(scratch)
	m.Run()
}

// need returns the path of a tool.
func need(t testing.TB, tool string) string {
	t.Helper()
	path, err := exec.LookPath(tool)
	if err != nil && os.Getenv("PATHLAB_REQUIRE_TOOLS") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("%s is not installed", tool)
	}
	return path
}

func goTool(args ...string) {
	cmd := exec.Command("go", args...)
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil {
		panic(string(out))
	}
}

var program = sync.OnceValue(func() string {
	path := filepath.Join(scratch, "pathlab.exe")
	goTool("build", "-o", path, ".")
	return path
})

// eventually polls until the condition holds. It gives what it last saw, for the message if it never does.
func eventually(t testing.TB, want string, holds func() (saw string, ok bool)) {
	t.Helper()
	for deadline := time.Now().Add(120 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		if saw, ok := holds(); ok {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("waited for %s, and last saw %q", want, saw)
		}
	}
}
