package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
)

func runsEverything(t *testing.T, binary string) {
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "s.toml"), "mode = 'plan'")
	for _, line := range []string{
		"--version",
		"map --out m.png",
		"plan --planner bfs --png p.png",
		"swarm",
		"learn",
		"robots run",
		"robots train --iterations 50 --out r",
		"robots demo --from r",
		"robots plot --from r --out r.png",
		"study s.toml --out s",
	} {
		cmd := exec.Command(binary, strings.Fields(line)...)
		cmd.Dir = folder
		if out, err := cmd.CombinedOutput(); err != nil || len(out) == 0 {
			t.Errorf("%s: %v\n%s", line, err, out)
		}
	}
	openWindow(t, binary).awaitTitle("Single · A* ")
}

func TestTheLinuxArchiveWorksOnItsOwn(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	if runtime.GOOS != "linux" {
		t.Skip("this is not Linux")
	}
	folder := t.TempDir()
	goTool("run", "./internal/release", "-out", folder, "-platforms", "linux/"+runtime.GOARCH, "dist")
	unpack := exec.Command("sh", "-c", "sha256sum -c SHA256SUMS && tar xzf *.tar.gz")
	unpack.Dir = folder
	gridtest.Must(unpack.Output())
	binary := gridtest.Must(filepath.Glob(filepath.Join(folder, "*", "pathlab")))[0]
	version := string(gridtest.Must(exec.Command(binary, "--version").Output()))
	if strings.Contains(version, "development") {
		t.Error(version)
	}
	runsEverything(t, binary)
}

func TestGoInstallWorksAwayFromTheCheckout(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	folder := t.TempDir()
	t.Setenv("GOBIN", folder)
	goTool("install", ".")
	runsEverything(t, filepath.Join(folder, "pathlab"))
}

func TestTheDocsProgramRunsInAnotherModule(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	page := string(gridtest.Must(os.ReadFile(filepath.Join(root, "docs", "library.md"))))
	folder := t.TempDir()
	block := func(language string) string {
		_, rest, _ := strings.Cut(page, "```"+language+"\n")
		text, _, _ := strings.Cut(rest, "```")
		return text
	}
	writeFile(t, filepath.Join(folder, "main.go"), block("go"))
	var out []byte
	for _, args := range [][]string{
		{"mod", "init", "mine"},
		{"mod", "edit", "-replace", "pathlab=" + root},
		{"mod", "tidy"},
		{"run", "."},
	} {
		cmd := exec.Command("go", args...)
		cmd.Dir = folder
		out = gridtest.Must(cmd.Output())
	}
	if string(out) != block("text") {
		t.Errorf("it prints:\n%s", out)
	}
}
