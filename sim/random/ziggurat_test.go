package random_test

import (
	"math"
	"testing"

	"pathlab/sim/random"
)

func TestExpHasTheExponentialTail(t *testing.T) {
	const n = 2_000_000
	source := random.New(1, 0)
	levels := []float64{0.01, 0.1, 0.5, 1, 2, 4, 7.7, 9}
	above := make([]float64, len(levels))
	for range n {
		x := source.Exp()
		for i, level := range levels {
			if x > level {
				above[i]++
			}
		}
	}
	for i, level := range levels {
		p := math.Exp(-level)
		if math.Abs(above[i]-n*p) > 4*math.Sqrt(n*p*(1-p)) {
			t.Errorf("P(X > %v) = %v, want %v", level, above[i]/n, p)
		}
	}
}
