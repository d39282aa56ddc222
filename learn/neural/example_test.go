package neural_test

import (
	"fmt"
	"log"

	"pathlab/learn/neural"
	"pathlab/sim/random"
)

// A network learns exclusive or, which no single layer can.
func Example() {
	network, err := neural.New(2, 16, 1)
	if err != nil {
		log.Fatal(err)
	}
	network.Randomize(random.New(1, 0), 1)
	inputs := []float32{0, 0, 0, 1, 1, 0, 1, 1}
	targets := []float32{-1, 1, 1, -1}

	pass := network.NewPass()
	gradient := network.NewGradient()
	adam := network.NewAdam()
	slopes := make([]float32, len(targets))
	for range 500 {
		for i, output := range pass.Forward(inputs) {
			slopes[i] = output - targets[i] // the derivative of half the squared error
		}
		gradient.Add(pass, slopes)
		adam.Step(gradient, 0.01)
	}
	fmt.Printf("%.1f\n", pass.Forward(inputs))
	// Output: [-1.0 1.0 1.0 -1.0]
}
