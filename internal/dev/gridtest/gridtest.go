// Package gridtest gives tests random maps, and a reference that shares no logic with the product:
// it restates the rules of movement and solves them by brute force.
package gridtest

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"pathlab/sim/grid"
)

// Data returns the path of a public data file, and skips the test where PATHLAB_DATA is unset.
func Data(t testing.TB, elements ...string) string {
	t.Helper()
	root := os.Getenv("PATHLAB_DATA")
	if root == "" {
		t.Skip("PATHLAB_DATA does not name the folder of public test data")
	}
	return filepath.Join(append([]string{root}, elements...)...)
}

// Must returns the value of a call that a test's set-up does not expect to fail.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Draw parses a map drawn as text.
func Draw(rows ...string) *grid.Grid { return Must(grid.Parse(rows...)) }

// Problem is a map with a start and a goal on plain tiles.
type Problem struct {
	Grid        *grid.Grid
	Moves       grid.Moves
	Start, Goal grid.Pos
}

// Graph returns the problem as the product sees it.
func (p Problem) Graph() (g *grid.Graph, start, goal grid.Cell) {
	return grid.NewGraph(p.Grid, p.Moves), p.Grid.Cell(p.Start), p.Grid.Cell(p.Goal)
}

// Random draws a small problem. It has uniform or mixed terrain, and often one-way teleports and
// jumps, some of which land on walls, on other specials or off the map.
func Random(t *rapid.T) Problem {
	size := grid.Size{W: rapid.IntRange(1, 13).Draw(t, "w"), H: rapid.IntRange(1, 11).Draw(t, "h")}
	pos := func(margin int) grid.Pos {
		return grid.Pos{X: rapid.IntRange(-margin, size.W-1+margin).Draw(t, "x"), Y: rapid.IntRange(-margin, size.H-1+margin).Draw(t, "y")}
	}
	palette := rapid.SampledFrom([][]grid.Tile{
		{grid.Floor, grid.Floor, grid.Floor, grid.Obstacle, grid.Floor},
		{grid.Floor, grid.Grass, grid.Obstacle, grid.Water, grid.Trap},
		{grid.Water, grid.Obstacle},
	}).Draw(t, "palette")
	g := grid.New(size)
	for c := range grid.Cell(size.Cells()) {
		g.Set(size.Pos(c), rapid.SampledFrom(palette).Draw(t, "tile"))
	}
	for range rapid.SampledFrom([]int{0, 0, 1, 3, 6, 60}).Draw(t, "specials") {
		if at, to := pos(0), pos(1); rapid.Bool().Draw(t, "teleport") {
			g.SetPortal(at, grid.Teleport{To: to})
		} else {
			g.SetPortal(at, grid.Jump{By: to.Sub(at)})
		}
	}
	p := Problem{g, rapid.SampledFrom([]grid.Moves{grid.Four, grid.Eight}).Draw(t, "moves"), pos(0), pos(0)}
	g.Set(p.Start, palette[0])
	g.Set(p.Goal, palette[0])
	return p
}

// Step is a legal move, by the reference's rules.
type Step struct {
	Via, To grid.Pos
	Cost    float64
}

var entryCosts = map[grid.Tile]float64{grid.Grass: 0.1, grid.Floor: 0.2, grid.Water: 1, grid.Trap: 2, grid.Special: 0.2}

// Steps lists the legal moves from a tile.
func (p Problem) Steps(from grid.Pos) []Step {
	free := func(x, y int) bool { return p.Grid.At(grid.Pos{X: x, Y: y}) != grid.Obstacle }
	var steps []Step
	for y := from.Y - 1; y <= from.Y+1; y++ {
		for x := from.X - 1; x <= from.X+1; x++ {
			via, diagonal := grid.Pos{X: x, Y: y}, x != from.X && y != from.Y
			if via == from || diagonal && p.Moves == grid.Four || !free(from.X, from.Y) || !free(x, y) || !free(x, from.Y) || !free(from.X, y) {
				continue
			}
			step := Step{via, via, entryCosts[p.Grid.At(via)] * math.Hypot(float64(x-from.X), float64(y-from.Y))}
			if portal := p.Grid.Portal(via); portal != nil && free(portal.Landing(via).X, portal.Landing(via).Y) {
				step.To = portal.Landing(via)
			}
			steps = append(steps, step)
		}
	}
	return steps
}

// Distances solves the problem from every tile by Bellman–Ford, counting moves or adding costs.
func (p Problem) Distances(countMoves bool) map[grid.Pos]float64 {
	distances := map[grid.Pos]float64{p.Goal: 0}
	for changed := true; changed; {
		changed = false
		for c := range grid.Cell(p.Grid.Cells()) {
			from := p.Grid.Pos(c)
			for _, step := range p.Steps(from) {
				if countMoves {
					step.Cost = 1
				}
				rest, reaches := distances[step.To]
				if known, ok := distances[from]; reaches && (!ok || rest+step.Cost < known-1e-12) {
					distances[from], changed = rest+step.Cost, true
				}
			}
		}
	}
	return distances
}

// Walk follows a list of tiles, in which a special precedes its landing, and returns its cost and
// its number of moves. It fails the test unless that is a legal path from the start to the goal.
func (p Problem) Walk(t rapid.TB, tiles []grid.Pos) (cost float64, moves int) {
	t.Helper()
	if len(tiles) == 0 || tiles[0] != p.Start || tiles[len(tiles)-1] != p.Goal {
		t.Fatalf("%v does not run from %v to %v", tiles, p.Start, p.Goal)
	}
next:
	for i := 0; i+1 < len(tiles); moves++ {
		for _, step := range p.Steps(tiles[i]) {
			end := i + 1
			if step.To != step.Via {
				end++
			}
			if step.Via == tiles[i+1] && end < len(tiles) && tiles[end] == step.To {
				cost, i = cost+step.Cost, end
				continue next
			}
		}
		t.Fatalf("no legal move follows %v in %v", tiles[i], tiles)
	}
	return cost, moves
}
