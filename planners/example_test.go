package planners_test

import (
	"fmt"
	"log"
	"math"

	"pathlab/planners"
	"pathlab/sim/grid"
)

// pond is a map with water between its top corners, and grass below.
func pond() *grid.Graph {
	world, err := grid.Parse(
		".~.",
		",,,",
	)
	if err != nil {
		log.Fatal(err)
	}
	return grid.NewGraph(world, grid.Four)
}

func ExampleFind() {
	g := pond()
	search := planners.NewAStar(g, planners.Safe, 1)
	result, err := planners.Find(search, g.Cell(grid.Pos{}), g.Cell(grid.Pos{X: 2}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Path.Tiles(g.Size), result.Path.Cost(g).Float())

	_, err = planners.Find(search, 0, 6)
	fmt.Println(err)
	// Output:
	// [0,0 0,1 1,1 2,1 2,0] 0.5
	// the goal, cell 6, is off the map, which is 3x2
}

func ExampleFindReusing() {
	g := pond()
	search := planners.NewAStar(g, planners.Safe, 1)
	moves := 0
	for goal := range grid.Cell(g.Cells()) {
		result, err := planners.FindReusing(search, 0, goal)
		if err != nil {
			log.Fatal(err)
		}
		moves += len(result.Path.Moves) // the next query overwrites this path
	}
	fmt.Println(moves, "moves in all")
	// Output: 11 moves in all
}

func ExampleNewAStarFunc() {
	g := pond()
	// No move costs less than 0.1, or crosses more than one column, so this never overestimates.
	columns := func(from, goal grid.Pos) float64 { return 0.1 * math.Abs(float64(goal.X-from.X)) }
	search, err := planners.NewAStarFunc(g, columns)
	if err != nil {
		log.Fatal(err)
	}
	result, err := planners.Find(search, g.Cell(grid.Pos{}), g.Cell(grid.Pos{X: 2}))
	fmt.Println(result.Path.Tiles(g.Size), err)
	// Output: [0,0 0,1 1,1 2,1 2,0] <nil>
}

func ExampleNewField() {
	g := pond()
	field, err := planners.NewField(g, grid.TerrainCost, g.Cell(grid.Pos{X: 2}), nil)
	if err != nil {
		log.Fatal(err)
	}
	for x := range g.W {
		at := grid.Pos{X: x}
		fmt.Println(at, field.Distance(g.Cell(at)).Float())
	}
	// Output:
	// 0,0 0.5
	// 1,0 0.2
	// 2,0 0
}
