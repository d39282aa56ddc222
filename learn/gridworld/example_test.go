package gridworld_test

import (
	"fmt"
	"log"

	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// An agent learns its way round a wall.
func Example() {
	tiles, err := grid.Parse(
		".#.",
		"...",
	)
	check(err)
	g := grid.NewGraph(tiles, grid.Four)
	env, err := gridworld.New(g, g.Cell(grid.Pos{X: 0}), g.Cell(grid.Pos{X: 2}), gridworld.Cost, nil)
	check(err)
	table, err := gridworld.NewTable(g)
	check(err)
	trainer, err := learn.NewTrainer(env, table, learn.Config{Gamma: 1, Epsilon: 0.2}, random.New(1, 0))
	check(err)

	show := func() {
		path, circles, err := env.GreedyPath(table)
		check(err)
		fmt.Println(path.Tiles(g.Size), "circles:", circles)
	}
	show()
	trainer.Finish(nil)
	show()
	// Output:
	// [0,0] circles: true
	// [0,0 0,1 1,1 2,1 2,0] circles: false
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
