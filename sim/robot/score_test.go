package robot_test

import (
	"testing"

	"pathlab/sim/robot"
)

func TestFormationScoreWorkedOutOnPaper(t *testing.T) {
	// The leader steps 10 px ahead of its slot and stays there for two ticks: the area is off by 50·10/2 each time.
	e := begin(openTask(3))
	e.Poses[0].X += 10
	step(t, e, robot.Command{})
	step(t, e, robot.Command{})
	if score := e.Score(); !near(score.Formation, 500) || !near(score.Trajectory, 0) || score.InRange != 1 {
		t.Errorf("%+v", score)
	}
}

func TestTrajectoryScoreWorkedOutOnPaper(t *testing.T) {
	// One robot of three goes round a triangle 40 long and 15 high: the areas 300, 0 and 0 have the variance 20,000.
	for _, side := range []float64{15, -15} {
		e := begin(openTask(3))
		for _, move := range []robot.Vec{{X: 20, Y: side}, {X: 20, Y: -side}} {
			e.Poses[1].Vec = e.Poses[1].Add(move)
			step(t, e, robot.Command{})
		}
		if !near(e.Score().Trajectory, 20_000) {
			t.Errorf("%+v", e.Score())
		}
	}
}
