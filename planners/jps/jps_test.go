package jps_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/planners/jps"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

func TestItMatchesDijkstraOnRandomMaps(t *testing.T) {
	searchers := [2]*jps.Search{{}, {}} // reused, so that anything stale would show
	rapid.Check(t, func(t *rapid.T) {
		size, source := grid.Size{W: rapid.IntRange(1, 40).Draw(t, "w"), H: rapid.IntRange(1, 40).Draw(t, "h")}, random.New(rapid.Uint64().Draw(t, "seed"), 0)
		anywhere := func() grid.Pos { return size.Pos(grid.Cell(source.IntN(size.Cells()))) }
		p, stroke := gridtest.Problem{Grid: grid.New(size), Moves: grid.Eight}, rapid.IntRange(1, 9).Draw(t, "stroke")
		for range rapid.IntRange(0, 45).Draw(t, "percent") * size.Cells() / 100 / stroke {
			for i, at, d := 0, anywhere(), grid.Dir(source.IntN(8)); i < stroke; i, at = i+1, at.Add(d.Offset()) {
				p.Grid.Set(at, grid.Obstacle)
			}
		}
		g, _, _ := p.Graph()
		searchers[0].Use(g)
		if searchers[1].Use(g); !searchers[1].Prepare(nil) {
			t.Fatal("a small map was not labelled")
		}
		dijkstra := planners.NewDijkstra(g)
		for range 30 {
			p.Start, p.Goal = anywhere(), anywhere()
			want := gridtest.Must(planners.Find(dijkstra, g.Cell(p.Start), g.Cell(p.Goal)))
			for prepared, search := range searchers {
				got := gridtest.Must(planners.Find(search, g.Cell(p.Start), g.Cell(p.Goal)))
				if got.Found != want.Found {
					t.Fatalf("prepared %d, %v to %v: found %v", prepared, p.Start, p.Goal, got.Found)
				} else if !got.Found {
					continue
				}
				if cost, _ := p.Walk(t, got.Path.Tiles(size)); math.Abs(cost-want.Path.Cost(g).Float()) > 1e-9 {
					t.Fatalf("prepared %d, %v to %v: cost %v, want %v\n%s", prepared, p.Start, p.Goal, cost, want.Path.Cost(g).Float(), strings.Join(p.Grid.Rows(), "\n"))
				}
			}
		}
	})
}

func TestItSaysWhatItNeeds(t *testing.T) {
	special := gridtest.Draw("...")
	special.SetPortal(grid.Pos{X: 1}, grid.Teleport{})
	for want, g := range map[string]*grid.Graph{
		"eight moves": grid.NewGraph(gridtest.Draw("..."), grid.Four),
		"one terrain": grid.NewGraph(gridtest.Draw(".~."), grid.Eight),
		"teleports":   grid.NewGraph(special, grid.Eight),
	} {
		if _, err := jps.New(g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Scattered obstacles give a great many equally short ways to each jump point.
func TestTiesDoNotMultiply(t *testing.T) {
	tiles, source := grid.New(grid.Size{W: 150, H: 150}), random.New(1, 0)
	for range 2200 {
		tiles.Set(grid.Pos{X: 1 + source.IntN(148), Y: 1 + source.IntN(148)}, grid.Obstacle)
	}
	search := gridtest.Must(jps.New(grid.NewGraph(tiles, grid.Eight)))
	if search.Start(0, grid.Cell(tiles.Cells()-1), nil); !search.Advance(tiles.Cells()) {
		t.Error("it expanded more jump points than there are tiles")
	}
}
