package random_test

import (
	"math"
	"testing"

	"pathlab/sim/random"
)

func TestExpHasTheExponentialTail(t *testing.T) {
	const n = 2_000_000
	source, levels := random.New(1, 0), []float64{0.01, 0.1, 0.5, 1, 2, 4, 7.7, 9}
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
		if p := math.Exp(-level); math.Abs(above[i]-n*p) > 4*math.Sqrt(n*p*(1-p)) {
			t.Errorf("P(X > %v) = %v, want %v", level, above[i]/n, p)
		}
	}
}

func TestNearbySeedsAndStreamsAreUnrelated(t *testing.T) {
	const n = 200
	seen, sum := map[uint64]bool{}, 0.0
	for i := range uint64(n * n) {
		source := random.New(i/n, i%n)
		sum += source.Float64()
		seen[source.Uint64()] = true
	}
	if len(seen) != n*n || math.Abs(sum/(n*n)-0.5) > 4*math.Sqrt(1.0/12)/n {
		t.Errorf("%d distinct values, with mean %v", len(seen), sum/(n*n))
	}
}

func TestNormalHasTheNormalDistribution(t *testing.T) {
	const n = 400_000
	for _, level := range []float64{-2, -0.5, 0, 1, 3} {
		source, below := random.New(2, 0), 0.0
		for range n {
			if source.Normal() < level {
				below++
			}
		}
		if p := math.Erfc(-level/math.Sqrt2) / 2; math.Abs(below-n*p) > 4*math.Sqrt(n*p*(1-p)) {
			t.Errorf("P(X < %v) = %v, want %v", level, below/n, p)
		}
	}
}
