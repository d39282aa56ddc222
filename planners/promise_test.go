package planners_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

type promise int

const (
	leastCost promise = iota
	fewestMoves
	anyPath
)

type contender struct {
	name    string
	search  planners.Search
	promise promise
}

func contenders(g *grid.Graph) []contender {
	all := []contender{
		{"dijkstra", planners.NewDijkstra(g), leastCost},
		{"astar", planners.NewAStar(g, planners.Safe, 1), leastCost},
		{"bfs", gridtest.Must(prolog.New(g, prolog.BFS)), fewestMoves},
		{"dfs", gridtest.Must(prolog.New(g, prolog.DFS)), anyPath},
		{"stochastic", gridtest.Must(prolog.New(g, prolog.Stochastic)), leastCost},
	}
	for h := range planners.Squared + 1 {
		for _, weight := range []float64{0.5, 1, 3} {
			kept := anyPath
			if h.Admissible(g, weight) {
				kept = leastCost
			}
			all = append(all, contender{fmt.Sprint(h, "×", weight), planners.NewAStar(g, h, weight), kept})
		}
	}
	return all
}

func checkPromises(t rapid.TB, p gridtest.Problem) {
	g, start, goal := p.Graph()
	least, reachable := p.Distances(false)[p.Start]
	fewest := p.Distances(true)[p.Start]
	for _, c := range contenders(g) {
		gridtest.Must(planners.Find(c.search, goal, start)) // must leave nothing behind
		result := gridtest.Must(planners.Find(c.search, start, goal))
		if result.Found != reachable || !reachable && result.Expanded > 0 {
			t.Fatalf("%s: found %v after %d tiles, reachable %v", c.name, result.Found, result.Expanded, reachable)
		}
		if !reachable {
			continue
		}
		cost, moves := p.Walk(t, result.Path.Tiles(g.Size))
		stood := map[grid.Cell]bool{start: true}
		for _, m := range result.Path.Moves {
			stood[m.To] = true
		}
		switch {
		case math.Abs(cost-result.Path.Cost(g).Float()) > 1e-9:
			t.Fatalf("%s: reports cost %v for a path of %v", c.name, result.Path.Cost(g).Float(), cost)
		case len(stood) != moves+1:
			t.Fatalf("%s: repeats a tile", c.name)
		case c.promise == leastCost && math.Abs(cost-least) > 1e-9:
			t.Fatalf("%s: cost %v, least %v", c.name, cost, least)
		case c.promise == fewestMoves && moves != int(fewest):
			t.Fatalf("%s: %d moves, fewest %v", c.name, moves, fewest)
		}
	}
}

func TestPlannersKeepTheirPromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkPromises(t, gridtest.Random(t)) })
}

func TestEdgeCases(t *testing.T) {
	oneWay := gridtest.Draw("..#..")
	oneWay.SetPortal(grid.Pos{X: 1}, grid.Teleport{To: grid.Pos{X: 3}})
	for name, p := range map[string]gridtest.Problem{
		"start is goal":           {Grid: gridtest.Draw(".")},
		"walled off":              {Grid: gridtest.Draw(".#", "#."), Goal: grid.Pos{X: 1, Y: 1}},
		"along a one-way":         {Grid: oneWay, Goal: grid.Pos{X: 4}},
		"against a one-way":       {Grid: oneWay, Start: grid.Pos{X: 4}},
		"the long way is cheaper": {Grid: gridtest.Draw(",~,", ",,,"), Goal: grid.Pos{X: 2}},
	} {
		for _, p.Moves = range []grid.Moves{grid.Four, grid.Eight} {
			t.Run(fmt.Sprint(name, p.Moves), func(t *testing.T) { checkPromises(t, p) })
		}
	}
}

func TestSliceSizeChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, start, goal := gridtest.Random(t).Graph()
		for _, c := range contenders(g)[:5] {
			whole := gridtest.Must(planners.Find(c.search, start, goal))
			want := slices.Clone(whole.Path.Moves)
			var trace planners.Trace
			trace.Reset(g.Size)
			for c.search.Start(start, goal, &trace); !c.search.Advance(1); {
				continue
			}
			if got := gridtest.Must(c.search.Result()); got.Expanded != whole.Expanded || !slices.Equal(got.Path.Moves, want) {
				t.Fatalf("%s: stepping gave %v, not %v", c.name, got, whole)
			}
		}
	})
}

func TestOraclesMatchTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, _, goal := p.Graph()
		for name, distance := range map[string]func(grid.Cell) grid.Cost{
			"bfs":     gridtest.Must(planners.NewField(g, grid.MoveCount, goal, nil)).Distance,
			"terrain": gridtest.Must(planners.NewField(g, grid.TerrainCost, goal, nil)).Distance,
			"astar":   gridtest.Must(planners.NewOnDemand(g, goal)).Distance,
		} {
			reference := p.Distances(name == "bfs")
			for c := range grid.Cell(g.Cells()) {
				want, reaches := reference[g.Pos(c)]
				if got := distance(c); reaches != (got != grid.Unreachable) || reaches && math.Abs(got.Float()-want) > 1e-9 {
					t.Fatalf("%s at %v: %v, want %v (reaches: %v)", name, g.Pos(c), got.Float(), want, reaches)
				}
			}
		}
	})
}

func TestFieldsOutgrowSixteenBits(t *testing.T) {
	const w, h = 1000, 141 // a serpentine of 71 corridors
	g := grid.New(grid.Size{W: w, H: h})
	for y := 1; y < h; y += 2 {
		for x := range w - 1 {
			g.Set(grid.Pos{X: x + y/2%2, Y: y}, grid.Obstacle)
		}
	}
	field := gridtest.Must(planners.NewField(grid.NewGraph(g, grid.Four), grid.MoveCount, 0, nil))
	if got, want := field.Distance(w*h-1).Float(), 71.0*(w-1)+h-1; got != want || field.Farthest().Float() != want {
		t.Errorf("the far end is %v moves away, want %v", got, want)
	}
}

func TestARepeatedQueryAllocatesNothing(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw(".,~..", ".###.", "..^.."), grid.Eight)
	search := planners.NewAStar(g, planners.Safe, 1)
	if n := testing.AllocsPerRun(10, func() { gridtest.Must(planners.FindReusing(search, 0, 14)) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func ExampleFind() {
	world, _ := grid.Parse(
		".~.",
		",,,",
	)
	g := grid.NewGraph(world, grid.Four)
	result, _ := planners.Find(planners.NewAStar(g, planners.Safe, 1), g.Cell(grid.Pos{}), g.Cell(grid.Pos{X: 2}))
	fmt.Println(result.Path.Tiles(g.Size), result.Path.Cost(g).Float())
	// Output: [0,0 0,1 1,1 2,1 2,0] 0.5
}
