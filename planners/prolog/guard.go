package prolog

import (
	"embed"
	"fmt"
	"strings"
	"unicode"

	"github.com/ichiban/prolog/engine"
)

// confine takes away the predicates that reach outside the interpreter.
func (s *Search) confine() {
	vm := &s.interpreter.VM
	refuse := func(what string) promise { return engine.Error(fmt.Errorf("a planner may not %s", what)) }
	vm.FS = embed.FS{} // so that include/1 and ensure_loaded/1 find nothing
	vm.Register1(engine.NewAtom("halt"), func(*engine.VM, term, engine.Cont, *engine.Env) promise { return refuse("call halt") })
	vm.Register1(engine.NewAtom("consult"), func(*engine.VM, term, engine.Cont, *engine.Env) promise { return refuse("open files") })
	vm.Register4(engine.NewAtom("open"), func(_ *engine.VM, _, _, _, _ term, _ engine.Cont, _ *engine.Env) promise { return refuse("open files") })
}

// locate parses a program that did not compile once more, because the interpreter's errors carry no position.
func (s *Search) locate(program Program, failure error) error {
	reader := &lineCounter{Reader: strings.NewReader(string(program)), line: 1}
	for parser := engine.NewParser(&s.interpreter.VM, reader); parser.More(); {
		if _, err := parser.Term(); err != nil {
			return fmt.Errorf("line %d: syntax error: %w", reader.lastInk, err)
		}
	}
	return failure
}

// lineCounter knows the line of the last character read that was not a space.
type lineCounter struct {
	*strings.Reader
	line, lastInk int
}

func (c *lineCounter) ReadRune() (rune, int, error) {
	r, size, err := c.Reader.ReadRune()
	if r == '\n' {
		c.line++
	} else if err == nil && !unicode.IsSpace(r) {
		c.lastInk = c.line
	}
	return r, size, err
}
