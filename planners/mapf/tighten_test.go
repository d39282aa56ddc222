package mapf

import (
	"reflect"
	"testing"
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
