package grid_test

import (
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
)

func TestFarApartEndsAreConnected(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, _, _ := p.Graph()
		var err error
		p.Start, p.Goal, err = g.FarApart()
		_, reaches := p.Distances(true)[p.Start]
		if err != nil || !reaches || p.Grid.CheckEnd(p.Start) != nil || p.Grid.CheckEnd(p.Goal) != nil {
			t.Fatalf("ends %v and %v: %v", p.Start, p.Goal, err)
		}
	})
}
