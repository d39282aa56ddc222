package bench

import (
	"fmt"
	"os"
	"testing"
	"time"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/job/heap"
	"pathlab/maps"
	"pathlab/planners"
	"pathlab/planners/jps"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

func TestMain(m *testing.M) {
	heap.Tune() // as the program does
	m.Run()
}

// sides are a small, a usual and a ten-times-usual map, by width.
var sides = []int{32, 100, 1024}

func square(side int) grid.Size { return grid.Size{W: side, H: side} }

// across returns a map's graph with its default ends.
func across(tiles *grid.Grid, moves grid.Moves) (g *grid.Graph, start, goal grid.Cell) {
	g = grid.NewGraph(tiles, moves)
	from, to, _ := g.FarApart()
	return g, g.Cell(from), g.Cell(to)
}

// per reports the time for each unit of work.
func per(b *testing.B, units int, name string) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(max(units, 1)), "ns/"+name)
}

func publicTask(b *testing.B, folder, mapName, scenario string) (*grid.Grid, []maps.Query) {
	read := func(name string) []byte { return gridtest.Must(os.ReadFile(gridtest.Data(b, folder, name))) }
	tiles := gridtest.Must(maps.ReadMovingAI(read(mapName)))
	queries := gridtest.Must(maps.ReadScenario(read(scenario), tiles))
	return tiles, queries
}

// benchmarkScenarios answers 100 evenly spaced queries of each public scenario.
func benchmarkScenarios(b *testing.B, build func(*grid.Graph) planners.Search) {
	for _, name := range []string{
		"den520d", "Berlin_0_256", "Aftershock", "maze512-32-0", "AR0011SR", "orz900d", "random512-10-0", "maze512-1-0",
	} {
		b.Run(name, func(b *testing.B) {
			tiles, queries := publicTask(b, "movingai", name+".map", name+".map.scen")
			g := grid.NewGraph(tiles, grid.Eight)
			began := time.Now()
			search := build(g)
			preparation := time.Since(began)
			expanded := 0
			b.ReportAllocs()
			for b.Loop() {
				for i := range 100 {
					q := queries[i*len(queries)/100]
					expanded += gridtest.Must(planners.FindReusing(search, g.Cell(q.Start), g.Cell(q.Goal))).Expanded
				}
			}
			per(b, 100*b.N, "query")
			b.ReportMetric(float64(expanded)/float64(100*b.N), "nodes/query")
			b.ReportMetric(preparation.Seconds()*1000, "ms/prepare")
		})
	}
}

func BenchmarkAStar(b *testing.B) {
	benchmarkScenarios(b, func(g *grid.Graph) planners.Search { return planners.NewAStar(g, planners.Safe, 1) })
}

func BenchmarkProlog(b *testing.B) {
	programs := map[string]prolog.Program{"bfs": prolog.BFS, "dfs": prolog.DFS, "stochastic": prolog.Stochastic}
	for name, program := range programs {
		for _, side := range []int{32, 256, 1024} {
			b.Run(fmt.Sprint(name, "/", side), func(b *testing.B) {
				g := grid.NewGraph(grid.New(square(side)), grid.Four)
				search := gridtest.Must(prolog.New(g, program))
				expanded := 0
				for b.Loop() {
					expanded += gridtest.Must(planners.Find(search, 0, grid.Cell(g.Cells()-1))).Expanded
				}
				per(b, expanded, "node")
			})
		}
	}
}

func BenchmarkOracle(b *testing.B) {
	for name, metric := range map[string]grid.Metric{"bfs": grid.MoveCount, "terrain": grid.TerrainCost} {
		for _, side := range sides {
			b.Run(fmt.Sprint(name, "/", side), func(b *testing.B) {
				g, _, goal := across(maps.Terrain(square(side), 77), grid.Four)
				builder := gridtest.Must(planners.NewFieldBuilder(g, metric, nil))
				for b.Loop() {
					gridtest.Must(builder.Build(goal))
				}
				per(b, b.N*g.Cells(), "tile")
			})
		}
	}
}

func BenchmarkJPS(b *testing.B) {
	benchmarkScenarios(b, func(g *grid.Graph) planners.Search { return gridtest.Must(jps.New(g)) })
}

// BenchmarkJumpGraph measures the method to which jps changes when it is prepared.
func BenchmarkJumpGraph(b *testing.B) {
	benchmarkScenarios(b, func(g *grid.Graph) planners.Search {
		search := gridtest.Must(jps.New(g))
		search.Prepare(nil)
		return search
	})
}
