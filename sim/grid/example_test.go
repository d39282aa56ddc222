package grid_test

import (
	"fmt"

	"pathlab/sim/grid"
)

func Example() {
	tiles, _ := grid.Parse(
		".~#",
		",..",
	)
	g := grid.NewGraph(tiles, grid.Eight)
	for move := range g.MovesFrom(g.Cell(grid.Pos{})) {
		fmt.Printf("%v onto %v costs %.2f\n", move.Dir, g.Tile(move.To), g.Cost(move).Float())
	}
	// Output:
	// E onto water costs 1.00
	// S onto grass costs 0.10
	// SE onto floor costs 0.28
}

// Any function from position to position makes a special tile.
func ExamplePortalFunc() {
	g, _ := grid.Parse("..#..")
	mirror := grid.PortalFunc(func(at grid.Pos) grid.Pos { return grid.Pos{X: g.W - 1 - at.X, Y: at.Y} })
	g.SetPortal(grid.Pos{X: 1}, mirror)
	graph := grid.NewGraph(g, grid.Four)
	fmt.Println(graph.Reachable(0, 4), graph.Reachable(4, 0))
	// Output: true false
}
