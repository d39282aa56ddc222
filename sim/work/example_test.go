package work_test

import (
	"fmt"

	"pathlab/sim/work"
)

func ExampleYield() {
	sum := func(n int, yield work.Yield) (total int) {
		for i := 1; i <= n; i++ {
			total += i
			yield.Every(40, i)
		}
		return total
	}
	fmt.Println(sum(100, nil))
	fmt.Println(sum(100, func() { fmt.Println("drawing a frame") }))
	// Output:
	// 5050
	// drawing a frame
	// drawing a frame
	// 5050
}
