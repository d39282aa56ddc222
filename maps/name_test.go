package maps_test

import (
	"testing"

	"pathlab/maps"
)

func TestNamesOfOneMap(t *testing.T) {
	for name, same := range map[string]bool{
		"my_arena.map":          true,
		"maps/dao/My Arena.MAP": true,
		`C:\maps\my arena.png`:  true,
		"my_arena":              true,
		"my_arena2.map":         false,
		"my_arena/other.map":    false,
	} {
		if maps.SameName(name, "my_arena.map") != same {
			t.Errorf("%s: want %v", name, same)
		}
	}
	if got := maps.ScenarioMap([]byte(cleanScenario + "and then nonsense")); got != "my maps/a.map" {
		t.Error(got)
	}
}
