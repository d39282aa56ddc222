package prolog_test

import (
	"fmt"
	"log"

	"pathlab/planners"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

func Example() {
	// This planner always takes a move that the oracle says is on a cheapest path.
	const downhill = `
		plan(Goal, Goal, [Goal]) :- !.
		plan(Here, Goal, [Here|Rest]) :-
			distance(Here, Total),
			move(Here, Next, Cost),
			distance(Next, Left),
			Total =:= Cost + Left, !,
			plan(Next, Goal, Rest).`

	world, err := grid.Parse(
		".~.",
		",,,",
	)
	if err != nil {
		log.Fatal(err)
	}
	g := grid.NewGraph(world, grid.Four)
	for _, program := range []prolog.Program{prolog.BFS, downhill} {
		search, err := prolog.New(g, program)
		if err != nil {
			log.Fatal(err)
		}
		result, err := planners.Find(search, g.Cell(grid.Pos{}), g.Cell(grid.Pos{X: 2}))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Path.Tiles(g.Size), "expanded:", result.Expanded, "+", result.OracleExpanded)
	}
	// Output:
	// [0,0 1,0 2,0] expanded: 2 + 0
	// [0,0 0,1 1,1 2,1 2,0] expanded: 4 + 6
}
