//go:build !amd64

package neural

func softmax(probabilities, logits []float32) (highest, sum float32) {
	return portableSoftmax(probabilities, logits)
}
