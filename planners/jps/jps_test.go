package jps_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/planners/internal/searchtest"
	"pathlab/planners/jps"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

func anywhere(size grid.Size, source *random.Source) grid.Pos {
	return size.Pos(grid.Cell(source.IntN(size.Cells())))
}

// randomWalls draws a map of short straight and diagonal walls.
func randomWalls(t *rapid.T, source *random.Source) *grid.Grid {
	size := grid.Size{W: rapid.IntRange(1, 40).Draw(t, "w"), H: rapid.IntRange(1, 40).Draw(t, "h")}
	wallLength := rapid.IntRange(1, 9).Draw(t, "length")
	percent := rapid.IntRange(0, 45).Draw(t, "percent")
	tiles := grid.New(size)
	for range percent * size.Cells() / 100 / wallLength {
		at := anywhere(size, source)
		d := grid.Dir(source.IntN(8))
		for range wallLength {
			tiles.Set(at, grid.Obstacle)
			at = at.Add(d.Offset())
		}
	}
	return tiles
}

func TestItMatchesDijkstraOnRandomMaps(t *testing.T) {
	// The planners are reused, so that anything stale would show.
	searches := map[string]*jps.Search{"plain": {}, "prepared": {}}
	rapid.Check(t, func(t *rapid.T) {
		source := random.New(rapid.Uint64().Draw(t, "seed"), 0)
		p := gridtest.Problem{Grid: randomWalls(t, source), Moves: grid.Eight}
		t.Log("\n" + strings.Join(p.Grid.Rows(), "\n"))
		g, _, _ := p.Graph()
		for _, search := range searches {
			search.Use(g)
		}
		if !searches["prepared"].Prepare(nil) {
			t.Fatal("a small map was not prepared")
		}
		dijkstra := planners.NewDijkstra(g)
		for range 30 {
			p.Start = anywhere(g.Size, source)
			p.Goal = anywhere(g.Size, source)
			want := gridtest.Must(planners.Find(dijkstra, g.Cell(p.Start), g.Cell(p.Goal)))
			least := want.Path.Cost(g).Float()
			for name, search := range searches {
				got := gridtest.Must(planners.Find(search, g.Cell(p.Start), g.Cell(p.Goal)))
				if got.Found != want.Found {
					t.Fatalf("%s, %v to %v: found %v", name, p.Start, p.Goal, got.Found)
				}
				if !got.Found {
					continue
				}
				if cost, _ := p.Walk(t, got.Path.Tiles(g.Size)); math.Abs(cost-least) > 1e-9 {
					t.Fatalf("%s, %v to %v: cost %v, want %v", name, p.Start, p.Goal, cost, least)
				}
			}
			searchtest.CheckSlicing(t, searches["plain"], g.Cell(p.Start), g.Cell(p.Goal))
		}
	})
}

func TestItMeetsTheContract(t *testing.T) {
	searchtest.CheckContract(t, func(g *grid.Graph) planners.Search { return gridtest.Must(jps.New(g)) })
	searchtest.CheckContract(t, func(g *grid.Graph) planners.Search {
		search := gridtest.Must(jps.New(g))
		yields := 0
		if !search.Prepare(func() { yields++ }) || yields == 0 {
			t.Errorf("preparing failed, or never yielded (%d times)", yields)
		}
		return search
	})
}

func TestItSaysWhatItNeeds(t *testing.T) {
	special := gridtest.Draw("...")
	special.SetPortal(grid.Pos{X: 1}, grid.Teleport{})
	for want, g := range map[string]*grid.Graph{
		"eight moves":  grid.NewGraph(gridtest.Draw("..."), grid.Four),
		"one terrain":  grid.NewGraph(gridtest.Draw(".~."), grid.Eight),
		"teleports":    grid.NewGraph(special, grid.Eight),
		"graph is nil": nil,
	} {
		if _, err := jps.New(g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("New gave %v, want %q", err, want)
		}
		search := gridtest.Must(jps.New(grid.NewGraph(gridtest.Draw("..."), grid.Eight)))
		search.Use(g)
		if search.Prepare(nil) {
			t.Errorf("it prepared a graph that fails with %q", want)
		}
		if _, err := planners.Find(search, 0, 2); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("after Use, a query gave %v, want %q", err, want)
		}
	}
}

// Scattered obstacles give a great many equally short ways to each jump point.
func TestTiesDoNotMultiply(t *testing.T) {
	tiles := grid.New(grid.Size{W: 150, H: 150})
	source := random.New(1, 0)
	for range 2200 {
		tiles.Set(grid.Pos{X: 1 + source.IntN(148), Y: 1 + source.IntN(148)}, grid.Obstacle)
	}
	search := gridtest.Must(jps.New(grid.NewGraph(tiles, grid.Eight)))
	search.Start(0, grid.Cell(tiles.Cells()-1), nil)
	if !search.Advance(tiles.Cells()) {
		t.Error("it expanded more jump points than there are tiles")
	}
}

func TestARepeatedQueryAllocatesNothing(t *testing.T) {
	search := gridtest.Must(jps.New(grid.NewGraph(gridtest.Draw(".#...", ".#.#.", "...#."), grid.Eight)))
	query := func() { gridtest.Must(planners.FindReusing(search, 0, 14)) }
	if n := testing.AllocsPerRun(10, query); n != 0 {
		t.Errorf("%v allocations in a search", n)
	}
	search.Prepare(nil)
	if n := testing.AllocsPerRun(10, query); n != 0 {
		t.Errorf("%v allocations once prepared", n)
	}
}
