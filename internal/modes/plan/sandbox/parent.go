package sandbox

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"strings"
)

// host is what a child runs in: a process on the desktop, and a Web Worker in a browser.
// Writing sends to the child. Reading receives from it, and fails once it has ended.
type host interface {
	io.ReadWriter
	// kill ends the child, if it has not ended already.
	kill()
	// wait says how the child ended. Call it once, after reading has failed.
	wait() ending
}

// ending is how a child ended.
type ending struct {
	outOfMemory bool   // the guard on memory ended it
	lastWords   string // what Go's runtime or the browser said
	status      string
}

// child is a running program, as its parent sees it.
type child struct {
	host     host
	requests *gob.Encoder
	answers  chan answer // closed when the child has ended
	ending   ending      // set by then
}

// spawn starts a child, whose output and notes go to the transcript.
func spawn(b assignment, t *transcript) (*child, error) {
	h, err := startHost(b.Limits)
	if err != nil {
		return nil, err
	}
	c := &child{host: h, requests: gob.NewEncoder(h), answers: make(chan answer, 1)}
	go c.listen(t)
	_ = c.requests.Encode(b) // a child that has died shows when its answers end
	return c, nil
}

func (c *child) listen(t *transcript) {
	defer close(c.answers)
	decoder := gob.NewDecoder(c.host)
	for {
		var m message
		if decoder.Decode(&m) != nil {
			c.ending = c.host.wait()
			return
		}
		t.record(m)
		if m.Answer != nil {
			c.answers <- *m.Answer
		}
	}
}

func (c *child) kill() {
	c.host.kill()
	for range c.answers {
		continue // until it has ended
	}
}

// cause puts an ending into words.
func (e ending) cause(limits Limits) error {
	switch {
	case strings.Contains(e.lastWords, "stack overflow"):
		return errors.New("it ran out of stack; look for a cyclic term, such as X = f(X), " +
			"or a recursion with no end")
	case e.outOfMemory || strings.Contains(e.lastWords, "out of memory"):
		return fmt.Errorf("it was stopped at %d MB of memory, and may be in a recursion with no end; "+
			"if it only needs more, raise --memory-limit", limits.Megabytes)
	}
	return fmt.Errorf("its process ended early (%s)", e.status)
}
