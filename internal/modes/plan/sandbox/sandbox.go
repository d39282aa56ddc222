// Package sandbox runs a user's Prolog planner in a child process, with limits on time and memory.
// A runaway program can overflow Go's stack past recovery, so only a process boundary contains it.
package sandbox

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"pathlab/planners"
	"pathlab/sim/grid"
)

// Limits bound one query.
type Limits struct {
	Seconds   float64
	Megabytes int
}

// Available says why no child process can be started here, or returns nil.
func Available() error {
	if runtime.GOARCH == "wasm" {
		return errors.New("your own Prolog planners need the desktop program, which can stop one that runs away")
	}
	return nil
}

// Search is a [planners.Search] whose program runs in a child, which lasts until a query is abandoned or the graph changes.
type Search struct {
	name, program string
	limits        Limits
	graph         *grid.Graph
	child         *child

	start, goal grid.Cell
	trace       *planners.Trace
	deadline    time.Time
	waiting     bool
	result      planners.Result
	err         error
}

type child struct {
	*exec.Cmd
	requests *gob.Encoder
	answers  chan answer // closed when the child has ended
	stderr   bytes.Buffer
}

// New returns a searcher for a program. Its errors begin with the name.
func New(g *grid.Graph, name, program string, limits Limits) *Search {
	return &Search{name: name, program: program, limits: limits, graph: g}
}

// Use implements [planners.Search].
func (s *Search) Use(g *grid.Graph) {
	if g != s.graph {
		s.Release()
		s.graph = g
	}
}

func (s *Search) spawn() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	c := &child{Cmd: exec.Command(self), answers: make(chan answer, 1)}
	c.Env, c.Stderr = []string{childVariable + "=1"}, &c.stderr
	in, inErr := c.StdinPipe()
	out, outErr := c.StdoutPipe()
	if err := errors.Join(inErr, outErr, c.Start()); err != nil {
		return err
	}
	go func() {
		defer close(c.answers)
		for decoder, a := gob.NewDecoder(out), (answer{}); decoder.Decode(&a) == nil; a = (answer{}) {
			c.answers <- a
		}
		_ = c.Wait() // how it ended is in its ProcessState
	}()
	c.requests, s.child = gob.NewEncoder(in), c
	_ = c.requests.Encode(describe(s.graph, s.program, s.limits)) // a child that has died shows when its answers end
	return nil
}

// Start implements [planners.Search].
func (s *Search) Start(start, goal grid.Cell, trace *planners.Trace) {
	s.Close()
	s.start, s.goal, s.trace, s.result, s.err = start, goal, trace, planners.Result{Path: grid.Path{Start: start}}, nil
	if s.child == nil {
		s.err = s.spawn()
	}
	if s.waiting = s.err == nil; s.waiting {
		s.deadline = time.Now().Add(time.Duration(s.limits.Seconds * float64(time.Second)))
		_ = s.child.requests.Encode(request{start, goal, trace != nil})
	}
}

// Advance implements [planners.Search]. The child works on its own, so this only waits a moment for it.
func (s *Search) Advance(int) bool {
	if !s.waiting {
		return true
	}
	select {
	case a, alive := <-s.child.answers:
		if s.waiting = false; alive {
			s.err = s.accept(a)
		} else {
			s.err, s.child = s.child.cause(s.limits), nil
		}
	case <-time.After(time.Millisecond):
		if time.Now().After(s.deadline) {
			s.Close()
			s.err = fmt.Errorf("it was stopped after %v s, and may be in an endless loop; if it only needs longer, raise --time-limit", s.limits.Seconds)
		}
	}
	return !s.waiting
}

// accept checks the path again on this side, which the program could not touch.
func (s *Search) accept(a answer) (err error) {
	if a.Failure != "" {
		return errors.New(a.Failure)
	}
	for _, visit := range a.Visits {
		if s.trace.Open(visit.Cell, visit.Opened); visit.Closed >= 0 {
			s.trace.Close(visit.Cell, visit.Closed)
		}
	}
	if s.result.Expanded = a.Expanded; s.graph.Reachable(s.start, s.goal) {
		s.result.Path, err = s.graph.Join(s.start, s.goal, a.Path)
		s.result.Found = err == nil
	}
	return err
}

func (c *child) cause(limits Limits) error {
	switch said := c.stderr.String(); {
	case strings.Contains(said, "stack overflow"):
		return errors.New("it ran out of stack; look for a recursion with no end, such as l :- \\+l, or a cyclic term, such as X = f(X)")
	case c.ProcessState.ExitCode() == exitOutOfMemory || strings.Contains(said, "out of memory"):
		return fmt.Errorf("it was stopped at %d MB of memory, and may be in a recursion with no end; if it only needs more, raise --memory-limit", limits.Megabytes)
	}
	return fmt.Errorf("its process ended early (%v)", c.ProcessState)
}

// Result implements [planners.Search].
func (s *Search) Result() (planners.Result, error) {
	if s.err != nil {
		return s.result, fmt.Errorf("%s: %w", s.name, s.err)
	}
	return s.result, nil
}

// Close implements [planners.Search].
func (s *Search) Close() {
	if s.waiting {
		s.Release()
	}
}

// Release ends the child.
func (s *Search) Release() {
	if s.child != nil {
		_ = s.child.Process.Kill() // it may have ended already
		for range s.child.answers {
			continue
		}
	}
	s.child, s.waiting = nil, false
}
