package setting_test

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/setup/setting"
	"pathlab/sim/grid"
)

func declarations() setting.Set {
	return setting.Set{
		setting.Int(new(int), "whole", 0, 1, 9, ""),
		setting.Float(new(float64), "real", 0.5, 0, 1, "").Curved(),
		setting.Bool(new(bool), "switch", false, ""),
		setting.OneOf(new(string), "choice", []string{"one", "two"}, ""),
		setting.Place(new(*setting.Point), "place", ""),
		setting.Extent(new(grid.Size), "size", ""),
		setting.Trips(new([]setting.Trip), new(int), "trips", 2, ""),
	}
}

func TestAValueIsReadAsPeopleTypeItAndSpeltOneWay(t *testing.T) {
	for _, c := range []struct{ name, typed, want string }{
		{"whole", "AUTO", "auto"}, {"whole", " 3.0 ", "3"}, {"real", "1e-1", "0.1"}, {"switch", "Yes", "true"},
		{"choice", "TWO", "two"}, {"place", "3, 4", "3,4"}, {"size", "3X4", "3x4"},
		{"trips", "0,0:1,1   2,2:3,3", "0,0:1,1 2,2:3,3"},
	} {
		set := declarations()
		if err := set.Apply(setting.Values{c.name: c.typed}); err != nil || set.Values()[c.name] != c.want {
			t.Errorf("%+v: %v, %v", c, set.Values()[c.name], err)
		}
	}
}

func TestARefusedValueNamesItsSettingAndChangesNothing(t *testing.T) {
	for name, texts := range map[string][]string{
		"whole": {"0", "1.5", "NaN", ""}, "real": {"auto", "-0.1", "Inf"}, "switch": {"maybe"}, "choice": {"three"},
		"place": {"1"}, "size": {"0x4", "5000x1"}, "trips": {"0,0", "0,0:1,1 0,0:1,1 0,0:1,1"},
	} {
		for _, text := range texts {
			set := declarations()
			refusal, ok := errors.AsType[*setting.Error](set.Apply(setting.Values{name: text}))
			if !ok || refusal.Name != name || set.Values()[name] != set.Find(name).Default {
				t.Errorf("%s = %q: %v", name, text, refusal)
			}
		}
	}
}

func TestASliderGivesValuesThatCanBeSetAndShowNearWhereItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := declarations().Find("real").Value.(*setting.Number)
		share := rapid.Float64Range(0.4, 1).Draw(t, "share")
		if err := n.Set(n.At(share)); err != nil || math.Abs(n.Share()-share) > 0.02 {
			t.Fatalf("%v shows at %v: %v", n, n.Share(), err)
		}
	})
}
