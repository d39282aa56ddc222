package gridtest

import (
	"math"
	"slices"

	"pgregory.net/rapid"

	"pathlab/sim/grid"
)

// Step is a legal move, by the reference's rules.
type Step struct {
	Via, To grid.Pos
	Cost    float64
}

var entryCosts = map[grid.Tile]float64{grid.Grass: 0.1, grid.Floor: 0.2, grid.Water: 1, grid.Trap: 2, grid.Special: 0.2}

func (p Problem) free(at grid.Pos) bool { return p.Grid.At(at) != grid.Obstacle }

// legal reports whether one may step from a tile onto one of the eight around it.
func (p Problem) legal(from, via grid.Pos) bool {
	if !p.free(from) || !p.free(via) {
		return false
	}
	if via.X == from.X || via.Y == from.Y {
		return true
	}
	cutsCorner := !p.free(grid.Pos{X: via.X, Y: from.Y}) || !p.free(grid.Pos{X: from.X, Y: via.Y})
	return p.Moves == grid.Eight && !cutsCorner
}

// Steps lists the legal moves from a tile.
func (p Problem) Steps(from grid.Pos) []Step {
	var steps []Step
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			via := grid.Pos{X: from.X + dx, Y: from.Y + dy}
			if via == from || !p.legal(from, via) {
				continue
			}
			length := math.Hypot(float64(dx), float64(dy))
			step := Step{Via: via, To: via, Cost: entryCosts[p.Grid.At(via)] * length}
			if portal := p.Grid.Portal(via); portal != nil && p.free(portal.Landing(via)) {
				step.To = portal.Landing(via)
			}
			steps = append(steps, step)
		}
	}
	return steps
}

// Distances solves the problem from every tile by Bellman–Ford, counting moves or adding costs.
// A tile with no path to the goal is left out.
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
				best, known := distances[from]
				if reaches && (!known || rest+step.Cost < best-1e-12) {
					distances[from] = rest + step.Cost
					changed = true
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
	for rest := tiles; len(rest) > 1; {
		step, found := p.firstStep(rest)
		if !found {
			t.Fatalf("no legal move follows %v in %v", rest[0], tiles)
		}
		cost += step.Cost
		moves++
		rest = rest[len(step.tiles()):]
	}
	return cost, moves
}

// firstStep returns the legal step with which a list of tiles begins.
func (p Problem) firstStep(tiles []grid.Pos) (Step, bool) {
	ahead := tiles[1:]
	for _, step := range p.Steps(tiles[0]) {
		touched := step.tiles()
		if len(touched) <= len(ahead) && slices.Equal(touched, ahead[:len(touched)]) {
			return step, true
		}
	}
	return Step{}, false
}

// tiles lists what a step adds to a path.
func (s Step) tiles() []grid.Pos {
	if s.To == s.Via {
		return []grid.Pos{s.To}
	}
	return []grid.Pos{s.Via, s.To}
}
