package ctmc_test

import (
	"fmt"

	"pathlab/sim/ctmc"
	"pathlab/sim/random"
)

func Example() {
	// Three lamps, each of which burns out at rate 1.
	lamps := ctmc.Chain[int](func(lit int) []ctmc.Jump[int] {
		return []ctmc.Jump[int]{{Rate: float64(lit), To: lit - 1}}
	})
	events, _ := lamps.Trace(3, random.New(1, 0))
	for event := range events {
		fmt.Print(event.State, " ")
	}
	mean, _ := ctmc.MeanTime(lamps, 3, func(lit int) bool { return lit == 0 }, nil)
	fmt.Printf("dark after %.4f on average\n", mean)
	// Output: 3 2 1 0 dark after 1.8333 on average
}

// How many tosses of a fair coin does it take to see two heads in a row?
func ExampleExpectedCosts() {
	const noHead, oneHead = 0, 1
	tosses := ctmc.ExpectedCosts([]ctmc.Row{
		noHead:  {Cost: 1, Links: []ctmc.Link{{To: noHead, Chance: 0.5}, {To: oneHead, Chance: 0.5}}},
		oneHead: {Cost: 1, Links: []ctmc.Link{{To: noHead, Chance: 0.5}, {To: ctmc.Absorbed, Chance: 0.5}}},
	}, nil)
	fmt.Printf("%.1f\n", tosses)
	// Output: [6.0 4.0]
}
