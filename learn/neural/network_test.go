package neural

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"pathlab/sim/random"
)

func mustNew(t testing.TB, sizes ...int) *Network {
	t.Helper()
	n, err := New(sizes...)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestNewRefusesImpossibleSizes(t *testing.T) {
	tooDeep := slices.Repeat([]int{1}, MaxLayers+2)
	for _, sizes := range [][]int{nil, {3}, {3, 0}, {-1, 2}, {math.MaxInt, math.MaxInt}, {5000, 5000}, tooDeep} {
		if _, err := New(sizes...); err == nil {
			t.Errorf("New accepted %v", sizes)
		}
	}
}

func TestForwardByHand(t *testing.T) {
	n := mustNew(t, 2, 2, 1)
	copy(n.SharedWeights(), []float32{1, -1, 2, 1, 0, -1, 3, -5, 0.5})
	// The hidden layer is relu(x + 2y) and relu(y − x − 1).
	got := n.NewPass().Forward([]float32{1, 1, -3, 1})
	if want := []float32{3*3 + 0.5, -5*3 + 0.5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := n.NewPass().Forward(nil); len(got) != 0 {
		t.Errorf("no inputs gave %v", got)
	}
}

func TestRandomizeIsOrthogonal(t *testing.T) {
	for _, size := range [][2]int{{5, 9}, {9, 5}} {
		n := mustNew(t, size[:]...)
		n.Randomize(random.New(1, 0), 3)
		var svd mat.SVD
		svd.Factorize(dense(n.SharedWeights(), size[0], size[1], size[1], 1), mat.SVDNone)
		if values := svd.Values(nil); slices.Min(values) < 2.9999 || slices.Max(values) > 3.0001 {
			t.Errorf("%v: the singular values are %v, want all 3", size, values)
		}
	}
}

func TestCloneSharesNoWeights(t *testing.T) {
	n := mustNew(t, 1, 1)
	clone := n.Clone()
	n.SharedWeights()[1] = 1
	if got := clone.NewPass().Forward([]float32{1})[0]; got != 0 {
		t.Errorf("the clone gives %v after the original changed", got)
	}
}
