package mapf_test

import (
	"context"
	"fmt"
	"log"

	"pathlab/planners/mapf"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// Two agents change ends in a corridor with one siding.
func Example() {
	world, err := grid.Parse(
		".....",
		"##.##",
	)
	if err != nil {
		log.Fatal(err)
	}
	g := grid.NewGraph(world, grid.Four)
	west := g.Cell(grid.Pos{X: 0})
	east := g.Cell(grid.Pos{X: 4})
	trips := []mapf.Trip{{Start: west, Goal: east}, {Start: east, Goal: west}}
	planner, err := mapf.New(g, trips, random.New(1, 0))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(planner.Solve(context.Background(), nil))

	// Refining goes on until it is told to stop. A timeout would serve, but a count repeats exactly.
	ctx, stop := context.WithCancel(context.Background())

	rounds := 0
	err = planner.Refine(ctx, func() {
		rounds++
		if rounds == 100 {
			stop()
		}
	})
	stop()
	if err != nil {
		log.Fatal(err)
	}

	plan, err := planner.Plan()
	if err != nil {
		log.Fatal(err)
	}
	for step := range plan.Makespan() + 1 {
		fmt.Println(g.Pos(plan.At(0, step)), g.Pos(plan.At(1, step)))
	}
	fmt.Println("sum of costs:", plan.SumOfCosts())
	// Output:
	// solved
	// 0,0 4,0
	// 1,0 3,0
	// 2,0 3,0
	// 2,1 2,0
	// 2,0 1,0
	// 3,0 0,0
	// 4,0 0,0
	// sum of costs: 11
}
