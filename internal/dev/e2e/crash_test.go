//go:build unix

package e2e

import (
	"bytes"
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
	gridtest.SkipUnlessLong(t)
	const train = "robots train --map slalom --exchange merge --noise 0.1 --iterations 2500 --resume --out "
	folder := t.TempDir()
	random := rand.New(rand.NewPCG(1, 1))
	unbroken := command(folder, train+"whole")
	began := time.Now()
	gridtest.Must(unbroken.Output())
	longestWait := time.Since(began) / 18
	interrupted := 0
	histories := map[string]bool{} // each one that a kill left behind
	for kills := range 21 {
		cmd := command(folder, train+"broken")
		signal := syscall.SIGKILL
		if kills == 10 {
			signal = syscall.SIGTERM
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(random.Int64N(int64(longestWait))))
		if cmd.Process.Signal(signal) == nil && cmd.Wait() != nil {
			interrupted++
		}
		histories[string(contents(folder, "broken/history.csv"))] = true
	}
	gridtest.Must(command(folder, train+"broken").Output())
	for _, name := range []string{"/history.csv", "/checkpoint.run"} {
		whole := contents(folder, "whole"+name)
		resumed := contents(folder, "broken"+name)
		if len(whole) == 0 || !bytes.Equal(whole, resumed) {
			t.Error(name, "differs")
		}
	}
	left := gridtest.Must(os.ReadDir(filepath.Join(folder, "broken")))
	if len(left) != 3 || len(histories) < 3 {
		t.Errorf("%d kills stopped it at %d points, and left %v", interrupted, len(histories), left)
	}
}

func TestASignalLeavesACheckpoint(t *testing.T) {
	folder := t.TempDir()
	cmd := command(folder, "robots train --iterations 1000000 --checkpoint-every 1000000 --out run")
	startUntilCleanup(t, cmd)
	eventually(t, "the first checkpoint", func() (string, bool) {
		return "", contents(folder, "run/history.csv") != nil
	})
	time.Sleep(200 * time.Millisecond)
	if cmd.Process.Signal(syscall.SIGTERM) != nil || cmd.Wait() == nil {
		t.Fatal("it did not stop")
	}
	history := contents(folder, "run/history.csv")
	if cmd.ProcessState.ExitCode() != 130 || bytes.Count(history, []byte("\n")) < 2 {
		t.Errorf("status %d, with the history %q", cmd.ProcessState.ExitCode(), history)
	}
}

// A limit on the size of files fails a write half way, as a full disk does.
func TestAFullDiskDestroysNothing(t *testing.T) {
	const train = "robots train --out run "
	for file, c := range map[string]struct{ first, second string }{
		"run/checkpoint.run": {train + "--iterations 5", train + "--iterations 50 --resume"},
		"a.gif":              {"plan --size 5x5 --gif a.gif", "swarm --gif a.gif"},
		"a.toml":             {"map --out a.toml", "map --size 900x900 --out a.toml"},
		"a.qtable":           {"learn --size 8x8 --save a.qtable", "learn --save a.qtable"},
	} {
		folder := t.TempDir()
		gridtest.Must(command(folder, c.first).Output())
		before := contents(folder, file)
		limited := []string{"-c", `ulimit -f 16; exec "$@"`, "sh", program()}
		cmd := exec.Command("sh", append(limited, strings.Fields(c.second)...)...)
		cmd.Dir = folder
		out, _ := cmd.CombinedOutput()
		drafts := gridtest.Must(filepath.Glob(filepath.Join(folder, filepath.Dir(file), ".pathlab*")))
		refused := cmd.ProcessState.ExitCode() == 2 && strings.Contains(string(out), "cannot write "+file)
		unchanged := bytes.Equal(before, contents(folder, file))
		if !refused || !unchanged || len(drafts) > 0 {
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
