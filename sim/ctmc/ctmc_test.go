package ctmc_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/ctmc"
	"pathlab/sim/random"
)

func TestHoldingTimesAndJumpFrequencies(t *testing.T) {
	chain := ctmc.Chain[rune](func(state rune) []ctmc.Jump[rune] {
		return map[rune][]ctmc.Jump[rune]{'a': {{Rate: 1, To: 'b'}, {Rate: 0, To: 'x'}, {Rate: 3, To: 'c'}}}[state]
	})
	var times, squares, toC []float64
	for source := random.New(1, 0); len(times) < 50_000; {
		events, _ := chain.Trace('a', source)
		for e := range events {
			if e.State == 'x' {
				t.Fatal("took a jump of rate 0")
			} else if e.State != 'a' {
				times, squares, toC = append(times, e.Time), append(squares, e.Time*e.Time), append(toC, gridtest.Indicator(e.State == 'c'))
			}
		}
	}
	gridtest.MeanIs(t, "holding time", times, 1.0/4)
	gridtest.MeanIs(t, "its square", squares, 2.0/16)
	gridtest.MeanIs(t, "jumps to c", toC, 3.0/4)
}

func TestABadRateIsAnError(t *testing.T) {
	for _, rate := range []float64{-1, math.NaN(), math.Inf(1)} {
		chain := ctmc.Chain[int](func(n int) []ctmc.Jump[int] { return []ctmc.Jump[int]{{Rate: rate, To: n + 1}} })
		events, failure := chain.Trace(0, random.New(1, 0))
		for range events {
			continue
		}
		_, solving := ctmc.MeanTime(chain, 0, func(n int) bool { return n == 3 }, nil)
		for _, err := range []error{failure(), solving} {
			if _, ok := errors.AsType[*ctmc.RateError](err); !ok {
				t.Errorf("rate %v: %v", rate, err)
			}
		}
	}
}

func TestTheWheelForgetsAHugeRate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var wheel ctmc.Wheel
		n := rapid.IntRange(2, 700).Draw(t, "n")
		small := rapid.IntRange(0, n-2).Draw(t, "small")
		wheel.Reset(small + 1)
		wheel.Set(small, 1e-30)
		wheel.Grow(n)
		wheel.Set(n-1, 1e30)
		wheel.Set(n-1, 0)
		if x := rapid.Float64Range(0, 1e-30).Draw(t, "x"); wheel.Total() != 1e-30 || wheel.Pick(x) != small {
			t.Fatalf("total %v, pick %d", wheel.Total(), wheel.Pick(x))
		}
	})
}

// A fair walk on 0…n that is absorbed at both ends takes k(n−k) steps from k.
func TestMeanTimeOfGamblersRuin(t *testing.T) {
	const n, k = 5000, 1234
	fair := func(i int) []ctmc.Jump[int] { return []ctmc.Jump[int]{{Rate: 0.5, To: i - 1}, {Rate: 0.5, To: i + 1}} }
	if got := gridtest.Must(ctmc.MeanTime(fair, k, func(i int) bool { return i == 0 || i == n }, nil)); math.Abs(got/(k*(n-k))-1) > 1e-11 {
		t.Error(got)
	}
	leaky := func(i int) []ctmc.Jump[int] { return map[int][]ctmc.Jump[int]{0: fair(0)}[i] }
	if got := gridtest.Must(ctmc.MeanTime(leaky, 0, func(i int) bool { return i == 1 }, nil)); !math.IsInf(got, 1) {
		t.Errorf("half of all runs never arrive, and the mean is %v", got)
	}
}

func Example() {
	// Three lamps, each of which burns out at rate 1.
	lamps := ctmc.Chain[int](func(lit int) []ctmc.Jump[int] { return []ctmc.Jump[int]{{Rate: float64(lit), To: lit - 1}} })
	events, _ := lamps.Trace(3, random.New(1, 0))
	for event := range events {
		fmt.Print(event.State, " ")
	}
	mean, _ := ctmc.MeanTime(lamps, 3, func(lit int) bool { return lit == 0 }, nil)
	fmt.Printf("dark after %.4f on average\n", mean)
	// Output: 3 2 1 0 dark after 1.8333 on average
}
