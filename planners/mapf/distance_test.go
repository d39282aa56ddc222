package mapf

import (
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

func TestOneBitATileTellsWhichNeighbourIsNearer(t *testing.T) {
	source := random.New(1, 0)
	for range 40 {
		// Up to three blocks each way, so that the search crosses their edges.
		size := grid.Size{W: 1 + source.IntN(24), H: 1 + source.IntN(24)}
		anywhere := func() grid.Pos { return size.Pos(grid.Cell(source.IntN(size.Cells()))) }
		p := gridtest.Problem{Grid: grid.New(size), Moves: grid.Four, Start: anywhere(), Goal: anywhere()}
		for range size.Cells() / 3 {
			p.Grid.Set(anywhere(), grid.Obstacle)
		}
		p.Grid.Set(p.Start, grid.Floor)
		p.Grid.Set(p.Goal, grid.Floor)
		g, start, goal := p.Graph()
		l := newLattice(g)
		table, distance := newBlockBFS(&l).measure(l.vertexOf(goal), l.vertexOf(start))

		reference := p.Distances(true)
		want, reaches := reference[p.Start]
		if !reaches {
			want = unreachable
		}
		if distance != int32(want) {
			t.Fatalf("from %v to %v: %d, want %v", p.Start, p.Goal, distance, want)
		}
		for from := range reference {
			for _, step := range p.Steps(from) {
				nearer := table.nearer(l.vertexAt(from), l.vertexAt(step.To))
				if nearer != (reference[step.To] < reference[from]) {
					t.Fatalf("from %v to %v, with the goal at %v: nearer is %v", from, step.To, p.Goal, nearer)
				}
			}
		}
	}
}
