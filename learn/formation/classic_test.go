package formation

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

func classicReward(e *robot.Episode) float64 { return envOf(Classic{}, e).formulation.Reward(0) }

func TestClassicReward(t *testing.T) {
	e := posed()
	if got := classicReward(e); got != 30000/300+100-10-1 {
		t.Error(got)
	}
	e.Poses[0].Vec = e.Goal
	if got := classicReward(e); got != 30000-10-10-1 {
		t.Error(got)
	}
}

func TestClassicStateHoldsExactlyItsParts(t *testing.T) {
	before := observe(Classic{}, posed()).State
	// Stored tables need this very number. The robot faces east and the goal. One neighbour is in range,
	// to the east and facing west; the other is too far, to the south and facing east.
	if before != (0*2+1)*192*192+(1*64+0*8+4)*192+(2*64+2*8+0) {
		t.Error(before)
	}
	type episode = *robot.Episode
	for name, c := range map[string]struct {
		change func(episode)
		seen   bool
	}{
		"own heading":           {seen: true, change: func(e episode) { e.Poses[0].Heading = 0.5 }},
		"within its bucket":     {seen: false, change: func(e episode) { e.Poses[0].Heading = 0.3 }},
		"goal in another 90°":   {seen: true, change: func(e episode) { e.Goal = robot.Vec{X: 120, Y: 130} }},
		"goal in the same 90°":  {seen: false, change: func(e episode) { e.Goal = robot.Vec{X: 130, Y: 120} }},
		"neighbour too close":   {seen: true, change: func(e episode) { e.Poses[1].X = 134 }},
		"still in range":        {seen: false, change: func(e episode) { e.Poses[1].X = 136 }},
		"neighbour too far":     {seen: true, change: func(e episode) { e.Poses[1].X = 166 }},
		"neighbour's direction": {seen: true, change: func(e episode) { e.Poses[2].X = 160 }},
		"neighbour's heading":   {seen: true, change: func(e episode) { e.Poses[2].Heading = -1 }},
	} {
		e := posed()
		c.change(e)
		after := observe(Classic{}, e).State
		if (after != before) != c.seen || after >= 8*2*(3*8*8)*(3*8*8) {
			t.Errorf("%s: %d became %d", name, before, after)
		}
	}
}

func TestClassicActionsAndFirstUpdate(t *testing.T) {
	// East is blocked. West is as near but outside the fan, and south is beyond 20 px.
	e := posed(grid.Pos{X: 118, Y: 100}, grid.Pos{X: 85, Y: 100}, grid.Pos{X: 100, Y: 125})
	first := observe(Classic{}, e)
	tables := gridtest.Must(NewTables(Classic{}, 3))
	if len(tables) != 3 || first.Allowed != learn.All(11)&^learn.Only(0) {
		t.Fatalf("%d tables, and the actions %b", len(tables), first.Allowed)
	}
	team := gridtest.Must(NewTeam(DefaultConfig(Classic{}), tables))
	if err := team.BeginTraining(e, random.New(1, 0), Progress{Iterations: 1000}); err != nil {
		t.Fatal(err)
	}
	team.Tick() // the straight start, at the cruising speed
	got, want := tables[0].Q(first.State, straight), 0.7*classicReward(e)
	if math.Abs(e.Poses[0].X-103.78) > 1e-9 || got != want {
		t.Errorf("at %v the value is %v, want %v", e.Poses[0], got, want)
	}
}
