package neural

import (
	"math"
	"slices"
	"testing"

	"pathlab/sim/random"
)

func TestAssemblyMatchesPortableProduct(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	for seed := range uint64(300) {
		fresh := func() product { return randomProduct(random.New(seed, 0), Lanes*(1+int(seed%4))) }
		portable, narrow, wide := fresh(), fresh(), fresh()
		portable.portable()
		narrow.assembly(false)
		for i, want := range portable.out {
			if !(math.Abs(float64(narrow.out[i]-want)) < 1e-4) {
				t.Fatalf("seed %d: element %d is %v with AVX2, and %v without", seed, i, narrow.out[i], want)
			}
		}
		wide.compute()
		if !slices.Equal(wide.out, narrow.out) {
			t.Fatalf("seed %d: AVX-512 and AVX2 give different bits", seed)
		}
	}
}
