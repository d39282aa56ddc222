package sandbox

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// OutputLimit is the most bytes of a program's output that are kept, over its loading and one query.
const OutputLimit = 64 << 10

// transcript is what a child has reported beside its answers. It arrives as it is written,
// so it outlasts a child that is killed.
type transcript struct {
	mutex   sync.Mutex
	output  []byte
	loading int // how much of the output was written while the program loaded
	notes   []string
}

func (t *transcript) record(m message) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.output = append(t.output, m.Output...)
	if m.Loaded {
		t.loading = len(t.output)
	}
	if m.Notes != nil {
		t.notes = m.Notes
	}
}

// forgetQuery drops the output of the last query.
func (t *transcript) forgetQuery() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.output = t.output[:t.loading]
}

// Output returns what the program wrote while loading and in the latest query, even if that failed or was stopped.
// Past [OutputLimit] it is cut, and a last line says so.
func (s *Search) Output() string {
	t := s.transcript
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if len(t.output) <= OutputLimit {
		return string(t.output)
	}
	kept := strings.ToValidUTF8(string(t.output[:OutputLimit]), "") // the cut may split a character
	return fmt.Sprintf("%s\n(The output is cut here, at %d KB.)\n", strings.TrimSuffix(kept, "\n"), OutputLimit>>10)
}

// Notes returns sentences about the program that are not errors, such as that it redefines one of Pathlab's
// predicates. There are none until the first query has loaded it.
func (s *Search) Notes() []string {
	t := s.transcript
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Clone(t.notes)
}
