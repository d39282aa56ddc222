package robot_test

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/robot"
)

func TestFormationsAreRigidAndKeepTheirSpacing(t *testing.T) {
	for shape := range robot.Ring + 1 {
		for n := 2; n <= robot.MaxRobots; n++ {
			f := gridtest.Must(robot.NewFormation(shape, n, 50))
			closest := math.Inf(1)
			for i, a := range f.Slots {
				for _, b := range f.Slots[:i] {
					closest = min(closest, a.Sub(b).Length())
				}
			}
			if !near(closest, 50) || len(f.Links) < 2*n-3 {
				t.Errorf("%v of %d: closest %v, with %d links", shape, n, closest, len(f.Links))
			}
		}
	}
}

func TestFormationsThatMakeNoSenseAreRefused(t *testing.T) {
	for _, c := range []struct {
		shape   robot.Shape
		robots  int
		spacing float64
	}{
		{robots: 0, spacing: 50}, {robots: robot.MaxRobots + 1, spacing: 50},
		{robots: 3, spacing: 0}, {robots: 3, spacing: math.NaN()}, {shape: 9, robots: 3, spacing: 50},
	} {
		if _, err := robot.NewFormation(c.shape, c.robots, c.spacing); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
}

func TestDisruptionAfterTheBestFit(t *testing.T) {
	// A pair 70 apart, and turned, is 10 px from each slot.
	line := gridtest.Must(robot.NewFormation(robot.Line, 2, 50))
	if got := line.Disruption([]robot.Pose{pose(5, 5), pose(47, 61)}); !near(got, 10) {
		t.Error(got)
	}
	if got := line.Disruption(make([]robot.Pose, 3)); !math.IsNaN(got) {
		t.Errorf("with a pose too many: %v", got)
	}
}
