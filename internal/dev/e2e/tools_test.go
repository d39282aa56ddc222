package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"pathlab/internal/dev/gridtest"
)

var scratch, root string

func TestMain(m *testing.M) {
	scratch = gridtest.Must(os.MkdirTemp("", "pathlab-e2e"))
	root = gridtest.Must(filepath.Abs("../../.."))
	defer os.RemoveAll(scratch)
	m.Run()
}

// need returns the path of a tool, or of a folder if the name ends in a slash.
func need(t testing.TB, tool string) string {
	t.Helper()
	path, err := exec.LookPath(tool)
	if strings.HasSuffix(tool, "/") {
		_, err = os.Stat(tool)
	}
	if err != nil && os.Getenv("PATHLAB_REQUIRE_TOOLS") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("%s is not installed", tool)
	}
	return path
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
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
	deadline := time.Now().Add(120 * time.Second)
	for {
		saw, ok := holds()
		if ok {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("waited for %s, and last saw %q", want, saw)
		}
		time.Sleep(50 * time.Millisecond)
	}
}
