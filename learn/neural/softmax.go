package neural

import "math"

// Softmax fills probabilities in proportion to e to the power of each logit.
// It returns what must be taken from a logit to get the logarithm of its probability.
func Softmax(probabilities, logits []float32) (logSum float32) {
	probabilities = probabilities[:len(logits)]
	highest := logits[0] // it is taken from all, so that no power overflows
	for _, logit := range logits {
		highest = max(highest, logit)
	}
	var sum float32
	for i, logit := range logits {
		probabilities[i] = exp(logit - highest)
		sum += probabilities[i]
	}
	scale := 1 / sum
	for i := range probabilities {
		probabilities[i] *= scale
	}
	return highest + float32(math.Log(float64(sum)))
}

// exp returns eˣ for x ≤ 0, to five digits, several times as quickly as math.Exp. It stops falling at e⁻³⁰.
//
// It writes eˣ as 2ⁿ·eʳ, for a whole n and a small r. Then 2ⁿ is a float with n in its exponent's bits,
// and eʳ is the first terms of its series.
func exp(x float32) float32 {
	const rounder = 3<<22 + 127                                    // adding this leaves n, and the exponent's bias of 127, in the lowest bits
	x = math.Float32frombits(min(math.Float32bits(x), 0xC1F00000)) // the bits of −30
	shifted := x*math.Log2E + rounder
	r := x - (shifted-rounder)*math.Ln2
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
		if passed >= target {
			return i
		}
	}
	return 0 // the probabilities are not numbers
}
