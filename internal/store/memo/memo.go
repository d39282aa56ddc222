// Package memo remembers what was derived from an unchanging value, for as long as that value lives.
package memo

import (
	"runtime"
	"sync"
	"weak"
)

// Table maps the address of a source to what was derived from it. It is safe for concurrent use, and its zero
// value is ready. A derived value must not point back to its source, or neither is ever freed.
type Table[Source, Derived any] struct {
	mutex   sync.Mutex
	entries map[weak.Pointer[Source]]Derived
}

// Get returns what is remembered for a source, or else derives it. An error is not remembered.
// No lock is held while deriving, so derive may yield or be abandoned.
func (t *Table[Source, Derived]) Get(source *Source, derive func() (Derived, error)) (Derived, error) {
	key := weak.Make(source)
	t.mutex.Lock()
	derived, known := t.entries[key]
	t.mutex.Unlock()
	if known {
		return derived, nil
	}
	derived, err := derive()
	if err != nil {
		return derived, err
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.entries == nil {
		t.entries = map[weak.Pointer[Source]]Derived{}
	}
	t.entries[key] = derived
	runtime.AddCleanup(source, t.forget, key)
	return derived, nil
}

func (t *Table[Source, Derived]) forget(key weak.Pointer[Source]) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	delete(t.entries, key)
}
