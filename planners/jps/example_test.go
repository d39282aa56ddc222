package jps_test

import (
	"fmt"
	"log"

	"pathlab/planners"
	"pathlab/planners/jps"
	"pathlab/sim/grid"
)

func Example() {
	world, err := grid.Parse(
		"...#...",
		"...#...",
		".......",
	)
	if err != nil {
		log.Fatal(err)
	}
	g := grid.NewGraph(world, grid.Eight)
	search, err := jps.New(g)
	if err != nil {
		log.Fatal(err)
	}
	report := func() {
		result, err := planners.Find(search, g.Cell(grid.Pos{}), g.Cell(grid.Pos{X: 6}))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Path.Tiles(g.Size), "expanded:", result.Expanded)
	}
	report()
	search.Prepare(nil) // worth its time before many queries
	report()
	// Output:
	// [0,0 1,1 2,2 3,2 4,2 5,1 6,0] expanded: 3
	// [0,0 1,1 2,2 3,2 4,2 5,1 6,0] expanded: 0
}
