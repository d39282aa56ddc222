package pebble_test

import (
	"fmt"
	"log"

	"pathlab/sim/grid"
	"pathlab/sim/pebble"
)

// Two agents want to change ends in a corridor. They can if it has a siding.
func ExampleUnsolvable() {
	for _, below := range []string{"#####", "##.##"} {
		tiles, err := grid.Parse(".....", below)
		if err != nil {
			log.Fatal(err)
		}
		trips := []pebble.Trip{{Start: 0, Goal: 4}, {Start: 4, Goal: 0}}
		fmt.Println(pebble.Unsolvable(grid.NewGraph(tiles, grid.Four), trips, pebble.InTurn))
	}
	// Output:
	// [0 1] <nil>
	// [] <nil>
}
