package view

import (
	"testing"

	"pathlab/sprites"
)

func TestAChartEndsAtTheLastSampleHoweverManyAreAveraged(t *testing.T) {
	var curve Curve
	for x := 1.0; x <= 3000; x++ {
		curve.Add(x, 1)
		chart := Chart{Series: []Series{curve.Series(sprites.Accent)}}
		if got := chart.fitAxes().maxX; got != x {
			t.Fatalf("after %v samples, it ends at %v", x, got)
		}
	}
}
