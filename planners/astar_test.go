package planners_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/planners/internal/searchtest"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

func builtIn(g *grid.Graph) []searchtest.Contender {
	all := []searchtest.Contender{{Name: "dijkstra", Search: planners.NewDijkstra(g), Promise: searchtest.LeastCost}}
	for h := range planners.Squared + 1 {
		for _, weight := range []float64{0.5, 1, 3} {
			c := searchtest.Contender{
				Name:    fmt.Sprint(h, "×", weight),
				Search:  planners.NewAStar(g, h, weight),
				Promise: searchtest.AnyPath,
			}
			if h.Admissible(g, weight) || h == planners.Safe && weight == 1 {
				c.Promise = searchtest.LeastCost
			}
			all = append(all, c)
		}
	}
	return all
}

func checkBuiltIn(t rapid.TB, p gridtest.Problem) {
	g, _, _ := p.Graph()
	searchtest.CheckPromises(t, p, builtIn(g)...)
}

func TestAStarKeepsItsPromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkBuiltIn(t, gridtest.Random(t)) })
}

func TestEdgeCases(t *testing.T) {
	for _, c := range searchtest.EdgeCases(t) {
		for _, moves := range []grid.Moves{grid.Four, grid.Eight} {
			p := gridtest.Problem{Grid: c.Grid, Moves: moves, Start: c.Start, Goal: c.Goal}
			t.Run(fmt.Sprint(c.Name, moves), func(t *testing.T) { checkBuiltIn(t, p) })
		}
	}
}

func TestSliceSizeChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, start, goal := gridtest.Random(t).Graph()
		for _, c := range builtIn(g) {
			searchtest.CheckSlicing(t, c.Search, start, goal)
		}
	})
}

func constant(h float64) planners.HeuristicFunc {
	return func(_, _ grid.Pos) float64 { return h }
}

func TestAStarMeetsTheContract(t *testing.T) {
	searchtest.CheckContract(t, func(g *grid.Graph) planners.Search { return planners.NewAStar(g, planners.Safe, 1) })
	searchtest.CheckContract(t, func(g *grid.Graph) planners.Search {
		return gridtest.Must(planners.NewAStarFunc(g, constant(0)))
	})
}

func TestAnyHeuristicFunctionServes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, _, _ := p.Graph()
		truth := p.Distances(false)
		source := random.New(rapid.Uint64().Draw(t, "seed"), 0)
		// A share of the truth that differs from tile to tile is admissible, and far from consistent.
		shares := map[grid.Pos]float64{}
		for c := range grid.Cell(g.Cells()) {
			shares[g.Pos(c)] = source.Float64()
		}
		var contenders []searchtest.Contender
		add := func(name string, promise searchtest.Promise, h planners.HeuristicFunc) {
			search := gridtest.Must(planners.NewAStarFunc(g, h))
			contenders = append(contenders, searchtest.Contender{Name: name, Search: search, Promise: promise})
		}
		add("exact", searchtest.LeastCost, func(from, _ grid.Pos) float64 { return truth[from] })
		add("inconsistent", searchtest.LeastCost, func(from, _ grid.Pos) float64 { return shares[from] * truth[from] })
		add("negative", searchtest.LeastCost, constant(math.Inf(-1)))
		add("too high", searchtest.AnyPath, func(from, _ grid.Pos) float64 { return 1000 * shares[from] })
		add("infinite", searchtest.AnyPath, constant(math.Inf(1)))
		searchtest.CheckPromises[rapid.TB](t, p, contenders...)
	})
}

func TestAnExactHeuristicFunctionExpandsOnlyThePath(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw("........."), grid.Four)
	exact := func(from, goal grid.Pos) float64 { return 0.2 * math.Abs(float64(goal.X-from.X)) }
	search := gridtest.Must(planners.NewAStarFunc(g, exact))
	if result := gridtest.Must(planners.Find(search, 4, 8)); result.Expanded != 4 {
		t.Errorf("it expanded %d tiles for 4 moves", result.Expanded)
	}
}

func TestBadArgumentsGiveErrors(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw("..."), grid.Four)
	for want, search := range map[string]*planners.AStar{
		"graph is nil":  planners.NewAStar(nil, planners.Safe, 1),
		"Heuristic(5)":  planners.NewAStar(g, planners.Squared+1, 1),
		"Heuristic(-1)": planners.NewAStar(g, -1, 1),
		"not -1":        planners.NewAStar(g, planners.Safe, -1),
		"not NaN":       planners.NewAStar(g, planners.Safe, math.NaN()),
		"not +Inf":      planners.NewAStar(g, planners.Safe, math.Inf(1)),
		"is NaN":        gridtest.Must(planners.NewAStarFunc(g, constant(math.NaN()))),
	} {
		result, err := planners.Find(search, 0, 2)
		if err == nil || !strings.Contains(err.Error(), want) || result.Found {
			t.Errorf("got %v, %v, want %q", result, err, want)
		}
	}
	if _, err := planners.NewAStarFunc(nil, constant(0)); !errors.Is(err, planners.ErrNoGraph) {
		t.Errorf("with no graph: %v", err)
	}
	if _, err := planners.NewAStarFunc(g, nil); err == nil {
		t.Error("it took a nil heuristic")
	}
	if planners.Safe.Admissible(g, math.NaN()) || planners.Heuristic(9).Admissible(g, 1) {
		t.Error("a heuristic that cannot run is called admissible")
	}
}

func TestARepeatedQueryAllocatesNothing(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw(".,~..", ".###.", "..^.."), grid.Eight)
	search := planners.NewAStar(g, planners.Safe, 1)
	query := func() { gridtest.Must(planners.FindReusing(search, 0, 14)) }
	if n := testing.AllocsPerRun(10, query); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
