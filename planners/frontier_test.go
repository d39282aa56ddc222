package planners

import (
	"slices"
	"testing"

	"pathlab/sim/grid"
	"pathlab/sim/random"
)

func TestTheFrontierGivesTheLeastKeyFirst(t *testing.T) {
	g := grid.NewGraph(grid.New(grid.Size{W: 1, H: 1}), grid.Four)
	source := random.New(1, 0)
	var q frontier
	// The widest spread goes far beyond the ring, and every one goes below the least key too.
	for _, spread := range []grid.Cost{unitCost / 10, 10 * unitCost, 1000 * unitCost} {
		centre := 1000 * unitCost
		q.reset(g, centre, 0)
		keys := []roundedCost{q.keyOf(centre)} // by cell
		waiting := slices.Clone(keys)
		for round := 0; round < 3000 || len(waiting) > 500; round++ {
			if round < 3000 && (len(waiting) == 0 || source.IntN(5) < 3) {
				centre += spread / 100
				f := centre + grid.Cost(source.Between(-0.1, 1)*float64(spread))
				q.push(f, grid.Cell(len(keys)))
				keys = append(keys, q.keyOf(f))
				waiting = append(waiting, q.keyOf(f))
				continue
			}
			key, c := q.pop()
			if key != slices.Min(waiting) || key != keys[c] {
				t.Fatalf("popped key %d for a cell of key %d; the least is %d", key, keys[c], slices.Min(waiting))
			}
			i := slices.Index(waiting, key)
			waiting = slices.Delete(waiting, i, i+1)
			if q.empty() != (len(waiting) == 0) {
				t.Fatalf("empty is %v with %d waiting", q.empty(), len(waiting))
			}
		}
	}
}
