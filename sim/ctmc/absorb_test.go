package ctmc_test

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/ctmc"
)

func fairWalk(i int) []ctmc.Jump[int] {
	return []ctmc.Jump[int]{{Rate: 0.5, To: i - 1}, {Rate: 0.5, To: i + 1}}
}

// A fair walk on 0…n that is absorbed at both ends takes k(n−k) steps from k.
func TestMeanTimeOfGamblersRuin(t *testing.T) {
	const n, k = 5000, 1234
	atAnEnd := func(i int) bool { return i == 0 || i == n }
	got := gridtest.Must(ctmc.MeanTime(fairWalk, k, atAnEnd, nil))
	if math.Abs(got/(k*(n-k))-1) > 1e-11 {
		t.Error(got)
	}
	yields := 0
	sliced := gridtest.Must(ctmc.MeanTime(fairWalk, k, atAnEnd, func() { yields++ }))
	if sliced != got || yields == 0 {
		t.Errorf("%v after %d yields, and %v with none", sliced, yields, got)
	}
}

func TestMeanTimeIsInfiniteIfSomeRunsNeverArrive(t *testing.T) {
	oneStep := func(i int) []ctmc.Jump[int] {
		if i != 0 {
			return nil
		}
		return fairWalk(0)
	}
	got := gridtest.Must(ctmc.MeanTime(oneStep, 0, func(i int) bool { return i == 1 }, nil))
	if !math.IsInf(got, 1) {
		t.Errorf("half of all runs never arrive, and the mean is %v", got)
	}
}
