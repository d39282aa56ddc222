package neural

import (
	"fmt"
	"math"
	"slices"
)

var noFloor = float32(math.Inf(-1))

// Pass runs a network forward, and keeps each layer's values for a [Gradient]. It is for one goroutine.
type Pass struct {
	network *Network
	rows    int
	values  [][]float32 // the inputs, and then each layer's outputs
}

// NewPass returns a pass that reads the network's weights as they are at each call.
func (n *Network) NewPass() *Pass {
	return &Pass{network: n, values: make([][]float32, len(n.sizes))}
}

// Forward returns a row of outputs for each row of inputs, in memory that the next call reuses.
// It panics if the inputs are not whole rows.
func (p *Pass) Forward(inputs []float32) (reused []float32) {
	layers := p.network.layers
	if len(inputs)%p.network.Inputs() != 0 {
		panic(fmt.Sprintf("neural: %d inputs are not whole rows of %d", len(inputs), p.network.Inputs()))
	}
	p.rows = len(inputs) / p.network.Inputs()
	p.values[0] = inputs
	for i, l := range layers {
		p.values[i+1] = resized(p.values[i+1], p.rows*l.outputs)
		outputs := product{ // bias + inputs·matrix
			rows: p.rows, depth: l.inputs, columns: l.outputs,
			out:   p.values[i+1],
			start: l.bias,
			left:  p.values[i], leftRowStep: l.inputs, leftDepthStep: 1,
			right: l.matrix,
		}
		if i == len(layers)-1 {
			outputs.floor = noFloor
		}
		outputs.compute()
	}
	return p.values[len(layers)]
}

// resized returns n values, in the memory of s if they fit.
func resized(s []float32, n int) []float32 { return slices.Grow(s[:0], n)[:n] }
