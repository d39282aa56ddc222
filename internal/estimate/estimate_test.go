package estimate_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"pathlab/internal/estimate"
)

// The shares are Newcombe's examples of Wilson's method (Statistics in Medicine, 1998). The mean has t = 2.776.
func Example() {
	for _, e := range []estimate.Estimate{
		estimate.OfShare(81.0/263, 263),
		estimate.OfShare(0, 20),
		estimate.OfShare(1.0/29, 29),
		estimate.OfMean([]float64{1, 2, 3, 4, 5}),
	} {
		fmt.Printf("%.4f to %.4f\n", e.Low, e.High)
	}
	// Output:
	// 0.2553 to 0.3662
	// 0.0000 to 0.1611
	// 0.0061 to 0.1718
	// 1.0368 to 4.9632
}

// Maps are all but always crossed, or all but never, so episodes on one map say little more than one would.
func TestTheIntervalOfSharesCoversTheTruthWhenUnitsDiffer(t *testing.T) {
	const experiments = 2000
	const truth = 0.8*0.99 + 0.2*0.1
	source := rand.New(rand.NewPCG(1, 1))
	covered := 0
	for range experiments {
		shares := make([]float64, 30)
		for i := range shares {
			shares[i] = 0.99
			if source.Float64() < 0.2 {
				shares[i] = 0.1
			}
		}
		if e := estimate.OfShares(shares); e.Low <= truth && truth <= e.High {
			covered++
		}
	}
	if covered < 0.93*experiments {
		t.Errorf("it covers %d of %d", covered, experiments)
	}
}
