package jumpgraph

import (
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/planners/jps/internal/board"
	"pathlab/planners/jps/internal/ch"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// discs draws round obstacles. Large ones have slanted walls, like a city's, and the smallest are single tiles.
func discs(source *random.Source, size grid.Size, count, radius int) *grid.Graph {
	tiles := grid.New(size)
	for range count {
		centre := size.Pos(grid.Cell(source.IntN(size.Cells())))
		r := source.IntN(radius + 1)
		for y := -r; y <= r; y++ {
			for x := -r; x <= r; x++ {
				if x*x+y*y <= r*r {
					tiles.Set(centre.Add(grid.Pos{X: x, Y: y}), grid.Obstacle)
				}
			}
		}
	}
	return grid.NewGraph(tiles, grid.Eight)
}

func TestBothKindsOfEdgeGiveDijkstrasCosts(t *testing.T) {
	rounds := 40
	if gridtest.Long() {
		rounds = 1000
	}
	source := random.New(1, 0)
	kinds := map[bool]int{}
	for range rounds {
		size := grid.Size{W: 20 + source.IntN(110), H: 20 + source.IntN(110)}
		radius := source.IntN(12)
		b := board.New(discs(source, size, size.Cells()/(8+4*radius*radius), radius))
		g := New(b, ch.NewBudget(1_000_000, 1_000_000, nil))
		kinds[g.hasJumps]++
		dijkstra := planners.NewDijkstra(b.Graph)
		for range 60 {
			start, goal := grid.Cell(source.IntN(size.Cells())), grid.Cell(source.IntN(size.Cells()))
			if b.Tile(start) != grid.Obstacle && b.Tile(goal) != grid.Obstacle {
				checkQuery(t, g, start, goal, gridtest.Must(planners.Find(dijkstra, start, goal)))
			}
		}
	}
	if kinds[true] < 3 || kinds[false] < 3 {
		t.Errorf("%d graphs were of jumps and %d were not, so one kind was hardly tested", kinds[true], kinds[false])
	}
}

func checkQuery(t *testing.T, g *Graph, start, goal grid.Cell, want planners.Result) {
	b := g.board
	waypoints := g.AppendWaypoints(nil, b.Pos(start), b.Pos(goal))
	if found := len(waypoints) > 0; found != want.Found {
		t.Fatalf("%v to %v: found %v", b.Pos(start), b.Pos(goal), found)
	}
	if !want.Found {
		return
	}
	cells := []grid.Cell{start}
	for _, m := range b.AppendMoves(nil, waypoints) {
		cells = append(cells, m.To)
	}
	path, err := b.Join(start, goal, cells)
	if err != nil || path.Cost(b.Graph) != want.Path.Cost(b.Graph) {
		t.Fatalf("%v measures %v, not %v; %v", waypoints, path.Length(), want.Path.Length(), err)
	}
}
