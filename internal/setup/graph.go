package setup

import (
	"sync/atomic"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// builtGraph is a graph with what it was built from.
type builtGraph struct {
	tiles *grid.Grid
	moves grid.Moves
	graph *grid.Graph
}

// latestGraph is kept, so that resolving a setup, which can pause, builds the graph that its run starts with.
// Only one is kept, since a graph is many times the size of its tiles.
var latestGraph atomic.Pointer[builtGraph]

func graphOf(tiles *grid.Grid, moves grid.Moves, yield work.Yield) *grid.Graph {
	if latest := latestGraph.Load(); latest != nil && latest.tiles == tiles && latest.moves == moves {
		return latest.graph
	}
	graph := grid.BuildGraph(tiles, moves, yield)
	latestGraph.Store(&builtGraph{tiles: tiles, moves: moves, graph: graph})
	return graph
}

// Graph returns the map as a graph, with the start and the goal. Runs may share it.
func (s Setup) Graph(yield work.Yield) (g *grid.Graph, start, goal grid.Cell) {
	return graphOf(s.Tiles, s.Moves, yield), s.Tiles.Cell(s.Start), s.Tiles.Cell(s.Goal)
}
