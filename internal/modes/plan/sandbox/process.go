package sandbox

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// process is a child, as its parent sees it.
type process struct {
	*exec.Cmd
	requests *gob.Encoder
	answers  chan answer // closed when the child has ended
	stderr   bytes.Buffer
}

// spawn starts this same program again, as a child.
func spawn(b assignment) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := &process{Cmd: exec.Command(self), answers: make(chan answer, 1)}
	p.Env = []string{childVariable + "=1"}
	p.Stderr = &p.stderr
	in, inErr := p.StdinPipe()
	out, outErr := p.StdoutPipe()
	if err := errors.Join(inErr, outErr, p.Start()); err != nil {
		return nil, err
	}
	go p.readAnswers(gob.NewDecoder(out))
	p.requests = gob.NewEncoder(in)
	_ = p.requests.Encode(b) // a child that has died shows when its answers end
	return p, nil
}

func (p *process) readAnswers(decoder *gob.Decoder) {
	defer close(p.answers)
	for {
		var a answer
		if decoder.Decode(&a) != nil {
			_ = p.Wait() // how it ended is in its ProcessState
			return
		}
		p.answers <- a
	}
}

func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended already
	for range p.answers {
		continue // until it has
	}
}

// cause says why the child has ended.
func (p *process) cause(limits Limits) error {
	said := p.stderr.String()
	switch {
	case strings.Contains(said, "stack overflow"):
		return errors.New("it ran out of stack; look for a recursion with no end, such as l :- \\+l, " +
			"or a cyclic term, such as X = f(X)")
	case p.ProcessState.ExitCode() == exitOutOfMemory || strings.Contains(said, "out of memory"):
		return fmt.Errorf("it was stopped at %d MB of memory, and may be in a recursion with no end; "+
			"if it only needs more, raise --memory-limit", limits.Megabytes)
	}
	return fmt.Errorf("its process ended early (%v)", p.ProcessState)
}
