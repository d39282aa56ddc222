package grid_test

import (
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
)

func TestAPositionOffTheMapHasNoCell(t *testing.T) {
	size := grid.Size{W: 3, H: 2}
	for _, p := range []grid.Pos{{X: 3}, {X: -1, Y: 1}, {Y: 2}, {Y: -1}, {X: 1 << 30, Y: 1 << 30}} {
		if c := size.Cell(p); c != grid.NoCell {
			t.Errorf("%v has the cell %d", p, c)
		}
	}
	if c := size.Cell(grid.Pos{X: 2, Y: 1}); c != 5 {
		t.Errorf("the last tile has the cell %d", c)
	}
	if p := size.Pos(grid.NoCell); size.Contains(p) {
		t.Errorf("NoCell is at %v", p)
	}
}

func TestEqualComparesSizeTilesAndPortals(t *testing.T) {
	withPortal := func(portal grid.Portal) *grid.Grid {
		g := gridtest.Draw("....")
		g.SetPortal(grid.Pos{X: 1}, portal)
		return g
	}
	landOn := func(x int) grid.PortalFunc {
		return func(grid.Pos) grid.Pos { return grid.Pos{X: x} }
	}
	distinct := func() []*grid.Grid {
		return []*grid.Grid{
			nil,
			gridtest.Draw("...."),
			gridtest.Draw("..", ".."),
			gridtest.Draw("...~"),
			withPortal(nil),
			withPortal(grid.Teleport{To: grid.Pos{X: 2}}),
			withPortal(grid.Teleport{To: grid.Pos{X: 3}}),
			withPortal(grid.Jump{By: grid.Pos{X: 2}}),
			withPortal(landOn(2)),
			withPortal(landOn(3)),
		}
	}
	for i, a := range distinct() {
		for j, b := range distinct() {
			if a.Equal(b) != (i == j) {
				t.Errorf("grids %d and %d: Equal is %v", i, j, a.Equal(b))
			}
		}
	}
}

func TestANilPortalLeadsNowhere(t *testing.T) {
	at := grid.Pos{X: 1}
	for _, portal := range []grid.Portal{nil, grid.PortalFunc(nil)} {
		g := gridtest.Draw("...")
		g.SetPortal(at, grid.Teleport{})
		g.SetPortal(at, portal)
		if g.At(at) != grid.Special || g.Landing(at) != at {
			t.Errorf("the tile is %v, and lands on %v", g.At(at), g.Landing(at))
		}
		for p := range g.Portals() {
			t.Errorf("a portal is listed at %v", p)
		}
	}
}

func TestAnUnknownTileIsAnObstacle(t *testing.T) {
	g := gridtest.Draw("...")
	g.Set(grid.Pos{X: 1}, grid.Tile(200))
	if row := g.Rows()[0]; row != ".#." {
		t.Errorf("the map is %s", row)
	}
}
