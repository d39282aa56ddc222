package neural

import (
	"math"
	"testing"

	"pathlab/sim/random"
)

func TestSoftmaxMatchesTheFormula(t *testing.T) {
	source := random.New(1, 0)
	for trial := range 600 {
		logits := randomValues(source, []int{1, 3, Lanes}[trial%3])
		spread := source.Between(0, 40)
		shift := source.Between(-200, 200)
		sum := 0.0
		for i, logit := range logits {
			logits[i] = float32(float64(logit)*spread + shift)
			sum += math.Exp(float64(logits[i]))
		}
		quick := make([]float32, len(logits))
		portable := make([]float32, len(logits))
		logSum := Softmax(quick, logits).Log()
		portableSoftmax(portable, logits)
		if !(math.Abs(float64(logSum)-math.Log(sum)) < 1e-4) {
			t.Fatalf("the log of the sum for %v is %v, want %v", logits, logSum, math.Log(sum))
		}
		for i, logit := range logits {
			want := math.Exp(float64(logit)) / sum
			for _, got := range []float32{quick[i], portable[i]} {
				if !(math.Abs(float64(got)-want) < 2e-5*want+1e-12) {
					t.Fatalf("probability %d of %v is %v, want %v", i, logits, got, want)
				}
			}
		}
	}
}

func TestChooseLaysProbabilitiesEndToEnd(t *testing.T) {
	probabilities := []float32{0, 0.25, 0, 0.5, 0.2499, 0}
	for draw, want := range map[float64]int{0: 1, 0.24: 1, 0.26: 3, 0.74: 3, 0.76: 4, 1 - 1e-16: 4} {
		if got := Choose(probabilities, draw); got != want {
			t.Errorf("the draw %v chose %d, want %d", draw, got, want)
		}
	}
}
