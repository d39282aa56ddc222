package planners

import "pathlab/sim/grid"

// Trace records when a search reached each tile, so that any moment of it can be drawn again.
// Time is the number of tiles expanded. The zero value is ready to pass to a search's Start.
type Trace struct {
	times   []tileTimes // by cell
	written bool
}

// tileTimes holds each time plus one, so that 0 means never.
type tileTimes struct{ opened, closed int32 }

// Reset empties the trace and fits it to a map.
func (t *Trace) Reset(size grid.Size) {
	if t.written {
		clear(t.times)
		t.written = false
	}
	if cap(t.times) < size.Cells() {
		t.times = make([]tileTimes, size.Cells())
	}
	t.times = t.times[:size.Cells()]
}

func (t *Trace) covers(c grid.Cell) bool { return t != nil && uint(c) < uint(len(t.times)) }

// Open records when c first joined the frontier. A nil trace records nothing.
func (t *Trace) Open(c grid.Cell, time int) {
	if t.covers(c) && t.times[c].opened == 0 {
		t.times[c].opened = int32(time + 1)
		t.written = true
	}
}

// Close records when c was first expanded. A nil trace records nothing.
func (t *Trace) Close(c grid.Cell, time int) {
	if t.covers(c) && t.times[c].closed == 0 {
		t.times[c].closed = int32(time + 1)
		t.written = true
	}
}

// Times returns when c joined the frontier and when it was expanded, or -1 for never.
func (t *Trace) Times(c grid.Cell) (opened, closed int) {
	if !t.covers(c) {
		return -1, -1
	}
	return int(t.times[c].opened) - 1, int(t.times[c].closed) - 1
}
