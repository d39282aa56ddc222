package grid_test

import (
	"strings"
	"testing"

	"pathlab/sim/grid"
)

func TestParseNamesTheFault(t *testing.T) {
	for want, rows := range map[string][]string{"no rows": nil, "row 2 has 1": {"..", "."}, "column 2: 'é'": {".é"}} {
		if _, err := grid.Parse(rows...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", rows, err, want)
		}
	}
}
