package formation

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/robot"
)

func TestASlowTurnKeepsItsActionAndAddsUpItsRewards(t *testing.T) {
	const south, west = 2, 4
	e := posed()
	e.TurnRate = 300 // a quarter turn takes three ticks
	env := envOf(Classic{}, e)
	action := south
	total := 0.0
	for tick := range 3 {
		if _, ready := env.Sense(0); ready != (tick == 0) {
			t.Fatalf("in tick %d, ready is %v", tick, ready)
		}
		gridtest.Must(env.Step([]int{action, straight, straight}))
		total += classicReward(e)
		action = west
	}
	_, ready := env.Sense(0)
	if !ready || math.Abs(e.Poses[0].Y-103.78) > 1e-9 || env.Reward(0) != total {
		t.Errorf("at %v it has earned %v, want %v", e.Poses[0], env.Reward(0), total)
	}
}

func TestBadActionsMoveNothing(t *testing.T) {
	e := posed()
	env := envOf(Guided{}, e)
	for _, actions := range [][]int{{0, 0}, {0, 0, 0, 0}, {0, 0, 8}, {0, -1, 0}} {
		if _, err := env.Step(actions); err == nil || e.Ticks != 0 {
			t.Errorf("%v was accepted", actions)
		}
	}
	fresh := gridtest.Must(NewEnv(Guided{}.Formulate(Config{})))
	if _, err := fresh.Step(nil); err == nil {
		t.Error("a step before the first reset was accepted")
	}
}

func TestATickAllocatesNothingAndTellsATimeout(t *testing.T) {
	for _, learner := range []Learner{Guided{}, Classic{}} {
		e := posed()
		e.MaxTicks = 100
		env := envOf(learner, e)
		actions := []int{6, 6, 6} // north, up to the edge
		var status robot.Status
		allocations := testing.AllocsPerRun(100, func() {
			for who := range actions {
				env.Sense(who)
			}
			status = gridtest.Must(env.Step(actions))
		})
		if allocations != 0 || status != robot.TimedOut {
			t.Errorf("%v: %v allocations, and the status %v", learner, allocations, status)
		}
	}
}
