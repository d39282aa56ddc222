package planners_test

import (
	"testing"

	"pathlab/planners"
	"pathlab/sim/grid"
)

func TestATraceKeepsFirstTimesUntilItIsReset(t *testing.T) {
	var trace planners.Trace
	expect := func(c grid.Cell, wantOpened, wantClosed int) {
		t.Helper()
		if opened, closed := trace.Times(c); opened != wantOpened || closed != wantClosed {
			t.Errorf("cell %d: %d, %d, want %d, %d", c, opened, closed, wantOpened, wantClosed)
		}
	}
	expect(0, -1, -1)

	large := grid.Size{W: 3, H: 3}
	trace.Reset(large)
	for _, c := range []grid.Cell{-1, 8, 9} {
		trace.Open(c, 0)
		trace.Close(c, 2)
		trace.Open(c, 3)
		trace.Close(c, 4)
	}
	expect(8, 0, 2)
	expect(-1, -1, -1)
	expect(9, -1, -1)

	trace.Reset(grid.Size{W: 1, H: 1})
	trace.Reset(large)
	expect(8, -1, -1)
}
