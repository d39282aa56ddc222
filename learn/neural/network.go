// Package neural is a small multilayer perceptron in float32, and what it takes to train one.
//
// A [Network] is only weights. A [Pass] runs it on a batch of inputs, a [Gradient] runs a pass backward, and
// [Adam] moves the weights down that gradient. Batches are stored row after row, one example a row.
//
// On amd64 with AVX2 the products run in assembly, and elsewhere in plain Go. Those two round differently,
// so results repeat to the bit on one kind of processor, and to about six digits across kinds.
package neural

import (
	"fmt"
	"math"
	"slices"

	"pathlab/sim/random"
)

// The limits on a network.
const (
	MaxLayers  = 16
	MaxWeights = 1 << 24
)

// Network is a stack of fully connected layers, with a ReLU after each but the last.
// Any number of passes may read it at once.
type Network struct {
	sizes   []int
	weights []float32
	layers  []layer
}

// layer is a view of one layer's part of a network's weights, or of their gradient.
type layer struct {
	inputs, outputs int
	matrix          []float32 // a row for each input
	bias            []float32
}

// New returns a network whose weights are all 0. The sizes are the number of inputs, and then each layer's width.
func New(sizes ...int) (*Network, error) {
	if len(sizes) < 2 || len(sizes) > MaxLayers+1 {
		return nil, fmt.Errorf("a network has from 1 to %d layers, not %d", MaxLayers, max(0, len(sizes)-1))
	}
	if slices.Min(sizes) < 1 {
		return nil, fmt.Errorf("every size of a network must be at least 1, unlike %v", sizes)
	}
	count := 0.0 // a float cannot overflow
	for i, outputs := range sizes[1:] {
		count += (float64(sizes[i]) + 1) * float64(outputs)
	}
	if count > MaxWeights {
		return nil, fmt.Errorf("a network of sizes %v has over %d weights", sizes, MaxWeights)
	}
	return assemble(slices.Clone(sizes), make([]float32, int(count))), nil
}

func assemble(sizes []int, weights []float32) *Network {
	n := &Network{sizes: sizes, weights: weights}
	for i, outputs := range sizes[1:] {
		cells := sizes[i] * outputs
		n.layers = append(n.layers, layer{
			inputs:  sizes[i],
			outputs: outputs,
			matrix:  weights[:cells],
			bias:    weights[cells:][:outputs],
		})
		weights = weights[cells+outputs:]
	}
	return n
}

// Clone returns a network with a copy of the weights.
func (n *Network) Clone() *Network { return assemble(n.sizes, slices.Clone(n.weights)) }

// Sizes returns the number of inputs, and then each layer's width.
func (n *Network) Sizes() []int { return slices.Clone(n.sizes) }

// Inputs is the length of a row of inputs.
func (n *Network) Inputs() int { return n.sizes[0] }

// Outputs is the length of a row of outputs.
func (n *Network) Outputs() int { return n.sizes[len(n.layers)] }

// SharedWeights returns the network's own memory: for each layer, a row of weights for each input, and then
// the biases. Writing to it changes the network.
func (n *Network) SharedWeights() []float32 { return n.weights }

// Randomize gives each layer a random orthogonal matrix and no bias. Such a matrix keeps the length of a vector,
// so signals neither die nor explode on their way through. Hidden layers are scaled by √2, to make up for the half
// that a ReLU cuts off, and the last by the gain.
func (n *Network) Randomize(source *random.Source, gain float64) {
	for i, l := range n.layers {
		scale := math.Sqrt2
		if i == len(n.layers)-1 {
			scale = gain
		}
		clear(l.bias)
		for v, vector := range orthonormal(min(l.inputs, l.outputs), max(l.inputs, l.outputs), source) {
			for j, value := range vector {
				cell := v*l.outputs + j // the vectors are rows, or columns if there are too many rows
				if l.inputs > l.outputs {
					cell = j*l.outputs + v
				}
				l.matrix[cell] = float32(value * scale)
			}
		}
	}
}

// orthonormal returns random unit vectors at right angles to each other, by the method of Gram and Schmidt.
func orthonormal(count, length int, source *random.Source) (vectors [][]float64) {
	for range count {
		vector := make([]float64, length)
		for j := range vector {
			vector[j] = source.Normal()
		}
		for _, earlier := range vectors {
			overlap := dot(vector, earlier)
			for j := range vector {
				vector[j] -= overlap * earlier[j]
			}
		}
		norm := math.Sqrt(dot(vector, vector))
		for j := range vector {
			vector[j] /= norm
		}
		vectors = append(vectors, vector)
	}
	return vectors
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}
