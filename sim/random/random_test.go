package random_test

import (
	"fmt"
	"math"
	"testing"

	"pathlab/sim/random"
)

func TestNearbySeedsAndStreamsAreUnrelated(t *testing.T) {
	const n = 200
	seen := map[uint64]bool{}
	sum := 0.0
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
		source := random.New(2, 0)
		below := 0.0
		for range n {
			if source.Normal() < level {
				below++
			}
		}
		p := math.Erfc(-level/math.Sqrt2) / 2
		if math.Abs(below-n*p) > 4*math.Sqrt(n*p*(1-p)) {
			t.Errorf("P(X < %v) = %v, want %v", level, below/n, p)
		}
	}
}

// A copy of a source repeats what the original draws. Another stream of the same seed does not.
func Example() {
	source := random.New(1, 0)
	saved := *source
	first := source.Float64()
	fmt.Println(saved.Float64() == first)
	fmt.Println(random.New(1, 1).Float64() == first)
	// Output:
	// true
	// false
}
