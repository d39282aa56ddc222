package ctmc_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/ctmc"
	"pathlab/sim/random"
)

func TestHoldingTimesAndJumpFrequencies(t *testing.T) {
	jumps := map[rune][]ctmc.Jump[rune]{'a': {{Rate: 1, To: 'b'}, {Rate: 0, To: 'x'}, {Rate: 3, To: 'c'}}}
	chain := ctmc.Chain[rune](func(state rune) []ctmc.Jump[rune] { return jumps[state] })
	source := random.New(1, 0)
	var times, squares, toC []float64
	for range 50_000 {
		events, _ := chain.Trace('a', source)
		trace := slices.Collect(events)
		if len(trace) != 2 || trace[0] != (ctmc.Event[rune]{State: 'a'}) {
			t.Fatalf("the trace is %v", trace)
		}
		e := trace[1]
		if e.State == 'x' {
			t.Fatal("took a jump of rate 0")
		}
		times = append(times, e.Time)
		squares = append(squares, e.Time*e.Time)
		toC = append(toC, gridtest.Indicator(e.State == 'c'))
	}
	gridtest.MeanIs(t, "holding time", times, 1.0/4)
	gridtest.MeanIs(t, "its square", squares, 2.0/16)
	gridtest.MeanIs(t, "jumps to c", toC, 3.0/4)
}

// counter counts up to 3, by two jumps of the same rate.
func counter(rate float64) ctmc.Chain[int] {
	return func(n int) []ctmc.Jump[int] {
		if n == 3 {
			return nil
		}
		return []ctmc.Jump[int]{{Rate: rate, To: n + 1}, {Rate: rate, To: n + 1}}
	}
}

func isThree(n int) bool { return n == 3 }

func traceError(chain ctmc.Chain[int], source *random.Source) error {
	events, failure := chain.Trace(0, source)
	for range events {
		continue
	}
	return failure()
}

func TestABadRateIsAnError(t *testing.T) {
	const overflowsWhenDoubled = math.MaxFloat64
	for _, rate := range []float64{-1, math.NaN(), math.Inf(1), overflowsWhenDoubled} {
		sampling := traceError(counter(rate), random.New(1, 0))
		_, solving := ctmc.MeanTime(counter(rate), 0, isThree, nil)
		for _, err := range []error{sampling, solving} {
			if _, ok := errors.AsType[*ctmc.RateError](err); !ok {
				t.Errorf("rate %v: %v", rate, err)
			}
		}
	}
}

func TestANilArgumentIsAnError(t *testing.T) {
	if err := traceError(counter(1), nil); !errors.Is(err, ctmc.ErrNoSource) {
		t.Errorf("with no source: %v", err)
	}
	if traceError(nil, random.New(1, 0)) == nil {
		t.Error("a nil chain was sampled")
	}
	if _, err := ctmc.MeanTime(nil, 0, isThree, nil); err == nil {
		t.Error("a nil chain was solved")
	}
	if _, err := ctmc.MeanTime(counter(1), 0, nil, nil); err == nil {
		t.Error("a chain with no target was solved")
	}
}
