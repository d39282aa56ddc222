package neural

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"

	"pathlab/sim/random"
)

// referenceLoss is the sum of the outputs times the slopes, in float64.
func referenceLoss(sizes []int, weights []float64, inputs, slopes []float32) float64 {
	rows := len(inputs) / sizes[0]
	values := dense(inputs, rows, sizes[0], sizes[0], 1)
	for i, width := range sizes[1:] {
		cells := sizes[i] * width
		next := &mat.Dense{}
		next.Mul(values, mat.NewDense(sizes[i], width, weights[:cells]))
		next.Apply(func(_, j int, value float64) float64 {
			value += weights[cells+j]
			if value < 0 && i < len(sizes)-2 {
				return 0
			}
			return value
		}, next)
		values = next
		weights = weights[cells+width:]
	}
	outputs := sizes[len(sizes)-1]
	values.MulElem(values, dense(slopes, rows, outputs, outputs, 1))
	return mat.Sum(values)
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	for _, sizes := range [][]int{{3, 2}, {4, 7, 5, 3}, {7, 32, 16, 16}} {
		const rows, firstRows = 11, 6
		source := random.New(1, 0)
		n := mustNew(t, sizes...)
		weights := make([]float64, len(n.weights))
		for i := range weights {
			n.weights[i] = float32(source.Normal() / 2)
			weights[i] = float64(n.weights[i])
		}
		inputs := randomValues(source, rows*n.Inputs())
		slopes := randomValues(source, rows*n.Outputs())

		pass := n.NewPass()
		gradient := n.NewGradient()
		pass.Forward(inputs[:firstRows*n.Inputs()])
		gradient.Add(pass, slopes[:firstRows*n.Outputs()])
		pass.Forward(inputs[firstRows*n.Inputs():])
		gradient.Add(pass, slopes[firstRows*n.Outputs():])

		loss := func(weights []float64) float64 { return referenceLoss(sizes, weights, inputs, slopes) }
		for i, want := range fd.Gradient(nil, loss, weights, &fd.Settings{Formula: fd.Central, Step: 1e-6}) {
			if got := float64(gradient.SharedValues()[i]); !(math.Abs(got-want) < 1e-4*(1+math.Abs(want))) {
				t.Fatalf("%v: the derivative by weight %d is %v, want %v", sizes, i, got, want)
			}
		}
	}
}

func TestClipOnlyShortens(t *testing.T) {
	for length, want := range map[float64][2]float32{10: {3, 4}, 2.5: {1.5, 2}} {
		gradient := mustNew(t, 1, 1).NewGradient()
		copy(gradient.SharedValues(), []float32{3, 4})
		gradient.Clip(length)
		if got := [2]float32(gradient.SharedValues()); got != want {
			t.Errorf("clipped to %v: got %v, want %v", length, got, want)
		}
	}
}

func TestShapesThatDoNotMatchPanic(t *testing.T) {
	n := mustNew(t, 2, Lanes)
	for name, misuse := range map[string]func(){
		"half a row":      func() { n.NewPass().Forward(make([]float32, 3)) },
		"extra slopes":    func() { n.NewGradient().Add(n.NewPass(), make([]float32, Lanes)) },
		"another network": func() { n.NewGradient().Add(n.Clone().NewPass(), nil) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("it did not panic")
				}
			}()
			misuse()
		})
	}
}
