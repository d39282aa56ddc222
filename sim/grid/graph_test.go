package grid_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
)

func TestMovesMatchTheReference(t *testing.T) {
	type step struct{ via, to grid.Pos }
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, _, _ := p.Graph()
		for c := range grid.Cell(g.Cells()) {
			want := map[step]bool{}
			for _, legal := range p.Steps(g.Pos(c)) {
				want[step{via: legal.Via, to: legal.To}] = true
			}
			for m := range g.MovesFrom(c) {
				got := step{via: g.Pos(m.Via), to: g.Pos(m.To)}
				if !want[got] {
					t.Fatalf("illegal move %v from %v", got, g.Pos(c))
				}
				delete(want, got)
			}
			if len(want) > 0 {
				t.Fatalf("from %v: missing moves %v", g.Pos(c), want)
			}
		}
	})
}

func TestAGraphIgnoresLaterEdits(t *testing.T) {
	g := gridtest.Draw("...")
	graph := grid.NewGraph(g, grid.Four)
	g.Set(grid.Pos{X: 1}, grid.Obstacle)
	if !graph.Reachable(0, 2) || grid.NewGraph(g, grid.Four).Reachable(0, 2) {
		t.Error("only the new snapshot should see the wall")
	}
}

func TestBuildGraphYieldsAndIgnoresEditsMadeMeanwhile(t *testing.T) {
	g := grid.New(grid.Size{W: 700, H: 500})
	want := grid.NewGraph(g, grid.Eight)
	yields := 0
	got := grid.BuildGraph(g, grid.Eight, func() {
		yields++
		g.Set(grid.Pos{X: yields, Y: 490}, grid.Obstacle)
	})
	if yields < 4 {
		t.Errorf("it yielded %d times", yields)
	}
	for c := range grid.Cell(g.Cells()) {
		if got.Exits(c) != want.Exits(c) {
			t.Fatalf("the exits of %v differ", g.Pos(c))
		}
	}
}

func TestACellOffTheMapIsLikeAnObstacle(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw(".#.", "..#"), grid.Four)
	for _, c := range []grid.Cell{grid.NoCell, 6, 1, 5} {
		if g.Tile(c) != grid.Obstacle || g.Exits(c) != 0 || g.Landing(c) != c {
			t.Errorf("cell %d is %v, with the exits %b", c, g.Tile(c), g.Exits(c))
		}
		if moves := slices.Collect(g.MovesFrom(c)); len(moves) > 0 {
			t.Errorf("cell %d has the moves %v", c, moves)
		}
		if g.Reachable(c, 0) || g.Reachable(0, c) || g.Reachable(c, c) {
			t.Errorf("cell %d is reachable", c)
		}
		if len(g.Region(c)) > 0 || len(g.Basin(c)) > 0 {
			t.Errorf("cell %d has the region %v and the basin %v", c, g.Region(c), g.Basin(c))
		}
		if far := g.FarFrom(g.Pos(c)); far != g.Pos(c) {
			t.Errorf("cell %d is connected to %v", c, far)
		}
		if _, err := g.Join(c, c, []grid.Cell{c}); err == nil {
			t.Errorf("cell %d makes a path", c)
		}
	}
}

func TestTheListOfPortalsBelongsToTheCaller(t *testing.T) {
	tiles := gridtest.Draw("...")
	tiles.SetPortal(grid.Pos{X: 1}, grid.Teleport{})
	g := grid.NewGraph(tiles, grid.Four)
	g.Portals()[0] = 2
	if !slices.Equal(g.Portals(), []grid.Cell{1}) || g.PortalCount() != 1 {
		t.Errorf("%d portals: %v", g.PortalCount(), g.Portals())
	}
}

func TestAGraphHasFourOrEightMoves(t *testing.T) {
	g := gridtest.Draw("..")
	if moves := grid.NewGraph(g, 0).Moves(); moves != grid.Four {
		t.Errorf("the zero value gives %d moves", moves)
	}
	defer func() {
		err, _ := recover().(error)
		if err == nil || !strings.Contains(err.Error(), "not 6") {
			t.Errorf("six moves gave %v", err)
		}
	}()
	grid.NewGraph(g, 6)
}
