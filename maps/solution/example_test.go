package solution_test

import (
	"fmt"
	"log"

	"pathlab/maps/solution"
	"pathlab/sim/grid"
)

func Example() {
	corridor, err := grid.Parse("....")
	if err != nil {
		log.Fatal(err)
	}
	const paths = `
		Agent 0: (0,0)->(0,1)->(0,2)->(0,3)->
		Agent 1: (0,3)->(0,2)->(0,1)->(0,1)->`
	plan, err := solution.Read([]byte(paths), nil)
	if err != nil {
		log.Fatal(err)
	}
	conflicts, err := plan.Check(corridor, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("sum of costs:", plan.SumOfCosts())
	for _, c := range conflicts.Listed {
		fmt.Printf("step %d: %v\n", c.Step, c)
	}
	// Output:
	// sum of costs: 5
	// step 2: agents 0 and 1 swap 1,0 and 2,0
}
