package neural

import (
	"math"
	"slices"
)

// Softmax fills probabilities in proportion to e to the power of each logit.
// It returns the [Normalizer] of the logits. There must be at least one, and room for a probability for each.
func Softmax(probabilities, logits []float32) Normalizer {
	highest, sum := softmax(probabilities[:len(logits)], logits)
	return Normalizer{highest: highest, sum: sum}
}

// Normalizer is the sum of e to the power of each logit, which a softmax divides by.
type Normalizer struct{ highest, sum float32 }

// Log is what must be taken from a logit to get the logarithm of its probability.
func (n Normalizer) Log() float32 { return n.highest + float32(math.Log(float64(n.sum))) }

func portableSoftmax(probabilities, logits []float32) (highest, sum float32) {
	highest = slices.Max(logits) // it is taken from all, so that no power overflows
	for i, logit := range logits {
		probabilities[i] = exp(logit - highest)
		sum += probabilities[i]
	}
	for i := range probabilities {
		probabilities[i] /= sum
	}
	return highest, sum
}

const (
	expFloor = -30 // lower powers would lead to subnormal numbers, which are slow
	// Adding expRounder rounds a float to a whole number, and leaves that plus 127 in its lowest bits.
	expRounder = 3<<22 + 127
)

// exp returns eˣ for x ≤ 0, to five digits, several times as quickly as math.Exp. It stops falling at e⁻³⁰.
//
// It writes eˣ as 2ⁿ·eʳ, for a whole n and a small r. Then 2ⁿ is a float with n in its exponent's bits,
// and eʳ is the first terms of its series.
func exp(x float32) float32 {
	if x < expFloor {
		x = expFloor
	}
	shifted := x*math.Log2E + expRounder
	r := x - (shifted-expRounder)*math.Ln2
	return math.Float32frombits(math.Float32bits(shifted)<<23) * (1 + r*(1+r*(1./2+r*(1./6+r*(1./24+r*(1./120))))))
}

// Choose returns the index on which a draw from [0, 1) falls, when the probabilities are laid end to end.
func Choose(probabilities []float32, draw float64) int {
	var total float32
	for _, probability := range probabilities {
		total += probability
	}
	// Rounding may leave the total short of 1, and the gap must not go to the last index.
	target := float32(draw) * total
	var passed float32
	for i, probability := range probabilities {
		passed += probability
		if passed >= target && probability > 0 {
			return i
		}
	}
	return 0 // the probabilities are not numbers
}
