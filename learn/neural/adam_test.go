package neural

import (
	"math"
	"testing"
)

// By the paper's formulas, the gradient 2 moves a weight by the rate. If −1 follows, the corrected mean is
// 0.08/0.19, and the corrected mean square 0.004996/0.001999.
func TestAdamByHand(t *testing.T) {
	n := mustNew(t, 1, 1)
	gradient := n.NewGradient()
	adam := n.NewAdam()
	for _, step := range []struct{ slope, want float64 }{
		{slope: 2, want: -0.1},
		{slope: -1, want: -0.1 - 0.1*(0.08/0.19)/math.Sqrt(0.004996/0.001999)},
	} {
		gradient.SharedValues()[0] += float32(step.slope)
		adam.Step(gradient, 0.1)
		if got := float64(n.weights[0]); math.Abs(got-step.want) > 1e-5 {
			t.Errorf("after the gradient %v the weight is %v, want %v", step.slope, got, step.want)
		}
	}
}
