package formation

import (
	"math"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
)

// withValue returns guided tables that have one value, for action 2 in a state.
func withValue(state State, value float64, visits uint32) Tables {
	tables := gridtest.Must(NewTables(Guided{}, 3))
	number := tables[0].Add(state)
	tables[0].keyed.Set(number, 2, value)
	tables[0].visitsOf(number)[2] = visits
	return tables
}

func TestMergeIsTheVisitWeightedMean(t *testing.T) {
	teams := []Tables{withValue(7, 10, 1), withValue(7, 20, 3), withValue(9, 5, 2)}
	if err := Merge(teams); err != nil {
		t.Fatal(err)
	}
	for _, tables := range teams {
		if table := tables[0]; table.Q(7, 2) != 17.5 || table.Q(9, 2) != 5 || slices.Max(table.visits) != 0 {
			t.Errorf("%+v", table.SharedContents())
		}
	}
}

func TestTablesOfAnotherShapeAreNeitherMergedNorCopied(t *testing.T) {
	guided := withValue(7, 10, 1)
	for _, other := range []Tables{nil, gridtest.Must(NewTables(Classic{}, 1)), {nil}, {guided[0], guided[0]}} {
		if Merge([]Tables{guided, other}) == nil || guided.CopyFrom(other) == nil || guided[0].Q(7, 2) != 10 {
			t.Errorf("%v was accepted", other)
		}
	}
}

func TestLoadingChecksTheContents(t *testing.T) {
	table := withValue(7, 10, 1)[0]
	for name, spoil := range map[string]func(*Contents){
		"too few values": func(c *Contents) { c.Values = c.Values[:8] },
		"too few visits": func(c *Contents) { c.Visits = nil },
		"a state twice":  func(c *Contents) { c.States[1] = 1 },
		"a NaN":          func(c *Contents) { c.Values[3] = math.NaN() },
	} {
		contents := Contents{States: []State{1, 2}, Values: make([]float64, 16), Visits: make([]uint32, 16)}
		spoil(&contents)
		if table.Load(contents) == nil || table.Q(7, 2) != 10 {
			t.Errorf("%s was accepted", name)
		}
	}
}
