//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"pathlab/internal/dev/gridtest"
)

func command(folder, line string) *exec.Cmd {
	cmd := exec.Command(program(), strings.Fields(line)...)
	cmd.Dir = folder
	return cmd
}

func contents(folder, name string) []byte {
	data, _ := os.ReadFile(filepath.Join(folder, name)) // nil if it is not there
	return data
}

func TestAKilledRunResumesToTheSameBytes(t *testing.T) {
	const train = "robots train --map slalom --exchange merge --noise 0.1 --iterations 2500 --resume --out "
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	unbroken := command(folder, train+"whole")
	began := time.Now()
	gridtest.Must(unbroken.Output())
	share, cut, stages := time.Since(began)/18, 0, map[string]bool{}
	for kills := range 21 {
		cmd, signal := command(folder, train+"broken"), syscall.SIGKILL
		if kills == 10 {
			signal = syscall.SIGTERM
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(random.Int64N(int64(share))))
		if cmd.Process.Signal(signal) == nil && cmd.Wait() != nil {
			cut++
		}
		stages[string(contents(folder, "broken/history.csv"))] = true
	}
	gridtest.Must(command(folder, train+"broken").Output())
	for _, name := range []string{"/history.csv", "/checkpoint.run"} {
		if whole := contents(folder, "whole"+name); len(whole) == 0 || !bytes.Equal(whole, contents(folder, "broken"+name)) {
			t.Error(name, "differs")
		}
	}
	if left := gridtest.Must(os.ReadDir(filepath.Join(folder, "broken"))); len(left) != 3 || len(stages) < 3 {
		t.Errorf("%d kills stopped it at %d stages, and left %v", cut, len(stages), left)
	}
}

func TestASignalLeavesACheckpoint(t *testing.T) {
	folder := t.TempDir()
	cmd := command(folder, "robots train --iterations 1000000 --checkpoint-every 1000000 --out run")
	startUntilCleanup(t, cmd)
	eventually(t, "the first checkpoint", func() (string, bool) { return "", contents(folder, "run/history.csv") != nil })
	time.Sleep(200 * time.Millisecond)
	if cmd.Process.Signal(syscall.SIGTERM) != nil || cmd.Wait() == nil || cmd.ProcessState.ExitCode() != 130 || bytes.Count(contents(folder, "run/history.csv"), []byte("\n")) < 2 {
		t.Errorf("status %d, with the history %q", cmd.ProcessState.ExitCode(), contents(folder, "run/history.csv"))
	}
}

// A limit on the size of files fails a write half way, as a full disk does.
func TestAFullDiskDestroysNothing(t *testing.T) {
	for file, lines := range map[string][2]string{
		"run/checkpoint.run": {"robots train --iterations 5 --out run", "robots train --iterations 50 --out run --resume"},
		"a.gif":              {"plan --size 5x5 --gif a.gif", "swarm --gif a.gif"},
		"a.toml":             {"map --out a.toml", "map --size 900x900 --out a.toml"},
		"a.qtable":           {"learn --size 8x8 --save a.qtable", "learn --save a.qtable"},
	} {
		folder := t.TempDir()
		gridtest.Must(command(folder, lines[0]).Output())
		before := contents(folder, file)
		cmd := exec.Command("sh", append([]string{"-c", `ulimit -f 16; exec "$@"`, "sh", program()}, strings.Fields(lines[1])...)...)
		cmd.Dir = folder
		out, _ := cmd.CombinedOutput()
		drafts := gridtest.Must(filepath.Glob(filepath.Join(folder, filepath.Dir(file), ".pathlab*")))
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), fmt.Sprint("cannot write ", file)) || !bytes.Equal(before, contents(folder, file)) || len(drafts) > 0 {
			t.Errorf("%s: status %d, %s, leaving %v", file, cmd.ProcessState.ExitCode(), out, drafts)
		}
	}
}

func TestNoDraftOutlastsAHangUpOrTheRunAfterAKill(t *testing.T) {
	folder := t.TempDir()
	drafts := func() []string { return gridtest.Must(filepath.Glob(filepath.Join(folder, ".pathlab*"))) }
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGKILL} {
		cmd := command(folder, "robots train --iterations 1000000 --trace a.csv")
		startUntilCleanup(t, cmd)
		eventually(t, "a draft", func() (string, bool) { return "none", len(drafts()) > 0 })
		if cmd.Process.Signal(signal) != nil || cmd.Wait() == nil {
			t.Fatal("it did not stop")
		}
		if signal == syscall.SIGKILL {
			gridtest.Must(command(folder, "plan --png a.png").Output())
		}
		if len(drafts()) > 0 {
			t.Errorf("%v left %v", signal, drafts())
		}
	}
}
