package mapf

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// quickestByBruteForce tries every tile at every step, and returns when agent 0 can first stay at its goal.
func quickestByBruteForce(p *Planner) int {
	others := p.paths[1:]
	at := func(path []vertex, step int) vertex { return path[min(step, len(path)-1)] }
	allowed := func(from, to vertex, step int) bool {
		return !slices.ContainsFunc(others, func(path []vertex) bool {
			return at(path, step) == to || at(path, step) == from && at(path, step-1) == to
		})
	}
	goalStaysFree := func(step int) bool {
		return !slices.ContainsFunc(others, func(path []vertex) bool {
			return step < len(path) && slices.Contains(path[step:], p.goals[0])
		})
	}
	reached := map[vertex]bool{p.starts[0]: true}
	step := 0
	for !reached[p.goals[0]] || !goalStaysFree(step) {
		step++
		next := map[vertex]bool{}
		for from := range reached {
			for _, to := range append([]vertex{from}, p.neighbours(from)...) {
				if allowed(from, to, step) {
					next[to] = true
				}
			}
		}
		reached = next
	}
	return step
}

func TestSIPPFindsTheQuickestPathAmongOthers(t *testing.T) {
	g := grid.NewGraph(grid.New(grid.Size{W: 9, H: 4}), grid.Four)
	for seed := range uint64(100) {
		source := random.New(seed, 0)
		starts := rand.New(source).Perm(g.Cells())
		goals := rand.New(source).Perm(g.Cells())
		trips := make([]Trip, 18)
		for agent := range trips {
			trips[agent] = Trip{Start: grid.Cell(starts[agent]), Goal: grid.Cell(goals[agent])}
		}
		p := gridtest.Must(New(g, trips, source))
		if outcome := p.Solve(t.Context(), nil); outcome != Solved {
			t.Fatalf("seed %d: %v", seed, outcome)
		}
		reserved := make(reservationTable, len(p.adjacent))
		for agent, path := range p.paths {
			reserved.reserve(int32(agent), path)
		}
		reserved.release(p.paths[0])

		want := quickestByBruteForce(p)
		search := newSIPP(&p.instance, reserved)
		for _, deadline := range []int{want, want + 20} {
			if path := search.quickestPath(0, int32(deadline)); len(path)-1 != want {
				t.Fatalf("seed %d: it arrives at step %d, and could at %d", seed, len(path)-1, want)
			}
		}
		if path := search.quickestPath(0, int32(want-1)); path != nil {
			t.Fatalf("seed %d: %v misses the deadline of %d", seed, path, want-1)
		}
		search.extraWeight = 16
		for _, deadline := range []int{want, want + 3} {
			if arrival := len(search.quickestPath(0, int32(deadline))) - 1; arrival < want || arrival > deadline {
				t.Fatalf("seed %d: weighted, it takes %d steps, and not %d to %d", seed, arrival, want, deadline)
			}
		}
	}
}
