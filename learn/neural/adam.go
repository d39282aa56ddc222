package neural

import "math"

// Adam is the optimizer of Kingma and Ba. Each weight moves by the recent mean of its gradient, divided by the
// gradient's recent root mean square, so all weights move at about the same pace whatever their scale.
//
// Its fields are its whole state.
type Adam struct {
	Steps int
	// Mean and MeanSquare are moving averages of the gradient, by weight.
	Mean, MeanSquare []float32
}

// NewAdam returns an optimizer for the network that has taken no step.
func (n *Network) NewAdam() *Adam {
	return &Adam{Mean: make([]float32, len(n.weights)), MeanSquare: make([]float32, len(n.weights))}
}

// Step moves the weights of the gradient's network downhill, each by about the rate. It then resets the gradient.
func (a *Adam) Step(g *Gradient, rate float64) {
	const (
		meanDecay, squareDecay = 0.9, 0.999 // β₁ and β₂
		epsilon                = 1e-5
		// Without this, the averages of an unused weight would decay to subnormal numbers, which are slow.
		tiny = 1e-15
	)
	a.Steps++
	// The averages start at 0, so at first they are too small by these factors.
	meanBias := 1 - math.Pow(meanDecay, float64(a.Steps))
	squareBias := 1 - math.Pow(squareDecay, float64(a.Steps))
	stride := float32(rate / meanBias)
	squareScale := float32(1 / squareBias)

	weights := g.network.weights
	means := a.Mean[:len(weights)]
	squares := a.MeanSquare[:len(weights)]
	for i, slope := range g.sum.weights[:len(weights)] {
		slope += tiny
		mean := meanDecay*means[i] + (1-meanDecay)*slope
		square := squareDecay*squares[i] + (1-squareDecay)*slope*slope
		weights[i] -= stride * mean / (float32(math.Sqrt(float64(square*squareScale))) + epsilon)
		means[i] = mean
		squares[i] = square
	}
	g.Reset()
}
