package planners

import (
	"testing"

	"pathlab/sim/grid"
)

// The error of the reciprocal grows with the cell, so it would show first at the ends of the last row.
func TestTheReciprocalDividesExactlyAtEveryWidth(t *testing.T) {
	for width := 1; width <= grid.MaxSide; width++ {
		size := grid.Size{W: width, H: grid.MaxSide}
		e := newGroundEstimator(size, openGround{})
		for _, x := range []int{0, width - 1} {
			want := grid.Pos{X: x, Y: size.H - 1}
			if got := e.pos(size.Cell(want)); got != want {
				t.Fatalf("on a map of %v: %v, want %v", size, got, want)
			}
		}
	}
}
