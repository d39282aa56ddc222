package neural

import "math"

// expConstants are those of [exp], in the order in which the assembly loads them.
//
//nolint:unused // only the assembly reads them
var expConstants = [...]float32{expFloor, math.Log2E, expRounder, math.Ln2, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1}

//go:noescape
func softmaxLanes(probabilities, logits *[Lanes]float32) (highest, sum float32)

func softmax(probabilities, logits []float32) (highest, sum float32) {
	if hasAVX2 && len(logits) == Lanes {
		return softmaxLanes((*[Lanes]float32)(probabilities), (*[Lanes]float32)(logits))
	}
	return portableSoftmax(probabilities, logits)
}
