package ctmc_test

import (
	"testing"

	"pgregory.net/rapid"

	"pathlab/sim/ctmc"
)

func TestTheTreeForgetsAHugeRate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var tree ctmc.SumTree
		n := rapid.IntRange(2, 700).Draw(t, "n")
		small := rapid.IntRange(0, n-2).Draw(t, "small")
		tree.Reset(small + 1)
		tree.Set(small, 1e-30)
		tree.Grow(n)
		tree.Set(n-1, 1e30)
		tree.Set(n-1, 0)
		x := rapid.Float64Range(0, 1e-30).Draw(t, "x")
		if tree.Total() != 1e-30 || tree.Pick(x) != small {
			t.Fatalf("total %v, pick %d", tree.Total(), tree.Pick(x))
		}
	})
}

// The rates are whole numbers, so rate i is picked by exactly that many of the points 0.5, 1.5, 2.5 and so on.
func TestATreeGrownFromNothingPicksInProportion(t *testing.T) {
	var tree ctmc.SumTree
	var want []int
	for i := range 600 {
		if tree.Total() != float64(len(want)) {
			t.Fatalf("%d rates add up to %v, want %d", i, tree.Total(), len(want))
		}
		tree.Grow(i + 1)
		tree.Set(i, float64(i%4))
		for range i % 4 {
			want = append(want, i)
		}
	}
	for x, i := range want {
		if got := tree.Pick(float64(x) + 0.5); got != i {
			t.Fatalf("%d.5 falls on %d, want %d", x, got, i)
		}
	}
}
