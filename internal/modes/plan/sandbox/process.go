//go:build !js

package sandbox

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime/metrics"
	"time"
)

const (
	childVariable   = "PATHLAB_PROLOG_CHILD"
	exitOutOfMemory = 3
)

// process is the [host] on the desktop.
type process struct {
	io.Reader
	io.Writer
	cmd    *exec.Cmd
	stderr bytes.Buffer
}

// startHost starts this same program again, as a child.
func startHost(Limits) (host, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self)
	p := &process{cmd: cmd}
	cmd.Env = []string{childVariable + "=1"}
	cmd.Stderr = &p.stderr
	hideConsole(cmd)
	var inErr, outErr error
	p.Writer, inErr = cmd.StdinPipe()
	p.Reader, outErr = cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
}

func (p *process) wait() ending {
	_ = p.cmd.Wait() // how it ended is in its ProcessState
	return ending{
		outOfMemory: p.cmd.ProcessState.ExitCode() == exitOutOfMemory,
		lastWords:   p.stderr.String(),
		status:      p.cmd.ProcessState.String(),
	}
}

// ServeIfChild must be the first thing that a program which uses the sandbox does. In a child, it never returns.
func ServeIfChild() {
	if os.Getenv(childVariable) == "" {
		return
	}
	signal.Ignore(os.Interrupt) // Ctrl+C is for the parent, which then ends its child
	serve(os.Stdin, os.Stdout)
}

// watchMemory ends this process once it holds more than so many bytes.
func watchMemory(bytes int64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(5 * time.Millisecond) {
		metrics.Read(samples)
		if held := samples[0].Value.Uint64() - samples[1].Value.Uint64(); int64(held) > bytes {
			os.Exit(exitOutOfMemory)
		}
	}
}
