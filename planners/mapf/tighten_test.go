package mapf

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// Random plans are checked by the tests of the whole planner. Here vertices are just names.
func TestTighteningRemovesLoopsAndNeedlessWaits(t *testing.T) {
	for name, c := range map[string]struct{ steps, want [][]vertex }{
		"two go up a corridor and are pushed back": {
			steps: [][]vertex{{1, 2, 5}, {2, 3, 4}, {1, 2, 3}},
			want:  [][]vertex{{1}, {2}, {5, 4, 3}},
		},
		"one steps aside for another, so its loop stays": {
			steps: [][]vertex{{2, 1}, {2, 1}, {7, 1}, {7, 2}, {7, 3}, {2, 3}},
			want:  [][]vertex{{2, 7, 2}, {1, 2, 3}},
		},
		"four rotate as soon as the last is ready": {
			steps: [][]vertex{{1, 2, 3, 5}, {1, 2, 3, 5}, {1, 2, 3, 4}, {2, 3, 4, 1}},
			want:  [][]vertex{{1, 1, 2}, {2, 2, 3}, {3, 3, 4}, {5, 4, 1}},
		},
	} {
		if got := tighten(c.steps, 8, nil); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestTighteningAPlanInAMazeDelaysNobody(t *testing.T) {
	g := grid.NewGraph(maps.Maze(grid.Size{W: 41, H: 41}, 1), grid.Four)
	start, _, _ := g.FarApart()
	cells := g.Region(g.Cell(start))
	var trips []Trip
	for some := range slices.Chunk(rand.New(random.New(1, 0)).Perm(len(cells))[:80], 2) {
		trips = append(trips, Trip{Start: cells[some[0]], Goal: cells[some[1]]})
	}
	p := gridtest.Must(New(g, trips, random.New(1, 0)))
	p.Solve(t.Context(), nil) // for the distance tables
	last, _ := newLaCAM(&p.instance).search(t.Context(), nil)
	steps := stepsTo(last)
	loose := pathsThrough(steps)
	tight := tighten(steps, len(p.adjacent), nil)
	for agent := range trips {
		if len(tight[agent]) > len(loose[agent]) {
			t.Errorf("agent %d takes %d steps, and took %d", agent, len(tight[agent]), len(loose[agent]))
		}
	}
	if !worthTightening(steps, &p.lattice) || costsOf(tight).Sum >= costsOf(loose).Sum {
		t.Errorf("%+v, from %+v", costsOf(tight), costsOf(loose))
	}
}

func TestAnAgentBacksIntoTheBranchThatItRankedBest(t *testing.T) {
	const toward, here, siding, onward = 1, 2, 3, 4
	choices := []vertex{toward, here, siding, onward}
	backAway(choices, here)
	if !slices.Equal(choices, []vertex{siding, onward, here, toward}) {
		t.Error(choices)
	}
}
