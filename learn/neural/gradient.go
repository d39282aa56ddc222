package neural

import (
	"fmt"
	"math"
	"slices"
)

// Gradient is the derivative of a loss by each of a network's weights, summed over examples by backpropagation.
type Gradient struct {
	network    *Network
	sum        *Network    // of the same shape, with a derivative in the place of each weight
	transposed [][]float32 // by layer: its matrix, with a row for each output
	slopes     [][]float32 // by layer: the derivative of the loss by each of its inputs
	zeros      []float32
}

// NewGradient returns a gradient of 0, at the network's present weights.
func (n *Network) NewGradient() *Gradient {
	g := &Gradient{
		network:    n,
		sum:        n.Clone(),
		transposed: make([][]float32, len(n.layers)),
		slopes:     make([][]float32, len(n.layers)),
		zeros:      make([]float32, slices.Max(n.sizes)),
	}
	g.Reset()
	return g
}

// Reset begins a new sum. Call it whenever the weights have changed.
func (g *Gradient) Reset() {
	clear(g.sum.weights)
	for i := 1; i < len(g.network.layers); i++ { // nothing flows back through the first layer
		l := g.network.layers[i]
		transposed := resized(g.transposed[i], len(l.matrix))
		for input := range l.inputs {
			for output, weight := range l.matrix[input*l.outputs:][:l.outputs] {
				transposed[output*l.inputs+input] = weight
			}
		}
		g.transposed[i] = transposed
	}
}

var one = []float32{1}

// Add adds the examples of a pass, given the derivative of the loss by each of its last outputs.
// It panics if the pass is another network's, or there is not one slope for each output.
func (g *Gradient) Add(pass *Pass, slopes []float32) {
	if pass.network != g.network || len(slopes) != pass.rows*g.network.Outputs() {
		panic(fmt.Sprintf("neural: %d slopes do not match a pass of this network", len(slopes)))
	}
	for i, l := range slices.Backward(g.sum.layers) {
		inputs := pass.values[i]
		byMatrix := product{ // the sum so far + inputsᵀ·slopes
			rows: l.inputs, depth: pass.rows, columns: l.outputs,
			out:   l.matrix,
			start: l.matrix, startRowStep: l.outputs,
			left: inputs, leftRowStep: 1, leftDepthStep: l.inputs,
			right: slopes,
			floor: noFloor,
		}
		byMatrix.compute()
		byBias := product{ // a bias is the weight of an input that is always 1
			rows: 1, depth: pass.rows, columns: l.outputs,
			out:   l.bias,
			start: l.bias,
			left:  one,
			right: slopes,
			floor: noFloor,
		}
		byBias.compute()
		if i == 0 {
			return
		}
		g.slopes[i] = resized(g.slopes[i], len(inputs))
		byInputs := product{ // slopes·matrixᵀ, wherever the ReLU before this layer let its value through
			rows: pass.rows, depth: l.outputs, columns: l.inputs,
			out:   g.slopes[i],
			start: g.zeros,
			left:  slopes, leftRowStep: l.outputs, leftDepthStep: 1,
			right: g.transposed[i],
			floor: noFloor,
			gate:  inputs,
		}
		byInputs.compute()
		slopes = g.slopes[i]
	}
}

// SharedValues returns the gradient's own memory, in the order of [Network.SharedWeights].
func (g *Gradient) SharedValues() []float32 { return g.sum.weights }

// Clip shortens the gradient to a length, if it is longer.
func (g *Gradient) Clip(length float64) {
	var squares float32
	for _, value := range g.sum.weights {
		squares += value * value
	}
	if norm := math.Sqrt(float64(squares)); norm > length {
		scale := float32(length / norm)
		for i := range g.sum.weights {
			g.sum.weights[i] *= scale
		}
	}
}
