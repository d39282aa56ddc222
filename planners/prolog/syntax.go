package prolog

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/ichiban/prolog/engine"
)

// withLineNumber says where the syntax error is in a program that did not compile. The interpreter's errors carry
// no position, so it parses the program once more. If the syntax is sound, it returns the failure as it is.
func (s *Search) withLineNumber(program Program, failure error) error {
	reader := &lineCounter{Reader: strings.NewReader(string(program)), line: 1}
	parser := engine.NewParser(&s.interpreter.VM, reader)
	for parser.More() {
		if _, err := parser.Term(); err != nil {
			return fmt.Errorf("line %d: syntax error: %w", reader.lastTextLine, err)
		}
	}
	return failure
}

type lineCounter struct {
	*strings.Reader
	line         int
	lastTextLine int // the line of the last character read that was not a space
}

func (c *lineCounter) ReadRune() (rune, int, error) {
	r, size, err := c.Reader.ReadRune()
	if r == '\n' {
		c.line++
	} else if err == nil && !unicode.IsSpace(r) {
		c.lastTextLine = c.line
	}
	return r, size, err
}
